// A slab whose top holds and hurts, and whose underside is a harmless ceiling.
#include "check.h"
#include "hazard.h"

enum { SLAB_HEIGHT = 11, SPIKE_REACH = 2 };

typedef struct {
    Hazard hazard;
    int tile_count;
    LtRef slab;
} SpikePlatform;

static void spike_platform_setup(SpikePlatform *self) {
    LtNode *node = lt_node(self);
    float width = CELL * self->tile_count;
    self->hazard.sprite.size = lt_vec2(width, CELL);
    self->hazard.sprite.border.x = fminf(CELL, width / 2);
    lt_node_set_hitbox(node, (LtRect){0, -SPIKE_REACH, width, SLAB_HEIGHT + SPIKE_REACH});
    if (!lt_ref_get(self->slab)) {
        self->slab = lt_node_ref(lt_node_spawn(node, "OneWayBody"));
    }
    make_ledge(lt_ref_get(self->slab), (LtRect){0, 0, width, SLAB_HEIGHT});
}

// The slab is solid only to a player right below it, so it is never a wall.
static void spike_platform_update(SpikePlatform *self, float dt) {
    (void)dt;
    LtNode *slab = lt_ref_get(self->slab);
    if (slab && lt_player()) {
        LtRect box = lt_node_hitbox(slab);
        LtRect beneath = {box.x, box.y + box.height, box.width, SCREEN_HEIGHT};
        LtRect player = lt_node_hitbox(lt_player());
        bool below = player.y >= beneath.y && lt_rect_overlaps(player, beneath);
        slab->body = below ? LT_BODY_SOLID : LT_BODY_ONE_WAY;
    }
}

static void spike_platform_validate(const SpikePlatform *self) {
    check_placed(lt_node(self), CELL * self->tile_count);
}

LT_NODE_TYPE(SpikePlatform, Hazard,
    .list = "spike_platforms",
    .help = "A platform with spikes on top. Its underside stops a jump.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 4,
    .defaults = {.hazard = {.sprite = {.texture = "assets/sprites/spike_platform.png",
                                       .top_left = true, .offset = {0, SLAB_HEIGHT - CELL},
                                       .fill = LT_FILL_TILE},
                            .blocks_respawn = true},
                 .tile_count = 1},
    .exports = {LT_FIELD(SpikePlatform, tile_count, .min = 1, .max = 16)},
    .setup = spike_platform_setup,
    .update = spike_platform_update,
    .validate = spike_platform_validate);
