#include "enemy.h"

typedef struct {
    Enemy enemy;
    float base_y;
    float wave_height, wave_rate; // In pixels, and in radians per pixel flown.
} Bird;

typedef struct {
    Bird bird;
} FasterBird;

static void bird_ride_wave(Bird *self) {
    LtVec3 *position = &lt_node(self)->position;
    position->y = self->base_y + self->wave_height * sinf(self->wave_rate * position->x);
}

static void bird_update(Bird *self, float dt) {
    (void)dt;
    bird_ride_wave(self);
}

LT_NODE_TYPE(Bird, Enemy,
    .list = "birds",
    .help = "Flies to and fro in a wave.",
    .max_count = 16,
    .layer = LAYER_HAZARDS + 4,
    .defaults = {.enemy = {.hazard.sprite = {.texture = "assets/sprites/bird.png",
                                             .frame_size = {20, 16}},
                           .vx = 45, .frame_width = 48, .body = {17, 0, 15, 14},
                           .frame_seconds = 0.14f},
                 .wave_height = 20, .wave_rate = 0.015f},
    .exports = {
        LT_FIELD(Bird, base_y, .min = 0, .max = SCREEN_HEIGHT, .help = "The middle of its wave."),
        LT_FIELD(Bird, enemy.frame_index, .name = "frame_index", .min = 0, .max = 2),
    },
    .setup = bird_ride_wave,
    .update = bird_update);

LT_NODE_TYPE(FasterBird, Bird,
    .list = "faster_birds",
    .help = "A Bird with a tighter wave.",
    .max_count = 16,
    .defaults = {.bird = {.enemy = {.hazard.sprite.texture = "assets/sprites/fast_bird.png",
                                    .vx = 80, .frame_seconds = 0.09f},
                          .wave_height = 15, .wave_rate = 0.025f}});
