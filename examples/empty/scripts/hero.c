#include <lathe.h>

typedef struct {
    LtScript script;
    float speed;
} Hero;

static void hero_update(Hero *self, float dt) {
    LtNode *node = lt_node(self);
    node->position.x += lt_input_axis("left", "right") * self->speed * dt;
    node->position.y += lt_input_axis("up", "down") * self->speed * dt;
}

static void hero_draw(const Hero *self) {
    (void)self;
    lt_draw_rect((LtRect){-24, -24, 48, 48}, LT_ORANGE);
}

LT_SCRIPT(Hero,
    .defaults = {.speed = 300},
    .exports = {LT_FIELD(Hero, speed, .min = 0)},
    .update = hero_update,
    .draw = hero_draw);
