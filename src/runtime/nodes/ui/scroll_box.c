#include "runtime/nodes/ui/button.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"

enum { DRAG_NONE, DRAG_PERHAPS, DRAG_CONTENT, DRAG_THUMB };

static LtRect thumb_of(const LtScrollBox *self, const LtStyle *style) {
    LtRect area = widget_area(&self->widget);
    float width = fmaxf(2, roundf(scroll_bar_room(style) / 2));
    float height = roundf(
        fmaxf(area.height * area.height / (area.height + self->overflow_), style->text_size));
    return (LtRect){area.x + area.width - width,
                    area.y + roundf((area.height - height) * self->shown_ / self->overflow_), width,
                    height};
}

static LtButton *next_button(const LtScrollBox *self, const LtButton *after) {
    NodeIndex top = lt_node(self)->index_, index = after ? lt_node(after)->index_ : top;
    while ((index = node_after(index, top)) && !lt_node_is(node_at(index), LtButton)) {
    }
    return index ? (LtButton *)node_hand_out(index) : NULL;
}

// A drag that has become a scroll presses nothing. False if a control is being dragged instead.
static bool take_from_buttons(const LtScrollBox *self) {
    for (LtButton *button = next_button(self, NULL); button; button = next_button(self, button)) {
        if (button->held && button_control(button)->drag) {
            return false;
        }
        button->held = false;
    }
    return true;
}

static void follow_pointer(LtScrollBox *self, const LtStyle *style) {
    LtVec2 pointer = widget_pointer(&self->widget);
    LtRect area = widget_area(&self->widget), thumb = thumb_of(self, style);
    bool is_over = widget_is_under_pointer(&self->widget);
    self->scroll -= is_over ? lt_wheel().y * 3 * style->text_size : 0;
    if (is_over && lt_key_pressed("MouseLeft")) {
        bool is_on_bar = pointer.x >= area.x + area.width - scroll_bar_room(style);
        self->drag_ = is_on_bar ? DRAG_THUMB : DRAG_PERHAPS;
        self->grip_ =
            is_on_bar ? lt_clamp(pointer.y - thumb.y, 0, thumb.height) : pointer.y + self->shown_;
    }
    float dragged = self->grip_ - pointer.y;
    if (self->drag_ == DRAG_PERHAPS && fabsf(dragged - self->shown_) > style->text_size / 2) {
        self->drag_ = take_from_buttons(self) ? DRAG_CONTENT : DRAG_NONE;
    }
    if (!lt_key_down("MouseLeft")) {
        self->drag_ = DRAG_NONE;
    } else if (self->drag_ == DRAG_THUMB) {
        self->shown_ = self->scroll = (pointer.y - self->grip_ - area.y) /
                                      fmaxf(area.height - thumb.height, 1) * self->overflow_;
    } else if (self->drag_ == DRAG_CONTENT) { // Let go, it glides on.
        self->scroll = dragged + 6 * (dragged - self->shown_);
        self->shown_ = dragged;
    }
}

// It shows a little more, so that what comes next can be seen.
static void follow_focus(LtScrollBox *self, const LtMenu *menu, const LtStyle *style) {
    const LtButton *focus = lt_node_as(lt_ref_get(menu->focus), LtButton);
    if (!focus || lt_node(focus) == lt_ref_get(self->followed_)) {
        return;
    }
    self->followed_ = menu->focus;
    if (node_is_within(lt_node(focus)->index_, lt_node(self)->index_) &&
        !(focus->hovered && lt_vec2_length(lt_pointer_motion()) > 0) && !focus->held) {
        LtRect own = lt_widget_rect(self), rect = lt_widget_rect(focus);
        float top = rect.y - own.y + roundf(self->shown_), more = 2.5f * style->text_size;
        self->scroll = fminf(fmaxf(self->scroll, top + rect.height + more - own.height),
                             top - fminf(more, (own.height - rect.height) / 2));
    }
}

static void scroll_box_update(LtScrollBox *self, float dt) {
    const LtMenu *menu = menu_of(&self->widget);
    LtStyle style = widget_style(&self->widget);
    if (self->overflow_ > 0 && menu == lt_menu_top() && widget_is_shown(&self->widget)) {
        follow_pointer(self, &style);
        if (menu && next_button(self, NULL)) {
            follow_focus(self, menu, &style);
        } else if (menu) {
            self->scroll += lt_input_axis("up", "down") * 24 * style.text_size * dt;
        }
    }
    self->scroll = self->scroll > 0 ? fminf(self->scroll, self->overflow_) : 0;
    if (self->drag_ != DRAG_CONTENT) {
        self->shown_ =
            lt_approach(self->shown_, self->scroll, 0.5f + fabsf(self->scroll - self->shown_) / 4);
    }
}

static void scroll_box_setup(LtScrollBox *self) {
    if (!lt_node_get_script(lt_node(self), LtClipRect)) {
        lt_node_add_script(lt_node(self), LtClipRect);
    }
}

static void scroll_box_draw(const LtScrollBox *self) {
    if (self->overflow_ > 0) {
        LtStyle style = widget_style(&self->widget);
        LtRect area = widget_area(&self->widget), thumb = thumb_of(self, &style);
        float radius = floorf(thumb.width / 2);
        lt_draw_rounded_rect((LtRect){thumb.x, area.y, thumb.width, area.height}, radius,
                             lt_color_fade(style.text_color, 0.15f));
        lt_draw_rounded_rect(thumb, radius, lt_color_fade(style.text_color, 0.6f));
    }
}

LT_NODE_TYPE(LtScrollBox, LtWidget,
    .list = "scroll_boxes",
    .help = "A list or a grid that scrolls.",
    .order = WIDGET_ORDER + 1,
    .exports = {LT_FIELD(LtScrollBox, max_height, .min = 0, .help = "Zero is most of the screen.")},
    .setup = scroll_box_setup,
    .update = scroll_box_update,
    .draw = scroll_box_draw);
