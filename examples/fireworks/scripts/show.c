// Tweens fly the rockets, emitters make the sparks, and the scene's timeline calls the shots.
#include <lathe.h>
#include <string.h>

enum { HORIZON = 240 };

typedef struct {
    LtScript script;
} Show;

static int blooms;

static void burst(LtNode *rocket) {
    const LtColor colors[] = {LT_RGB(0xff5d73), LT_RGB(0xffc857), LT_RGB(0x5ee6a8),
                              LT_RGB(0x62b6ff), LT_RGB(0xd58cff)};
    LtEmitter *bloom = lt_node_as(lt_node_spawn(NULL, "bloom"), LtEmitter);
    bloom->node.position = rocket->position;
    bloom->start_color = bloom->end_color = colors[blooms++ % 5];
    bloom->end_color.a = 0;
    lt_node_as(rocket, LtEmitter)->emitting = false; // It goes when its trail has.
}

static void launch(LtVec2 target, float delay) {
    LtNode *rocket = lt_node_spawn(NULL, "rocket");
    rocket->position = (LtVec3){lt_lerp(target.x, 240, 0.5f), HORIZON + 8, 0};
    lt_tween_start(
        rocket, &rocket->position, (LtVec3){target.x, target.y, 0},
        (LtTweenDesc){.seconds = 0.9f, .ease = LT_EASE_OUT, .delay = delay, .done = burst});
}

static void on_cue(Show *self, const LtTimelineEvent *cue) {
    (void)self;
    if (strcmp(cue->name, "volley") != 0) {
        launch((LtVec2){lt_random_range(100, 380), lt_random_range(70, 130)}, 0);
        return;
    }
    for (int i = 0; i < 3; i++) {
        launch(lt_vec2(110 + 130 * i, i == 1 ? 90 : 120), 0.2f * i);
    }
}

static void show_ready(Show *self) {
    lt_event_listen(self, LtTimelineEvent, on_cue);
}

static void show_update(Show *self, float dt) {
    (void)self, (void)dt;
    if (lt_key_pressed("MouseLeft")) {
        launch(lt_pointer_world(), 0);
    }
}

// A skyline, with a lit window here and there.
static void show_draw(const Show *self) {
    (void)self;
    for (int i = 0; i < 24; i++) {
        int height = 8 + i * i * 7 % 31, x = 20 * i;
        lt_draw_rect((LtRect){x, HORIZON - height, 20, height + 30}, LT_RGB(0x171b3a));
        for (int y = HORIZON - height + 4; y < HORIZON; y += 7) {
            lt_draw_rect((LtRect){x + 3 + (i + y) % 3 * 6, y, 2, 3}, LT_RGB(0x8f7a48));
        }
    }
}

LT_SCRIPT(Show,
    .layer = 1,
    .ready = show_ready,
    .update = show_update,
    .draw = show_draw);
