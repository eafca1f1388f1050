// A scene's heading, and the way from one scene to the next.
#include <lathe.h>
#include <string.h>

static const char *const scenes[] = {"shapes",  "materials", "canvases", "lights",
                                     "sorting", "parallax",  "cameras",  "text",
                                     "files",   "surfaces",  "lamps",    "copies"};
enum { SCENE_COUNT = sizeof scenes / sizeof *scenes, BAR_HEIGHT = 30, DOT_GAP = 12 };

typedef struct {
    LtNode node;
    char title[32], caption[96];
} Page;

static int current_scene(void) {
    int index = SCENE_COUNT - 1;
    while (index > 0 && strcmp(scenes[index], lt_scene_name()) != 0) {
        index--;
    }
    return index;
}

static LtVec2 dot_place(int index) {
    return lt_vec2(lt_screen_size().x - (float)(SCENE_COUNT - index) * DOT_GAP - 4, 15);
}

static void page_update(Page *self, float dt) {
    (void)self, (void)dt;
    int turn = lt_input_pressed("right") - lt_input_pressed("left");
    if (turn) {
        lt_scene_change(scenes[(current_scene() + turn + SCENE_COUNT) % SCENE_COUNT]);
    }
    for (int i = 0; i < SCENE_COUNT && lt_key_pressed("MouseLeft"); i++) {
        if (lt_vec2_distance(lt_pointer(), dot_place(i)) < DOT_GAP / 2.0f) {
            lt_scene_change(scenes[i]);
        }
    }
}

static void page_draw(const Page *self) {
    lt_draw_rect((LtRect){0, 0, lt_screen_size().x, BAR_HEIGHT}, LT_RGB(0x12141f));
    lt_draw_text(self->title, .position = {12, 7}, .size = 14, .color = LT_RGB(0xffd166));
    lt_draw_text(self->caption, .position = {24 + lt_text_size(self->title, .size = 14).x, 11},
                 .size = 9, .color = LT_RGB(0xaab2d5));
    for (int i = 0; i < SCENE_COUNT; i++) {
        bool is_here = i == current_scene();
        lt_draw_circle(dot_place(i), is_here ? 4 : 2.5f, LT_RGB(is_here ? 0xffd166 : 0x5b6388));
    }
}

LT_NODE_TYPE(Page, LtNode, .defaults = {.node.screen_space = true},
 .exports = {LT_FIELD(Page, title), LT_FIELD(Page, caption)},
          .update = page_update, .draw = page_draw);
