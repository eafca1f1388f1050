// Making menus from code.
#include "runtime/base/text.h"
#include "runtime/nodes/ui/menu.h"

#include <stdio.h>
#include <string.h>

static void *add(void *parent, const char *kind) {
    return lt_node_spawn(parent ? lt_node(parent) : NULL, kind);
}

LtMenu *lt_menu_open(void) {
    LtMenu *menu = add(NULL, "LtMenu");
    if (menu) {
        menu->temporary = true;
    }
    return menu;
}

LtWidget *lt_menu_add_row(void *parent) {
    LtWidget *row = add(parent, "LtWidget");
    if (row) {
        row->flow = LT_FLOW_ROW;
    }
    return row;
}

LtWidget *lt_menu_add_grid(void *parent, int columns) {
    LtWidget *grid = add(parent, "LtWidget");
    if (grid) {
        grid->flow = LT_FLOW_GRID;
        grid->columns = columns;
    }
    return grid;
}

LtScrollBox *lt_menu_add_scroll_box(void *parent) {
    return add(parent, "LtScrollBox");
}

LtText *lt_menu_add_text(void *parent, const char *format, ...) {
    LtText *text = add(parent, "LtText");
    if (text) {
        char whole[sizeof text->text + 4];
        va_list args;
        va_start(args, format);
        vsnprintf(whole, sizeof whole, format, args);
        va_end(args);
        memcpy(text->text, whole, text_fit(whole, sizeof text->text - 1));
    }
    return text;
}

void *menu_add_button(void *parent, const char *kind, const char *text) {
    LtButton *button = add(parent, kind);
    if (button) {
        text = text ? text : "";
        memcpy(button->text, text, text_fit(text, sizeof button->text - 1));
        lt_node_set_name(lt_node(button), text);
    }
    return button;
}

static void *add_button(void *parent, const char *kind, const char *text,
                        void (*action)(LtButton *button)) {
    LtButton *button = menu_add_button(parent, kind, text);
    if (button) {
        button->action = action;
    }
    return button;
}

LtButton *lt_menu_add_button(void *parent, const char *text, void (*action)(LtButton *button)) {
    return add_button(parent, "LtButton", text, action);
}

LtSlider *lt_menu_add_slider(void *parent, const char *text, float value,
                             void (*action)(LtButton *button)) {
    LtSlider *slider = add_button(parent, "LtSlider", text, action);
    if (slider) {
        slider->value = value;
    }
    return slider;
}

LtCheckBox *lt_menu_add_check_box(void *parent, const char *text, bool checked,
                                  void (*action)(LtButton *button)) {
    LtCheckBox *box = add_button(parent, "LtCheckBox", text, action);
    if (box) {
        box->checked = checked;
    }
    return box;
}

LtChoice *lt_menu_add_choice(void *parent, const char *text, void (*action)(LtButton *button)) {
    return add_button(parent, "LtChoice", text, action);
}

LtTextBox *lt_menu_add_text_box(void *parent, const char *text, void (*action)(LtButton *button)) {
    return add_button(parent, "LtTextBox", text, action);
}
