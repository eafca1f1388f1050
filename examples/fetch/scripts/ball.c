#include <lathe.h>

enum { GROUND = 115, RADIUS = 3 };

typedef struct {
    LtScript script;
} Ball, Meadow;

// Up, and then bouncing down, while it flies across.
static void ball_update(Ball *self, float dt) {
    (void)dt;
    LtNode *ball = lt_node(self);
    if (lt_key_pressed("MouseLeft") || lt_input_pressed("jump")) {
        float x = lt_key_pressed("MouseLeft") ? lt_pointer().x : lt_random_range(140, 220);
        lt_tween_cancel_all(ball);
        lt_tween_start(ball, &ball->position.x, x,
                       (LtTweenDesc){.seconds = 1.4f, .ease = LT_EASE_OUT});
        LtTween up = lt_tween_start(ball, &ball->position.y, 45,
                                    (LtTweenDesc){.seconds = 0.4f, .ease = LT_EASE_OUT});
        lt_tween_start(ball, &ball->position.y, GROUND - RADIUS,
                       (LtTweenDesc){.seconds = 1, .ease = LT_EASE_BOUNCE, .after = up});
    }
}

static void ball_draw(const Ball *self) {
    (void)self;
    lt_draw_rect((LtRect){-RADIUS, 1 - RADIUS, 2 * RADIUS, 2 * RADIUS - 2}, LT_RGB(0xd9304f));
    lt_draw_rect((LtRect){1 - RADIUS, -RADIUS, 2 * RADIUS - 2, 2 * RADIUS}, LT_RGB(0xd9304f));
    lt_draw_rect((LtRect){1 - RADIUS, 1 - RADIUS, 2, 1}, LT_WHITE);
}

static void meadow_draw(const Meadow *self) {
    (void)self;
    lt_draw_rect((LtRect){0, GROUND, 240, 20}, LT_RGB(0x7a4f35));
    lt_draw_rect((LtRect){0, GROUND, 240, 4}, LT_RGB(0x5fb043));
}

LT_SCRIPT(Ball, .update = ball_update, .draw = ball_draw);
LT_SCRIPT(Meadow, .draw = meadow_draw);
