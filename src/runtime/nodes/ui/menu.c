// Menu: which one is on top, its focus, and the pause that it holds.
#include "runtime/nodes/ui/menu.h"

#include "runtime/types/optional_kind.h"
#include "runtime/world/input/actions.h"
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"

#include <string.h>

enum { REPEAT_AFTER = 24, REPEAT_EVERY = 6 }; // Steps, for a direction that is held.

#define EACH_BUTTON(menu, button)                                                                  \
    for (LtButton *button = next_button(menu, NULL); button; button = next_button(menu, button))

static LtButton *next_button(const LtMenu *menu, const LtButton *after) {
    NodeIndex top = lt_node(menu)->index_, index = after ? lt_node(after)->index_ : top;
    while ((index = node_after(index, top))) {
        LtButton *button = lt_node_as(node_hand_out(index), LtButton);
        if (button && menu_of(&button->widget) == menu) {
            return button;
        }
    }
    return NULL;
}

static bool is_usable(const LtButton *button) {
    return !button->disabled && widget_is_shown(&button->widget);
}

// Mends the focus first, if it is on nothing that can have it. NULL if nothing can.
static LtButton *update_focus(LtMenu *menu) {
    LtButton *focus = NULL;
    EACH_BUTTON (menu, button) {
        if (is_usable(button) && (!focus || lt_node(button) == lt_ref_get(menu->focus))) {
            focus = button;
        }
    }
    menu->focus = lt_node_ref(focus ? lt_node(focus) : NULL);
    return focus;
}

static void move_focus(LtMenu *menu, const LtButton *to) {
    if (to && lt_node(to) != lt_ref_get(menu->focus)) {
        menu->focus = lt_node_ref(lt_node(to));
        button_play(widget_style(&to->widget).move_sound);
    }
}

// Where it would be if every scroll box were as tall as what it holds.
static LtRect unscrolled_rect(const LtButton *button) {
    LtRect rect = lt_widget_rect(button);
    float down = 0;
    LT_EACH (LtScrollBox, box) {
        LtRect own = menu_of(&box->widget) == menu_of(&button->widget) ? lt_widget_rect(box)
                                                                       : (LtRect){.y = INFINITY};
        down += node_is_within(lt_node(button)->index_, lt_node(box)->index_) ? roundf(box->shown_)
                : rect.y >= own.y + own.height - 1                            ? box->overflow_
                                                                              : 0;
    }
    rect.y += down;
    return rect;
}

// The nearest button that way, or past the last the farthest the other way. Straying sideways
// counts for more than distance, so that focus keeps to its own row or column.
static const LtButton *neighbor(const LtMenu *menu, const LtButton *from, LtVec2 way) {
    LtVec2 along = {fabsf(way.x), fabsf(way.y)}, across = {along.y, along.x};
    LtRect own = unscrolled_rect(from);
    const LtButton *best = NULL;
    double best_cost = INFINITY;
    EACH_BUTTON (menu, button) {
        LtRect rect = unscrolled_rect(button);
        LtVec2 apart = lt_vec2_sub(lt_rect_center(rect), lt_rect_center(own));
        LtVec2 touching = {(rect.width + own.width) / 2, (rect.height + own.height) / 2};
        double ahead = lt_vec2_dot(apart, way);
        double aside =
            fmaxf(0, fabsf(lt_vec2_dot(apart, across)) - lt_vec2_dot(touching, across) + 1);
        bool is_beside =
            fabs(ahead) < lt_vec2_dot(touching, along) - 1 || (way.x != 0 && aside > 0);
        double cost = ahead + 3 * aside + (ahead < 0 ? 1e9 : 0);
        if (button != from && is_usable(button) && !is_beside && cost < best_cost) {
            best = button;
            best_cost = cost;
        }
    }
    return best;
}

void menu_move_focus(LtMenu *menu, LtVec2 way) {
    const LtButton *focus = update_focus(menu);
    move_focus(menu, focus ? neighbor(menu, focus, way) : NULL);
}

void menu_cancel(LtMenu *menu) {
    EACH_BUTTON (menu, button) {
        if (button->back && !button->disabled) {
            button_press(button);
            break;
        }
    }
}

// A key that types is not for the menu while the game is reading what is typed.
static bool is_pressed(const char *action) {
    return lt_input_pressed(action) && !action_is_typed(action);
}

static LtVec2 way_of(bool (*is_on)(const char *action)) {
    int y = is_on("down") - is_on("up");
    return lt_vec2(y ? 0 : is_on("right") - is_on("left"), y);
}

// Only a press that the menu itself has seen repeats, not a key still held from the game.
static LtVec2 take_direction(LtMenu *menu) {
    LtVec2 pressed = way_of(is_pressed), held = way_of(lt_input_down);
    if (pressed.x != 0 || pressed.y != 0) {
        menu->steps_held_ = 1;
        return pressed;
    }
    menu->steps_held_ =
        menu->steps_held_ && (held.x != 0 || held.y != 0) ? menu->steps_held_ + 1 : 0;
    bool repeats = menu->steps_held_ >= REPEAT_AFTER && menu->steps_held_ % REPEAT_EVERY == 0;
    return repeats ? held : (LtVec2){0};
}

// Only a form takes Tab, which other menus leave to the game.
static bool has_text_box(LtMenu *menu) {
    bool found = false;
    EACH_BUTTON (menu, button) {
        found |= lt_node_is(lt_node(button), LtTextBox);
    }
    return found;
}

static void take_actions(LtMenu *menu) {
    LtButton *focus = update_focus(menu);
    if (!focus) {
        return;
    }
    LtVec2 way = take_direction(menu);
    if (lt_key_pressed("Tab") && has_text_box(menu)) {
        way = lt_vec2(0, lt_key_down("LeftShift") || lt_key_down("RightShift") ? -1 : 1);
    }
    if (button_control(focus)->nudge && way.x != 0) {
        button_control(focus)->nudge(focus, (int)way.x);
    } else if (way.x != 0 || way.y != 0) {
        menu_move_focus(menu, way);
        focus = update_focus(menu);
    }
    // A slow frame puts quick presses into one step, so a direction does not hide the others.
    if (is_pressed("accept") && focus) {
        button_accept(focus, 1);
    } else if (is_pressed("cancel")) {
        menu_cancel(menu);
    }
}

// A pointer at rest leaves the focus to the keys, and only a click takes it from a text box.
static void take_pointer(LtMenu *menu, bool is_live) {
    EACH_BUTTON (menu, button) {
        button_follow_pointer(button, is_live);
        if (button->held || (button->hovered && lt_vec2_length(lt_pointer_motion()) > 0 &&
                             !lt_ref_get(world->editing))) {
            move_focus(menu, button);
        }
    }
}

static void announce_focus(LtMenu *menu) {
    const LtNode *focus = lt_ref_get(menu->focus);
    if (focus && focus != lt_ref_get(menu->announced_)) {
        LtFocused event = {.button = menu->announced_ = menu->focus};
        const char *name = lt_node_name(focus);
        memcpy(event.name, name, text_fit(name, sizeof event.name - 1));
        lt_event_publish_named("LtFocused", &event, sizeof event);
    }
}

static void menu_update(LtMenu *self, float dt) {
    if (!self->steps_open) {
        return;
    }
    bool is_live =
        self->takes_input_ && !(self->steps_open * dt <= self->delay) && !world->fade.scene;
    self->steps_open += self->steps_open < UINT32_MAX;
    announce_focus(self);
    take_pointer(self, is_live);
    if (is_live && widget_is_shown(&self->panel.widget)) {
        take_actions(self);
    } else {
        self->steps_held_ = 0;
    }
    announce_focus(self);
}

static bool is_pause_held(void) {
    EACH_MENU (menu) {
        if (menu->holds_pause_) {
            return true;
        }
    }
    return false;
}

// A pause that the game itself began is left to the game to end.
static void take_pause(LtMenu *menu) {
    if (!menu->holds_pause_ && (!lt_scene_paused() || is_pause_held())) {
        menu->holds_pause_ = true;
        lt_scene_set_paused(true);
    }
}

static void give_up_pause(LtMenu *menu) {
    if (menu->holds_pause_) {
        menu->holds_pause_ = false;
        lt_scene_set_paused(is_pause_held());
    }
}

static bool is_drawn_later(const LtMenu *menu, const LtMenu *other) {
    const LtNode *a = lt_node(menu), *b = lt_node(other);
    return a->layer != b->layer ? a->layer > b->layer : node_compare(a->index_, b->index_) > 0;
}

static void note_closed(LtMenu *menu) {
    if (menu->steps_open) {
        menu->steps_open = menu->steps_held_ = 0;
        menu->announced_ = (LtRef){0};
        take_pointer(menu, false);
    }
}

void menus_update(void) {
    widgets_lay_out();
    LtMenu *top = NULL;
    EACH_MENU (menu) {
        bool is_open = widget_is_shown(&menu->panel.widget);
        is_open && menu->pauses ? take_pause(menu) : give_up_pause(menu);
        menu->takes_input_ = false;
        if (is_open) {
            menu->steps_open += !menu->steps_open;
            update_focus(menu);
            top = !top || is_drawn_later(menu, top) ? menu : top;
        } else {
            note_closed(menu);
        }
    }
    if (top) {
        top->takes_input_ = true;
    }
}

static void menu_setup(LtMenu *self) {
    lt_group_add("unpaused", lt_node(self));
}

LT_NODE_TYPE(LtMenu, LtPanel,
    .list = "menus",
    .help = "A panel whose buttons answer to mouse, keys and pad while it is visible.",
    .order = WIDGET_ORDER,
    .defaults = {.panel.widget.anchor = LT_ANCHOR_CENTER},
    .exports = {
        LT_FIELD(LtMenu, pauses, .help = "The scene is paused while it is open."),
        LT_FIELD(LtMenu, temporary, .help = "Closing destroys it instead of hiding it."),
        LT_FIELD(LtMenu, delay, .min = 0, .help = "Seconds during which it ignores input."),
        LT_FIELD(LtMenu, backdrop, .help = "Covers the screen behind it."),
        LT_FIELD(LtMenu, focus, .help = "The button that starts with the focus."),
    },
    .setup = menu_setup,
    .update = menu_update,
    .destroy = give_up_pause);
