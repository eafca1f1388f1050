#include "runtime/nodes/ui/text_box.h"

#include "runtime/base/text_buffer.h"
#include "runtime/nodes/ui/menu.h"
#include "runtime/nodes/ui/text_editing.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/outputs.h"
#include "runtime/world/part_list.h"

#include <string.h>

enum { FIELD_EMS = 10, BLINK_STEPS = 32 };

// Its first `size` bytes as they are shown, with what an input method has yet to finish.
static const char *shown_part(const LtTextBox *self, int size, bool with_composition) {
    static TextBuffer text;
    text.count = 0;
    text_add(&text, "%s", "");
    for (int at = 0, next = 0; at <= size; at = next) {
        if (at == self->caret_ && self->editing && with_composition) {
            text_add(&text, "%s", world->input.composition);
        }
        next = at < size ? editing_next(self->value, at, 1) : size + 1;
        if (at < size) {
            self->secret ? text_add(&text, "•")
                         : text_add_bytes(&text, self->value + at, (size_t)(next - at));
        }
    }
    return text.items;
}

static float width_to(const LtTextBox *self, const LtStyle *style, int size,
                      bool with_composition) {
    return lt_text_size_with(style_text(style), shown_part(self, size, with_composition)).x;
}

static LtRect field_in(LtRect area, const LtStyle *style) {
    float side = roundf(style->text_size / 4);
    return (LtRect){area.x + side, area.y, fmaxf(area.width - 2 * side, 1), area.height};
}

static float text_box_width(const LtButton *self, const LtStyle *style) {
    (void)self;
    return FIELD_EMS * style->text_size;
}

static void text_box_draw(const LtButton *button, const LtStyle *style, LtRect area, LtColor ink) {
    LtTextBox self = *(const LtTextBox *)button;
    editing_mend(&self);
    float inset = fmaxf(1, roundf(style->text_size / 7)),
          thin = fmaxf(1, roundf(style->text_size / 12));
    lt_draw_rounded_rect((LtRect){area.x, area.y + inset, area.width, area.height - 2 * inset},
                         floorf(style->text_size / 6), lt_color_fade(ink, 0.14f));
    LtRect field = field_in(area, style);
    lt_draw_clip((LtRect){field.x - thin, field.y, field.width + 2 * thin, field.height});
    field.x -= self.editing ? self.scroll_ : 0;
    float caret = width_to(&self, style, self.caret_, true),
          anchor = width_to(&self, style, self.anchor_, false);
    LtRect mark = {field.x + fminf(caret, anchor), field.y + 2 * inset, fabsf(caret - anchor),
                   field.height - 4 * inset};
    if (self.editing && world->input.composition[0]) {
        lt_draw_rect((LtRect){mark.x, mark.y + mark.height - thin, mark.width, thin}, ink);
    } else if (self.editing) {
        lt_draw_rect(mark, lt_color_fade(ink, 0.3f));
    }
    const char *text = shown_part(&self, (int)strlen(self.value), true);
    button_draw_text(*text ? text
                           : shown_text(self.placeholder, sizeof self.placeholder,
                                        button->widget.untranslated, false),
                     style, field, lt_color_fade(ink, *text ? 1 : 0.45f), LT_ALIGN_LEFT);
    if (self.editing && self.still_steps_ / BLINK_STEPS % 2 == 0) {
        lt_draw_rect((LtRect){field.x + roundf(caret), mark.y, thin, mark.height}, ink);
    }
}

static bool text_box_drag(LtButton *button, const LtStyle *style, LtRect area, float x,
                          bool begins) {
    LtTextBox *self = (LtTextBox *)button;
    editing_mend(self);
    x += (self->editing ? self->scroll_ : 0) - field_in(area, style).x;
    int at = 0;
    for (int next = 0;
         (next = editing_next(self->value, at, 1)) > at &&
         width_to(self, style, at, false) + width_to(self, style, next, false) < 2 * x;) {
        at = next;
    }
    self->caret_ = at;
    self->anchor_ = begins ? at : self->anchor_;
    self->still_steps_ = 0;
    self->editing = true;
    world->editing = lt_node_ref(lt_node(self));
    return true;
}

static void text_box_accept(LtButton *self, float across) {
    (void)across;
    if (lt_input_device() == LT_DEVICE_KEYBOARD) {
        button_press(self);
        return;
    }
    LtOnScreenKeyboard *keys =
        lt_node_as(lt_node_spawn(NULL, "LtOnScreenKeyboard"), LtOnScreenKeyboard);
    keys->box = lt_node_ref(lt_node(self));
    keys->menu.panel.widget.style = widget_style(&self->widget);
    lt_node(keys)->layer = (int16_t)(lt_node(self)->layer + (lt_node(self)->layer < INT16_MAX));
}

// Gives whether it keeps the keyboard.
static bool take_key(LtTextBox *self, LtMenu *menu, int key) {
    if (key < EDIT_ENTER || key > EDIT_DOWN) {
        editing_take_key(self, key);
        return true;
    }
    if (key == EDIT_ENTER) {
        button_press(&self->button);
    } else if (menu) {
        key == EDIT_ESCAPE ? menu_cancel(menu)
                           : menu_move_focus(menu, lt_vec2(0, key == EDIT_UP ? -1 : 1));
    }
    self->editing = menu || key >= EDIT_UP;
    return self->editing && (!menu || lt_ref_get(menu->focus) == lt_node(self));
}

static void text_box_update(LtTextBox *self, float dt) {
    (void)dt;
    LtMenu *menu = menu_of(&self->button.widget);
    self->editing &= menu || !lt_key_pressed("MouseLeft") || self->button.hovered;
    if (lt_ref_get(world->editing) != lt_node(self)) {
        return;
    }
    editing_mend(self);
    const char *text = world->input.text;
    self->still_steps_ = *text ? 0 : self->still_steps_ + 1;
    for (bool goes_on = true; goes_on && *text;) {
        const char *start = text;
        uint32_t character = text_next_char(&text);
        if (character < ' ') {
            goes_on = take_key(self, menu, (int)character);
        } else {
            editing_type(self, start, (size_t)(text - start));
        }
    }
}

// Keeps the caret in view, and tells an input method where that is.
static void follow_caret(LtTextBox *self) {
    editing_mend(self);
    LtStyle style = widget_style(&self->button.widget);
    LtRect field = field_in(button_control_area(&self->button, &style), &style),
           rect = lt_widget_rect(self);
    float caret = width_to(self, &style, self->caret_, true);
    float most = fmaxf(width_to(self, &style, (int)strlen(self->value), true) - field.width, 0);
    self->scroll_ = ceilf(fminf(lt_clamp(self->scroll_, caret - field.width, caret), most));
    outputs.caret =
        (LtRect){lt_rect_center(rect).x + field.x + caret - self->scroll_, rect.y, 1, rect.height};
}

void text_boxes_update(void) {
    const LtMenu *top = lt_menu_top();
    const LtNode *before = lt_ref_get(world->editing);
    LtTextBox *chosen = NULL;
    const Members *boxes = part_list_of_type(type_by_name("LtTextBox"));
    VEC_EACH (*boxes, member) {
        LtTextBox *box = member_self(member);
        const LtMenu *menu = menu_of(&box->button.widget);
        bool wants = menu == top &&
                     (menu ? lt_ref_get(menu->focus) == lt_node(box) : box->editing) &&
                     !box->button.disabled && widget_is_shown(&box->button.widget) &&
                     node_is_running(member->node);
        // One that has just asked takes it from the one that had it.
        bool is_better = !chosen || lt_node(chosen) == before ||
                         (lt_node(box) != before && member->node < lt_node(chosen)->index_);
        chosen = wants && is_better ? box : chosen;
    }
    VEC_EACH (*boxes, member) {
        LtTextBox *box = member_self(member);
        box->editing = box == chosen; // NOLINT(clang-analyzer-core.NullDereference)
    }
    if (chosen && lt_node(chosen) != before) { // Typing then replaces all that it has.
        chosen->anchor_ = 0;
        chosen->caret_ = -1;
        chosen->still_steps_ = 0;
    }
    world->editing = lt_node_ref(chosen ? lt_node(chosen) : NULL);
    outputs.is_editing = chosen != NULL;
    if (chosen) {
        follow_caret(chosen);
    }
}

BUTTON_CONTROL(LtTextBox, text_box_width, text_box_draw, .accept = text_box_accept,
               .drag = text_box_drag)

LT_NODE_TYPE(LtTextBox, LtButton,
    .list = "text_boxes",
    .help = "A line of text for the player to edit.",
    .exports = {
        LT_FIELD(LtTextBox, value),
        LT_FIELD(LtTextBox, placeholder, .translated = true, .help = "Shown while it is empty."),
        LT_FIELD(LtTextBox, max_length, .min = 0, .help = "In characters. Zero is as many as fit."),
        LT_FIELD(LtTextBox, secret, .help = "It shows dots."),
        LT_FIELD(LtTextBox, editing, .help = "Outside a menu: it has the keyboard."),
    },
    .update = text_box_update);
