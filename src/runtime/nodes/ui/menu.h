// Menus, as the rest of the engine works them.
#pragma once

#include "runtime/nodes/ui/button.h"

// At the end of a step: lays widgets out, and opens and closes menus.
void menus_update(void);

void menu_move_focus(LtMenu *menu, LtVec2 way);
void menu_cancel(LtMenu *menu); // Presses its `back` button.

// Adds a button of any kind, named by its text.
void *menu_add_button(void *parent, const char *kind, const char *text);
