#include "mover.h"

LtVec2 field = {1280, 720};
long enters;

static void mover_update(Mover *self, float dt) {
    LtVec3 *at = &lt_node(self)->position;
    at->x += self->velocity.x * dt;
    at->y += self->velocity.y * dt;
    if (at->x < 0 || at->x > field.x) {
        self->velocity.x = -self->velocity.x;
    }
    if (at->y < 0 || at->y > field.y) {
        self->velocity.y = -self->velocity.y;
    }
}

static void mover_enter(Mover *self, LtNode *other) {
    (void)self;
    (void)other;
    enters++;
}

LT_SCRIPT(Mover, .update = mover_update, .enter = mover_enter);
