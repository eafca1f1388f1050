#include "enemy.h"

#include "check.h"

static void enemy_setup(Enemy *self) {
    LtSprite *sprite = &self->hazard.sprite;
    lt_node_set_hitbox(&sprite->node, self->body);
    patrol_fill_in(&sprite->node, &self->patrol_x0, &self->patrol_x1, self->frame_width);
    sprite->offset = lt_rect_center(self->body);
    sprite->frame = self->frame_index;
    sprite->flip_x = self->vx < 0;
}

static void enemy_update(Enemy *self, float dt) {
    LtSprite *sprite = &self->hazard.sprite;
    float *x = &sprite->node.position.x;
    float end = self->vx > 0 ? self->patrol_x1 - self->frame_width : self->patrol_x0;
    *x += self->vx * dt;
    if ((*x - end) * self->vx >= 0) {
        *x = end;
        self->vx = -self->vx;
    }
    sprite->frame = self->frame_index + frame_every(self->frame_seconds);
    sprite->flip_x = self->vx < 0;
}

static void enemy_validate(const Enemy *self) {
    check_no_y(lt_node(self));
    check_patrol(lt_node(self), self->patrol_x0, self->patrol_x1, self->frame_width);
    if (self->vx == 0) {
        lt_validate_error(lt_node(self), "vx", "vx is 0; give a speed, negative to start leftward");
    }
}

LT_NODE_TYPE(Enemy, Hazard,
    .code_only = true,
    .category = "Enemies",
    .help = "The base of creatures that go to and fro.",
    .defaults = {.frame_seconds = 0.15f, .vx = 50},
    .exports = {
        LT_FIELD(Enemy, vx, .min = -960, .max = 960, .required = true),
        LT_FIELD(Enemy, patrol_x0, .help = "Where its frame's left turns."),
        LT_FIELD(Enemy, patrol_x1, .help = "Where its frame's right turns."),
    },
    .setup = enemy_setup,
    .update = enemy_update,
    .validate = enemy_validate);
