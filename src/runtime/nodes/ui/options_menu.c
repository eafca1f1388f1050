#include "runtime/base/text_buffer.h"
#include "runtime/nodes/ui/menu.h"
#include "runtime/nodes/ui/own_texts.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/world.h"

#include <stdio.h>
#include <string.h>

enum { TITLE, LIST, BACK };

static const float window_scales[] = {0.5f, 0.75f, 1, 1.25f, 1.5f, 2};

const char *title_of_name(const char *name) {
    SCOPED_VEC TextBuffer title = {0};
    text_add(&title, "%s", strcmp(name, "master") == 0 ? "Volume" : name);
    for (char *at = title.items; *at; at++) {
        *at = *at == '_'                                      ? ' '
              : at == title.items && *at >= 'a' && *at <= 'z' ? (char)(*at - 'a' + 'A')
                                                              : *at;
    }
    return text_intern(title.items);
}

static const char *volume_at(const LtOptionsMenu *self, int index) {
    static const char *const usual[] = {"master", "music", "effects", NULL};
    int count = self->volumes.count;
    return count <= 0 ? usual[index]
           : index < count && index < (int)COUNT_OF(self->volumes.items)
               ? self->volumes.items[index]
               : NULL;
}

static LtVec2 window_size_at(int index) {
    return lt_vec2(roundf(settings->window.x * window_scales[index]),
                   roundf(settings->window.y * window_scales[index]));
}

static void add_binding(LtWidget *grid, const char *action, LtDevice device, int share) {
    LtKeyBinding *binding = menu_add_button(grid, "LtKeyBinding", "");
    lt_node_set_name(lt_node(binding),
                     lt_format("%s %d", action, device == LT_DEVICE_PAD ? -1 : share));
    binding->action = action;
    binding->device = device;
    binding->share = share;
    binding->button.widget.padding = roundf(widget_style(grid).text_size * 0.3f);
}

static bool is_in_a_share(const char *name) {
    const Action *action = settings_action(settings, name);
    bool found = false;
    for (int share = 1; action && share <= settings->share_count; share++) {
        found |= action->controls[share].count > 0;
    }
    return found;
}

// An action that the shares have shows their keys, and any other that of [input].
static void add_controls(const LtOptionsMenu *self, LtWidget *list) {
    int shares = lt_input_share_count(),
        listed = (int)fmin(self->actions.count, (int)COUNT_OF(self->actions.items));
    LtWidget *grid = lt_menu_add_grid(list, 2 + (shares ? shares : 1));
    lt_node_set_name(&grid->node, "Controls");
    lt_menu_add_text(grid, "%s", "");
    for (int share = shares > 0; share <= shares; share++) {
        lt_node_set_name(lt_node(lt_menu_add_text(grid, "Keyboard")),
                         share ? lt_format("Keys %d", share) : "Keyboard");
    }
    lt_menu_add_text(grid, "Pad");
    for (int i = 0; listed > 0 ? i < listed : lt_input_action(i) != NULL; i++) {
        const char *action = listed > 0 ? self->actions.items[i] : lt_input_action(i);
        if (!action || (listed <= 0 &&
                        (text_same_name(action, "accept") || text_same_name(action, "cancel")))) {
            continue;
        }
        lt_menu_add_text(grid, "%s", title_of_name(action))->widget.align = LT_FIT_LEFT;
        bool is_shared = is_in_a_share(action);
        for (int share = is_shared; share < is_shared + (shares ? shares : 1); share++) {
            is_shared || !share ? add_binding(grid, action, LT_DEVICE_KEYBOARD, share)
                                : (void)lt_menu_add_text(grid, "%s", "");
        }
        add_binding(grid, action, LT_DEVICE_PAD, 0);
    }
    lt_menu_add_button(list, "Reset the controls", NULL);
}

static void add_rows(const LtOptionsMenu *self, LtWidget *list) {
    for (int i = 0; volume_at(self, i); i++) {
        LtSlider *slider = lt_menu_add_slider(list, title_of_name(volume_at(self, i)), 1, NULL);
        lt_node_set_name(lt_node(slider), lt_format("Volume %d", i));
    }
    LtChoice *language = lt_menu_add_choice(list, "Language", NULL);
    for (int i = 0; lt_language_at(i) && i < (int)COUNT_OF(language->options.items); i++) {
        language->options.items[language->options.count++] = lt_language_name(lt_language_at(i));
    }
    lt_node(language)->visible = language->options.count > 1;
    lt_menu_add_check_box(list, "Full screen", false, NULL);
    LtChoice *size = lt_menu_add_choice(list, "Window size", NULL);
    for (int i = 0; i < (int)COUNT_OF(window_scales); i++) {
        size->options.items[size->options.count++] =
            lt_intern("%d x %d", (int)window_size_at(i).x, (int)window_size_at(i).y);
    }
    lt_menu_add_check_box(list, "Vsync", true, NULL);
    add_controls(self, list);
}

static void *row_named(const LtOptionsMenu *self, const char *name) {
    const LtNode *list = lt_ref_get(self->made_[LIST]);
    return list ? lt_node_find(list, name) : NULL;
}

#define ROW(self, name, Kind) lt_node_as(row_named(self, name), Kind)

// Gives whether the player has just changed it.
static bool take_change(LtOptionsMenu *self, const void *row) {
    self->has_changes_ |= button_was_pressed(row);
    return button_was_pressed(row);
}

static void follow_volumes(LtOptionsMenu *self) {
    for (int i = 0; volume_at(self, i); i++) {
        LtSlider *slider = ROW(self, lt_format("Volume %d", i), LtSlider);
        if (take_change(self, slider)) {
            lt_user_volume_set(volume_at(self, i), slider->value);
            lt_user_volume_set(strcmp(volume_at(self, i), "effects") == 0 ? "menu" : NULL,
                               slider->value);
        } else if (slider) {
            slider->value = lt_user_volume_get(volume_at(self, i));
        }
    }
}

static void follow_window(LtOptionsMenu *self) {
    LtCheckBox *full = ROW(self, "Full screen", LtCheckBox),
               *vsync = ROW(self, "Vsync", LtCheckBox);
    LtChoice *size = ROW(self, "Window size", LtChoice);
    if (!full || !vsync || !size) {
        return;
    }
    if (take_change(self, full)) {
        lt_window_set_full_screen(full->checked);
    }
    if (take_change(self, vsync)) {
        lt_window_set_vsync(vsync->checked);
    }
    if (take_change(self, size)) {
        lt_window_set_size(window_size_at(size->selected % (int)COUNT_OF(window_scales)));
    }
    full->checked = lt_window_full_screen();
    vsync->checked = lt_window_vsync();
    for (size->selected = (int)COUNT_OF(window_scales) - 1;
         size->selected && window_size_at(size->selected).x > lt_window_size().x;
         size->selected--) {
    }
    size->button.disabled = full->checked;
    lt_node(size)->visible = lt_node(vsync)->visible = lt_window_is_own();
}

static void follow_language(LtOptionsMenu *self) {
    LtChoice *language = ROW(self, "Language", LtChoice);
    if (take_change(self, language)) {
        lt_language_set(lt_language_at(language->selected));
    }
    for (int i = 0; language && lt_language_at(i); i++) {
        language->selected = lt_language_at(i) == lt_language() ? i : language->selected;
    }
    for (int share = 1; share <= lt_input_share_count(); share++) {
        LtText *heading = ROW(self, lt_format("Controls/Keys %d", share), LtText);
        if (heading) {
            snprintf(memset(heading->text, 0, sizeof heading->text), sizeof heading->text,
                     lt_translate("Keys %d"), share);
        }
    }
}

static void follow_options(LtOptionsMenu *self) {
    follow_volumes(self);
    follow_window(self);
    follow_language(self);
    if (take_change(self, ROW(self, "Reset the controls", LtButton))) {
        lt_input_reset_bindings();
    }
    LT_EACH_CHILD (row_named(self, "Controls"), node) { // These act after the menu has.
        const LtKeyBinding *binding = lt_node_as(node, LtKeyBinding);
        self->has_changes_ |= binding && binding->waiting > 0;
    }
}

static void keep_options(LtOptionsMenu *self) {
    if (self->has_changes_) {
        self->has_changes_ = false;
        lt_options_save();
    }
}

static void options_menu_setup(LtOptionsMenu *self) {
    for (size_t i = 0; i < COUNT_OF(self->made_); i++) {
        lt_node_destroy(lt_ref_get(self->made_[i]));
    }
    LtText *title = lt_menu_add_text(self, "Options");
    title->widget.style.text_size = roundf(widget_style(&self->menu.panel.widget).text_size * 1.5f);
    LtWidget *list = &lt_menu_add_scroll_box(self)->widget;
    lt_node_set_name(&list->node, "List");
    add_rows(self, list);
    for (LtNode *own = NULL; (own = lt_node_first_child(lt_node(self))) != lt_node(title);) {
        lt_node_reparent(own, lt_node(self));
    }
    LtButton *back = lt_menu_add_button(self, "Back", NULL);
    back->back = true;
    self->made_[TITLE] = lt_node_ref(lt_node(title));
    self->made_[LIST] = lt_node_ref(&list->node);
    self->made_[BACK] = lt_node_ref(lt_node(back));
    follow_options(self);
}

// The window may be closed while the menu is open.
static void options_menu_update(LtOptionsMenu *self, float dt) {
    (void)dt;
    follow_options(self);
    if (!widget_is_shown(&self->menu.panel.widget) || world->input.window & WINDOW_CLOSING) {
        keep_options(self);
    }
}

static void options_menu_validate(const LtOptionsMenu *self) {
    for (int i = 0; i < self->actions.count; i++) {
        action_validate(lt_node(self), "actions", self->actions.items[i]);
    }
}

LT_NODE_TYPE(LtOptionsMenu, LtMenu,
    .list = "options_menus",
    .help = "A whole menu of volumes, the window, the language and the controls.",
    .defaults = {.menu.backdrop = {0, 0, 0, 170}},
    .exports = {
        LT_LIST_FIELD(LtOptionsMenu, volumes, .help = "Groups. Left out: master, music and effects."),
        LT_LIST_FIELD(LtOptionsMenu, actions, .help = "To rebind. Left out: all but the menus' own."),
    },
    .setup = options_menu_setup,
    .update = options_menu_update,
    .destroy = keep_options,
    .validate = options_menu_validate);

static void open_options(LtButton *button) {
    LtMenu *options = lt_node_as(lt_node_spawn(NULL, "LtOptionsMenu"), LtMenu);
    const LtMenu *from = menu_of(&button->widget);
    options->temporary = true;
    options->panel.widget.style = (from ? &from->panel.widget : &button->widget)->style;
}

LtButton *lt_menu_add_options(void *parent) {
    return lt_menu_add_button(parent, "Options", open_options);
}
