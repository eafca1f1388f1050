#include "popup.h"

#include "ui.h"

typedef struct {
    LtNode node;
    const char *text;
} Popup;

void popup_show(const LtNode *over, LtColor color, const char *text) {
    LtNode *node = lt_node_spawn(NULL, "Popup");
    lt_node_as(node, Popup)->text = text;
    node->position = over->position;
    node->color = color;
    lt_tween_start(node, &node->position.y, over->position.y + 0.8f,
                   {.seconds = 0.4f, .ease = LT_EASE_BACK});
    lt_tween_start(node, &node->color, lt_color_fade(color, 0),
                   {.seconds = 0.25f, .delay = 0.6f, .done = lt_node_destroy});
}

static void popup_draw(const Popup *self) {
    LtVec2 at;
    if (ui_above(&self->node, 0.8f, &at)) {
        lt_draw_space(LT_SPACE_SCREEN);
        lt_draw_text_with(ui_text(at, 60, LT_WHITE, LT_ALIGN_CENTER), "%s", self->text);
    }
}

LT_NODE_TYPE(Popup, LtNode, .code_only = true, .layer = 200, .draw = popup_draw);
