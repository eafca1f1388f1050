#include "runtime/nodes/ui/menu.h"
#include "runtime/nodes/ui/own_texts.h"
#include "runtime/nodes/ui/text_editing.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/input/frame.h"

#include <stdio.h>
#include <string.h>

static void label_keys(const LtOnScreenKeyboard *self, LtNode *grid) {
    const char *keys = lt_translate(self->capitals ? ON_SCREEN_CAPITALS : ON_SCREEN_LETTERS);
    for (LtNode *node = lt_node_first_child(grid); *keys; node = lt_node_next_sibling(node)) {
        LtButton *key = node ? (LtButton *)node : menu_add_button(grid, "LtButton", "Key");
        const char *start = keys;
        text_next_char(&keys);
        memcpy(memset(key->text, 0, sizeof key->text), start, (size_t)(keys - start));
        key->widget.untranslated = true;
        key->widget.padding = roundf(widget_style(&key->widget).text_size / 4);
        key->widget.size.x = 2 * widget_style(&key->widget).text_size;
        node = lt_node(key);
    }
}

static void keyboard_setup(LtOnScreenKeyboard *self) {
    const LtTextBox *box = lt_node_as(lt_ref_get(self->box), LtTextBox);
    if (lt_node_first_child(lt_node(self)) || !box) {
        return;
    }
    self->capitals = !box->value[0];
    lt_menu_add_text(self, "%s", "")->widget.untranslated = true;
    LtWidget *grid = lt_menu_add_grid(self, 10), *row = lt_menu_add_row(self);
    lt_node_set_name(&grid->node, "Keys");
    lt_node_set_name(&row->node, "Row");
    label_keys(self, &grid->node);
    for (const char *const *name = (const char *[]){"Shift", "Space", "Delete", "Done", NULL};
         *name; name++) {
        lt_menu_add_button(row, *name, NULL)->back = !name[1];
    }
}

static bool was_pressed(const LtOnScreenKeyboard *self, const char *path) {
    return button_was_pressed(lt_node_as(lt_node_find(lt_node(self), path), LtButton));
}

static void keyboard_update(LtOnScreenKeyboard *self, float dt) {
    (void)dt;
    LtTextBox *box = lt_node_as(lt_ref_get(self->box), LtTextBox);
    LtNode *grid = lt_node_find(lt_node(self), "Keys");
    LtText *line = lt_node_as(lt_node_first_child(lt_node(self)), LtText);
    if (!box || !grid || !line || !widget_is_shown(&box->button.widget)) {
        lt_menu_close(&self->menu);
        return;
    }
    box->caret_ = box->anchor_ = -1;
    editing_mend(box);
    bool was_capitals = self->capitals;
    self->capitals ^= was_pressed(self, "Row/Shift");
    LT_EACH_CHILD (grid, node) {
        const LtButton *key = lt_node_as(node, LtButton);
        if (button_was_pressed(key)) {
            editing_type(box, key->text, strlen(key->text));
            self->capitals = false;
        }
    }
    if (was_pressed(self, "Row/Space")) {
        editing_type(box, " ", 1);
    } else if (was_pressed(self, "Row/Delete")) {
        editing_take_key(box, EDIT_LEFT + EDIT_DELETING);
    } else if (was_pressed(self, "Row/Done")) {
        button_press(&box->button);
    }
    if (self->capitals != was_capitals) {
        label_keys(self, grid);
    }
    memset(line->text, 0, sizeof line->text);
    snprintf(line->text, sizeof line->text, "%s_", box->value);
    memset(line->text, '*', box->secret ? strlen(box->value) : 0);
}

LT_NODE_TYPE(LtOnScreenKeyboard, LtMenu,
    .help = "What a text box opens for a pad or a finger.",
    .code_only = true,
    .defaults = {.menu = {.temporary = true, .backdrop = {0, 0, 0, 140}}},
    .setup = keyboard_setup,
    .update = keyboard_update);
