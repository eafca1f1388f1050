#include "enemy.h"

enum { RESTING_Y = 245 };

typedef struct {
    Enemy enemy;
    float leap_speed, least_rest, most_rest;
    float vy;
    bool leaping;
} Fish;

typedef struct {
    Fish fish;
} FasterFish;

static void fish_leap(LtNode *node) {
    Fish *self = lt_node_as(node, Fish);
    self->leaping = true;
    self->vy = -self->leap_speed;
}

static void fish_setup(Fish *self) {
    lt_node(self)->position.y = RESTING_Y;
}

static void fish_rest(Fish *self) {
    self->leaping = false;
    lt_timer_start(lt_node(self), lt_random_range(self->least_rest, self->most_rest), fish_leap);
}

static void fish_update(Fish *self, float dt) {
    if (self->leaping) {
        float *y = &lt_node(self)->position.y;
        self->vy += GRAVITY * dt;
        *y = fminf(*y + self->vy * dt, RESTING_Y);
        if (*y == RESTING_Y) {
            fish_rest(self);
        }
    }
}

LT_NODE_TYPE(Fish, Enemy,
    .list = "fish",
    .help = "Swims below the floor, and now and then leaps through it.",
    .max_count = 16,
    .layer = LAYER_LIQUID - 1,
    .defaults = {.enemy = {.hazard.sprite = {.texture = "assets/sprites/fish.png",
                                             .frame_size = {20, 20}},
                           .vx = 70, .frame_width = 48, .body = {16, 13, 16, 19},
                           .frame_seconds = 0.12f},
                 .leap_speed = 280, .least_rest = 1.4f, .most_rest = 3},
    .setup = fish_setup,
    .ready = fish_rest,
    .update = fish_update);

LT_NODE_TYPE(FasterFish, Fish,
    .list = "faster_fish",
    .help = "A Fish that leaps higher and more often.",
    .max_count = 16,
    .defaults = {.fish = {.enemy = {.hazard.sprite.texture = "assets/sprites/fast_fish.png",
                                    .vx = 120, .frame_seconds = 0.1f},
                          .leap_speed = 420, .least_rest = 1, .most_rest = 2.2f}});
