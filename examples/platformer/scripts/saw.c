#include "check.h"
#include "hazard.h"

enum { SAW_SIZE = 32, SAW_SPEED = 180, SAW_SPIN = 720 };

typedef struct {
    Hazard hazard;
    float patrol_x0, patrol_x1;
    int direction;
    float angle;
} Saw;

static void saw_setup(Saw *self) {
    if (lt_node(self)->position.y == 0) {
        lt_node(self)->position.y = 140;
    }
    patrol_fill_in(lt_node(self), &self->patrol_x0, &self->patrol_x1, SAW_SIZE);
    lt_node_set_hitbox(lt_node(self), (LtRect){4, 4, SAW_SIZE - 8, SAW_SIZE - 8});
}

static void saw_update(Saw *self, float dt) {
    float *x = &lt_node(self)->position.x;
    float end = self->direction > 0 ? self->patrol_x1 : self->patrol_x0;
    *x = lt_approach(*x, end, SAW_SPEED * dt);
    self->angle = fmodf(self->angle + self->direction * SAW_SPIN * dt, 360);
    if (*x == end) {
        self->direction = -self->direction;
    }
}

static void saw_draw(const Saw *self) {
    lt_draw_sprite(.texture = "assets/sprites/saw.png", .position = {16, 16}, .centered = true,
                   .rotation = self->angle);
}

static void saw_validate(const Saw *self) {
    check_patrol(lt_node(self), self->patrol_x0, self->patrol_x1, SAW_SIZE);
    if (self->direction == 0) {
        lt_validate_error(lt_node(self), "direction", "direction is 0; use 1 (right) or -1 (left)");
    }
}

LT_NODE_TYPE(Saw, Hazard,
    .list = "circular_saws",
    .help = "Races to and fro.",
    .max_count = 16,
    .layer = LAYER_HAZARDS + 2,
    .defaults = {.direction = 1},
    .exports = {
        LT_FIELD(Saw, hazard.sprite.node.position.y, .name = "y", .min = 0, .max = SCREEN_HEIGHT,
                 .help = "0 means 140, on top of a pillar two tiles high."),
        LT_FIELD(Saw, patrol_x0, .help = "The least x that it reaches."),
        LT_FIELD(Saw, patrol_x1, .help = "The greatest."),
        LT_FIELD(Saw, direction, .min = -1, .max = 1),
    },
    .setup = saw_setup,
    .update = saw_update,
    .draw = saw_draw,
    .validate = saw_validate);
