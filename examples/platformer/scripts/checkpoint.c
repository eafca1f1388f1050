// Where the player comes back: at the level's flags, or at each new screen if it has none.
#include "check.h"
#include "effect.h"
#include "game.h"
#include "hazard.h"
#include "level.h"

typedef struct {
    LtSprite sprite;
    bool reached;
} Checkpoint;

typedef struct {
    LtNode node;
    int screen; // The furthest that the player has entered.
} AutoCheckpoints;

// The left of the player's column, which is how starts and checkpoints give their x.
static float player_column(void) {
    return lt_player() ? lt_player()->position.x - TILE / 2.0f : 0;
}

static void move_respawn(LtVec2 place) {
    if (place.x > game_get()->respawn.x) {
        game_get()->respawn = place;
        lt_log(LT_LOG_DEBUG, "checkpoint at x %.0f", place.x);
    }
}

// A checkpoint may be in mid-air. Its flag stands where the player would land.
static void checkpoint_plant_flag(Checkpoint *self) {
    LtVec2 feet = lt_node_to_world(lt_node(self), lt_vec2(TILE / 2.0f, 0));
    LtRayHit hit = lt_ray_cast(.from = {feet.x, feet.y - 1}, .to = {feet.x, FLOOR_Y});
    self->sprite.offset = lt_vec2(TILE / 2.0f, (hit.node ? hit.point.y : FLOOR_Y) - feet.y - 16);
}

static void checkpoint_update(Checkpoint *self, float dt) {
    (void)dt;
    LtVec2 place = lt_xy(lt_node(self)->position);
    if (!self->reached && player_column() >= place.x) {
        self->reached = true;
        move_respawn(place);
        effect_sparkle(lt_node_to_world(lt_node(self), self->sprite.offset));
        sound_play("checkpoint");
    }
    self->sprite.frame = self->reached ? 1 + frame_every(0.12f) % 4 : 0;
}

static void checkpoint_validate(const Checkpoint *self) {
    const LtNode *node = lt_node(self);
    float x = node->position.x;
    check_placed(node, TILE);
    if (x <= level_start().x) {
        lt_validate_error(node, "x", "the checkpoint is not past the start; move it right of x %g",
                          level_start().x);
    }
    const int *gap = level_gap_under(x, TILE);
    if (gap) {
        lt_validate_error(node, "x", "the checkpoint is over a gap; move it to x %d or x %d",
                          *gap - TILE, *gap + GAP_WIDTH);
    }
    LT_EACH (Checkpoint, earlier) {
        if (earlier == self) {
            break;
        }
        if (lt_node(earlier)->position.x == x) {
            lt_validate_error(node, "x", "another checkpoint is at x %g; move or remove one", x);
            break;
        }
    }
}

static bool column_is_safe(float left) {
    LT_EACH (Hazard, hazard) {
        LtRect box = lt_node_hitbox(lt_node(hazard));
        if (hazard->blocks_respawn && box.x < left + TILE && left < box.x + box.width) {
            return false;
        }
    }
    return !level_gap_under(left, TILE); // Which rules out flames too.
}

static void auto_checkpoints_update(AutoCheckpoints *self, float dt) {
    (void)dt;
    int screen = (int)(player_column() / SCREEN_WIDTH);
    if (screen <= self->screen || lt_find(Checkpoint)) {
        return;
    }
    self->screen = screen;
    int x = screen * SCREEN_WIDTH;
    while (x > game_get()->respawn.x && !column_is_safe(x)) {
        x--;
    }
    move_respawn(lt_vec2(x, level_start().y));
}

LT_NODE_TYPE(Checkpoint, LtSprite,
    .list = "checkpoints",
    .category = "Level",
    .help = "A flag. After a lost life the player returns to the furthest one passed.",
    .max_count = 99,
    .layer = LAYER_PICKUPS - 1,
    .keep_on_reset = true,
    .defaults = {.sprite = {.texture = "assets/sprites/flag.png", .frame_size = {16, 32}}},
    .exports = {
        LT_FIELD(Checkpoint, sprite.node.position.x, .name = "x", .required = true),
        LT_FIELD(Checkpoint, sprite.node.position.y, .name = "y", .required = true),
    },
    .setup = checkpoint_plant_flag,
    .ready = checkpoint_plant_flag, // Again, now that every surface is set up.
    .update = checkpoint_update,
    .validate = checkpoint_validate);

LT_NODE_TYPE(AutoCheckpoints, LtNode,
    .code_only = true,
    .category = "Level",
    .help = "Makes each new screen a checkpoint in a level that lists none. The level spawns it.",
    .keep_on_reset = true,
    .update = auto_checkpoints_update);
