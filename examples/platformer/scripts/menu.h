// A panel with a heading, some figures and a list of choices. It works while the scene is paused.
#pragma once

#include "level.h"

typedef struct {
    const char *label;
    const char *scene;    // Optional: choosing it goes there.
    void (*action)(void); // Optional: choosing it calls this.
} MenuItem;

typedef struct {
    const char *label;
    char value[24];
} MenuFigure;

typedef struct {
    LtNode node;
    const char *heading; // With one, the menu also dims the scene behind it.
    LT_LIST(MenuFigure, 4) figures;
    LT_LIST(MenuItem, MAX_LEVELS + 1) items;
    int selected;
    float delay;          // Seconds until it shows and listens.
    void (*cancel)(void); // Optional: the `pause` action calls this.
} Menu;

// Spawns a menu in the middle of the screen. `heading` may be NULL.
Menu *menu_open(const char *heading);

// Both ignore what the menu has no room for.
void menu_add(Menu *menu, MenuItem item);
void menu_add_figure(Menu *menu, const char *label, const char *format, ...) LT_PRINTF(3);
