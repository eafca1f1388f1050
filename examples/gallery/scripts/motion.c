// Two small ways to keep things moving.
#include <lathe.h>

// Goes round an ellipse about the place where the scene put it.
typedef struct {
    LtScript script;
    LtVec3 across, along; // The ellipse's two half axes.
    float seconds, phase;
    LtVec3 center;
} Orbit;

static void orbit_update(Orbit *self, float dt) {
    self->phase += dt / self->seconds;
    float angle = 2 * LT_PI * self->phase;
    lt_node(self)->position =
        lt_vec3_add(self->center, lt_vec3_add(lt_vec3_scale(self->across, cosf(angle)),
                                              lt_vec3_scale(self->along, sinf(angle))));
}

static void orbit_ready(Orbit *self) {
    self->center = lt_node(self)->position;
}

LT_SCRIPT(Orbit, .defaults = {.seconds = 8},
          .exports = {LT_FIELD(Orbit, across), LT_FIELD(Orbit, along),
                      LT_FIELD(Orbit, seconds, .min = 0.1), LT_FIELD(Orbit, phase)},
          .ready = orbit_ready, .update = orbit_update);

typedef struct {
    LtScript script;
    LtVec3 move, turn; // Each second.
} Drift;

static void drift_update(Drift *self, float dt) {
    LtNode *node = lt_node(self);
    node->position = lt_vec3_add(node->position, lt_vec3_scale(self->move, dt));
    node->rotation = lt_vec3_add(node->rotation, lt_vec3_scale(self->turn, dt));
}

LT_SCRIPT(Drift, .exports = {LT_FIELD(Drift, move), LT_FIELD(Drift, turn)}, .update = drift_update);
