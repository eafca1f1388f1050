// Flames leap out of gaps, turn over, and dive back.
#include "check.h"
#include "hazard.h"
#include "level.h"

#include <string.h>

enum { HIDDEN_Y = SCREEN_HEIGHT, LAUNCH_SPEED = 550, TURN_RATE = 1500 };

typedef struct {
    Hazard hazard;
    const char *sheet;
    float vy, angle;
} Flame;

typedef struct {
    Flame flame;
} FireFlame;

static void flame_launch(LtNode *node) {
    Flame *self = lt_node_as(node, Flame);
    node->visible = true;
    self->vy = -LAUNCH_SPEED;
    self->angle = 0;
}

static void flame_hide(Flame *self) {
    lt_node(self)->position.y = HIDDEN_Y; // Below anywhere that the player can be.
    lt_node(self)->visible = false;
}

// Each flame starts half a second after the one before it in its list.
static void flame_ready(Flame *self) {
    int index = 0;
    LT_EACH (Flame, earlier) {
        if (earlier == self) {
            break;
        }
        index += strcmp(lt_node_kind(lt_node(earlier)), lt_node_kind(lt_node(self))) == 0;
    }
    lt_timer_start(lt_node(self), 0.5f * index, flame_launch);
}

static void flame_update(Flame *self, float dt) {
    LtNode *node = lt_node(self);
    if (!node->visible) {
        return;
    }
    self->hazard.sprite.frame = frame_every(0.1f);
    if (self->vy >= 0 && self->angle < 180) {
        self->angle = lt_approach(self->angle, 180, TURN_RATE * dt);
        return;
    }
    self->vy += GRAVITY * dt;
    node->position.y += self->vy * dt;
    if (node->position.y >= HIDDEN_Y) {
        flame_hide(self);
        lt_timer_start(node, 1.5f, flame_launch);
    }
}

static void flame_draw(const Flame *self) {
    lt_draw_sprite(.texture = self->sheet, .frame_size = {16, 20},
                   .frame = self->hazard.sprite.frame, .position = {16, 24}, .centered = true,
                   .rotation = self->angle);
}

static void flame_validate(const Flame *self) {
    const LtNode *node = lt_node(self);
    const Level *level = level_get();
    check_no_y(node);
    for (int i = 0; i < level->floor_gaps.count; i++) {
        if (level->floor_gaps.items[i] == node->position.x) {
            return;
        }
    }
    lt_validate_error(node, "x", "no gap starts at x %g; use one of floor_gaps, or add it there",
                      node->position.x);
}

LT_NODE_TYPE(Flame, Hazard,
    .list = "blue_flames",
    .help = "Leaps from the gap at its x about every three seconds.",
    .max_count = 16,
    .layer = LAYER_LIQUID - 2,
    .defaults = {.hazard.sprite.node = {.hitbox = {14, 15}, .hitbox_offset = {16, 24.5f}},
                 .sheet = "assets/sprites/flame_blue.png"},
    .setup = flame_hide,
    .ready = flame_ready,
    .update = flame_update,
    .draw = flame_draw,
    .validate = flame_validate);

LT_NODE_TYPE(FireFlame, Flame,
    .list = "fire_flames",
    .help = "A Flame in orange.",
    .max_count = 16,
    .defaults = {.flame.sheet = "assets/sprites/flame_fire.png"});
