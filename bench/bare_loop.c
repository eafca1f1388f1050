#include "bare_loop.h"

enum { RUNS = 5, STEPS = 30, WIDTH = 1280, HEIGHT = 720 };

typedef struct Object {
    void (*update)(struct Object *self, float seconds);
    LtVec2 at, velocity, hitbox;
} Object;

static void move(Object *self, float seconds) {
    self->at = lt_vec2_add(self->at, lt_vec2_scale(self->velocity, seconds));
    if (self->at.x < 0 || self->at.x > WIDTH) {
        self->velocity.x = -self->velocity.x;
    }
    if (self->at.y < 0 || self->at.y > HEIGHT) {
        self->velocity.y = -self->velocity.y;
    }
}

static float between(GRand *random, double low, double high) {
    return (float)g_rand_double_range(random, low, high);
}

static double run_once(int count, size_t stride, bool looks_again) {
    g_autofree char *first = g_malloc0(count * stride);
    char *end = first + count * stride;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (char *at = first; at < end; at += stride) {
        *(Object *)at =
            (Object){move,
                     {between(random, 0, WIDTH), between(random, 0, HEIGHT)},
                     .velocity = {between(random, -100, 100), between(random, -100, 100)}};
    }
    SCOPED_VEC Samples times = {0};
    for (int step = 0; step < STEPS; step++) {
        double start = milliseconds_now();
        for (char *at = first; at < end; at += stride) {
            ((Object *)at)->update((Object *)at, 1.0f / LT_STEPS_PER_SECOND);
        }
        for (char *at = end; looks_again && at > first; at -= stride) {
            if (((Object *)(at - stride))->hitbox.x > 0) {
                bench_fail("an object has a hitbox");
            }
        }
        vec_push(times, milliseconds_now() - start);
    }
    return samples_median(&times);
}

Spread bare_loop_time(int count, size_t bytes_each, bool looks_again) {
    SCOPED_VEC Samples runs = {0};
    for (int i = 0; i < RUNS; i++) {
        vec_push(runs,
                 run_once(count, bytes_each / _Alignof(Object) * _Alignof(Object), looks_again));
    }
    return samples_spread(&runs);
}
