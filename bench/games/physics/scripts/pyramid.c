// PYRAMIDS pyramids of ROWS rows of boxes. With SLEEP set they may sleep, and are timed once they
// all do. It prints the median of steps 11 to 200, and how far the top box has sunk. With SCENE
// set, it goes there instead.
#include "clock.h"

#include <lathe.h>
#include <stdio.h>

enum { SIDE = 16, WARM_UP = 10, STEPS = 200 };

typedef struct {
    LtScript script;
    LtRef top;
    float height;
    int step;
    bool waits;
    double last, times[STEPS];
} Pyramid;

static int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void pyramid_ready(Pyramid *self) {
    if (getenv("SCENE")) {
        lt_scene_change(getenv("SCENE"));
        return;
    }
    int rows = setting("ROWS", 100);
    self->waits = setting("SLEEP", 0);
    for (int pyramid = 0; pyramid < setting("PYRAMIDS", 1); pyramid++) {
        float middle = (float)(pyramid * (rows + 2) * SIDE);
        LtNode *floor = lt_node_spawn(NULL, "SolidBody");
        floor->position = lt_vec3(middle, SIDE, 0);
        floor->hitbox = lt_vec3((float)((rows + 2) * SIDE), 2 * SIDE, 0);
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < rows - row; i++) {
                LtRigidBody *box = lt_node_as(lt_node_spawn(NULL, "RigidBody"), LtRigidBody);
                box->node.position.x = middle + ((float)i - (float)(rows - row - 1) / 2) * SIDE;
                box->node.position.y = self->height = -((float)row + 0.5f) * SIDE;
                box->node.hitbox = lt_vec3(SIDE, SIDE, 0);
                box->can_sleep = self->waits;
                self->top = lt_node_ref(&box->node);
            }
        }
    }
}

static void pyramid_update(Pyramid *self, float dt) {
    (void)dt;
    const LtRigidBody *top = lt_node_as(lt_ref_get(self->top), LtRigidBody);
    double now = milliseconds();
    self->waits = self->waits && top && !top->asleep;
    if (!self->waits && self->step++ > 0) {
        self->times[self->step - 2] = now - self->last;
    }
    self->last = now;
    if (self->step > STEPS) {
        printf("RESULT {\"ms\":%f,\"sag\":%f}\n", median(self->times + WARM_UP, STEPS - WARM_UP),
               top->node.position.y - self->height);
        lt_quit();
    }
}

LT_SCRIPT(Pyramid, .ready = pyramid_ready, .update = pyramid_update);
