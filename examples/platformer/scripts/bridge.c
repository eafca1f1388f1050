// A row of bricks, each of which drops soon after it is stood on.
#include "check.h"
#include "effect.h"
#include "player.h"
#include "world.h"

typedef struct {
    LtNode node;
    int brick_count;
} Bridge;

typedef struct {
    LtSprite sprite;
    bool trodden, falling;
    float vy;
} Brick;

static void bridge_setup(Bridge *self) {
    LT_EACH_CHILD (&self->node, old) {
        lt_node_destroy(old);
    }
    for (int i = 0; i < self->brick_count; i++) {
        LtNode *brick = lt_node_spawn(&self->node, "Brick");
        brick->position.x = CELL * i;
        make_ledge(brick, (LtRect){0, 0, CELL, CELL});
    }
}

static void bridge_validate(const Bridge *self) {
    check_placed(&self->node, CELL * self->brick_count);
}

static void brick_drop(LtNode *node) {
    lt_node_as(node, Brick)->falling = true;
    node->body = LT_BODY_TRIGGER;
    sound_play("crumble");
}

static void brick_update(Brick *self, float dt) {
    LtNode *node = lt_node(self);
    const Player *player = player_get();
    if (self->falling) {
        fall_away(node, &self->vy, dt);
    } else if (player) {
        // Only the brick under the middle of the player holds.
        LtVec2 feet = lt_vec2_sub(lt_xy(player->mover.node.position), lt_node_world_position(node));
        bool under = feet.x >= 0 && feet.x < CELL;
        node->body = under ? LT_BODY_ONE_WAY : LT_BODY_TRIGGER;
        if (under && player->mover.on_floor && fabsf(feet.y) < 0.5f && !self->trodden) {
            self->trodden = true;
            lt_timer_start(node, 0.2f, brick_drop);
        }
    }
}

LT_NODE_TYPE(Bridge, LtNode,
    .list = "bridges",
    .category = "Surfaces",
    .help = "Bricks that drop behind the player.",
    .max_count = 16,
    .defaults = {.brick_count = 1},
    .exports = {LT_FIELD(Bridge, brick_count, .min = 1, .max = 16)},
    .setup = bridge_setup,
    .validate = bridge_validate);

LT_NODE_TYPE(Brick, LtSprite,
    .code_only = true,
    .category = "Level",
    .help = "One brick. A Bridge spawns these.",
    .layer = LAYER_TERRAIN + 5,
    .defaults = {.sprite = {.texture = "assets/sprites/bridge.png", .top_left = true}},
    .update = brick_update);
