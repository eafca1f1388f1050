// The engine's menu in this game's look. It takes the built-in kind's name.
#pragma once

#include <lathe.h>

typedef struct {
    LtMenu menu;
    const char *heading;
} Menu;

// Spawns a menu in the middle of the screen. With a heading, it also dims the scene behind it.
Menu *menu_open(const char *heading);

void menu_add_figure(Menu *menu, const char *label, const char *format, ...) LT_PRINTF(3);
void menu_add_exit(Menu *menu);
