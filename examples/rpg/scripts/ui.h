// The look that the HUD, the menus and the battle share. Drawing is on the screen.
#pragma once

#include <lathe.h>

#define UI_INK LT_RGB(0x2b2233)
#define UI_CREAM LT_RGB(0xfff4dc)
#define UI_GOLD LT_RGB(0xffd05a)
#define UI_RED LT_RGB(0xf0706a)
#define UI_GREEN LT_RGB(0x86cd6a)

// Opens a menu in the game's style. The heading is optional.
LtMenu *ui_menu(const char *heading);

LtTextDraw ui_text(LtVec2 position, float size, LtColor color, LtAlign align);
void ui_panel(LtRect rect);
void ui_tag(LtVec2 bottom_center, LtColor color, const char *text); // One line on a panel.
void ui_health(LtRect rect, float hp, int most);

// Where the point that many metres over a node is on the screen. False if it is behind the camera.
bool ui_above(const LtNode *node, float metres, LtVec2 *on_screen);
