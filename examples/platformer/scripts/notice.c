#include "notice.h"

#include "text.h"
#include "world.h"

typedef struct {
    LtNode node;
    const char *text;
} Notice;

void notice_show(const char *text) {
    LT_EACH (Notice, earlier) {
        lt_node_destroy(&earlier->node);
    }
    LtNode *node = lt_node_spawn(NULL, "Notice");
    lt_node_as(node, Notice)->text = text;
    lt_group_add("unpaused", node);
    lt_timer_start(node, 6, lt_node_destroy);
}

static void notice_draw(const Notice *self) {
    lt_draw_rect((LtRect){0, SCREEN_HEIGHT - 26, SCREEN_WIDTH, 26}, TEXT_INK);
    text_draw(self->text, .position = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT - 18},
              .align = LT_ALIGN_CENTER, .color = TEXT_GOLD);
}

LT_NODE_TYPE(Notice, LtNode,
    .code_only = true,
    .category = "Interface",
    .help = "Tells the player that a save has failed.",
    .layer = 2000, // Over the menus.
    .keep_on_reset = true,
    .defaults = {.node.screen_space = true},
    .draw = notice_draw);
