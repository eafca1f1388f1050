#include "check.h"
#include "effect.h"
#include "player.h"
#include "rail.h"

static const float CRUMBLE_SECONDS = 0.75f;

typedef enum { FLOAT_STATIC, FLOAT_CRUMBLE, FLOAT_RAIL } FloatMode;

typedef struct {
    LtSprite sprite;
    FloatMode mode;
    int tile_count;
    int rail_index;
    float t_offset, speed;
    float travelled; // In cells.
    float stood;     // Seconds without a break.
    float vy;
} FloatPlatform;

static void ride_rail(FloatPlatform *self, float dt) {
    const Rail *rail = rail_get(self->rail_index);
    if (rail) {
        self->travelled += self->speed * dt;
        LtVec2 center = rail_point(rail, self->t_offset + self->travelled);
        LtVec2 corner = lt_vec2_sub(center, lt_vec2_scale(self->sprite.size, 0.5f));
        lt_node_set_world_position(lt_node(self), corner);
    }
}

static void crumble(FloatPlatform *self, float dt) {
    if (self->stood >= CRUMBLE_SECONDS) {
        fall_away(lt_node(self), &self->vy, dt);
        return;
    }
    self->stood = player_stands_on(lt_node(self)) ? self->stood + dt : 0;
    self->sprite.offset.x = sinf(60 * self->stood); // It trembles as a warning.
    if (self->stood >= CRUMBLE_SECONDS) {
        sound_play("crumble");
    }
}

static void float_platform_setup(FloatPlatform *self) {
    LtSprite *sprite = &self->sprite;
    sprite->texture = self->mode == FLOAT_CRUMBLE ? "assets/sprites/crumble_platform.png"
                                                  : "assets/sprites/float_platform.png";
    sprite->size = lt_vec2(CELL * self->tile_count, CELL);
    sprite->border.x = fminf(CELL, sprite->size.x / 2);
    make_ledge(&sprite->node, (LtRect){0, 0, sprite->size.x, CELL});
    if (self->mode == FLOAT_RAIL) {
        ride_rail(self, 0);
    }
}

static void float_platform_update(FloatPlatform *self, float dt) {
    if (self->mode == FLOAT_RAIL) {
        ride_rail(self, dt);
    } else if (self->mode == FLOAT_CRUMBLE) {
        crumble(self, dt);
    }
}

static void float_platform_validate(const FloatPlatform *self) {
    if (self->mode == FLOAT_RAIL) {
        rail_check_index(lt_node(self), self->rail_index);
    } else {
        check_placed(lt_node(self), CELL * self->tile_count);
    }
}

LT_NODE_TYPE(FloatPlatform, LtSprite,
    .list = "float_platforms",
    .category = "Surfaces",
    .help = "A platform in the air that stays, crumbles, or rides a rail.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 2,
    .defaults = {.sprite = {.top_left = true, .fill = LT_FILL_TILE}, .tile_count = 1},
    .exports = {
        LT_FIELD(FloatPlatform, mode, .choices = {"STATIC", "CRUMBLE", "RAIL"}),
        LT_FIELD(FloatPlatform, tile_count, .min = 1, .max = 16, .help = "In cells of 16."),
        LT_FIELD(FloatPlatform, rail_index, .help = "For RAIL, which ignores x and y."),
        LT_FIELD(FloatPlatform, t_offset, .help = "For RAIL: the cell where it starts."),
        LT_FIELD(FloatPlatform, speed, .help = "For RAIL: cells a second."),
    },
    .setup = float_platform_setup,
    .update = float_platform_update,
    .validate = float_platform_validate);
