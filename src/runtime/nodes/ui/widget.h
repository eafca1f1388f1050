// What the widget kinds share.
#pragma once

#include "runtime/base/transform.h"

#include <lathe.h>

// Every widget is in this group, so a game that has none pays nothing for them.
#define WIDGET_GROUP "lt_widgets"

// Widgets read input after the game's own scripts, so that a key which closes a menu cannot also
// open it again.
enum { WIDGET_ORDER = 1000 };

// widget.c
LtWidget *widget_parent(const LtWidget *widget);      // NULL if its parent is no widget.
LtStyle widget_style(const LtWidget *widget);         // With nothing left zero that has a default.
LtRect widget_area(const LtWidget *widget);           // In its own coordinates.
LtVec2 widget_pointer(const LtWidget *widget);        // The same.
bool widget_is_under_pointer(const LtWidget *widget); // And not scrolled out of sight there.
bool widget_is_shown(const LtWidget *widget);
LtTextDraw style_text(const LtStyle *style);

// Draws a nine-slice picture, or without one a plain box with round corners.
void widget_draw_box(LtRect area, const char *texture, LtColor color, const LtStyle *style);

typedef struct {
    LtVec2 padding;
    float gap;
} Spacing;

Spacing widget_spacing(const LtWidget *widget, const LtStyle *style);

LtMenu *menu_of(const LtWidget *widget); // The nearest above it, or NULL.
LtMenu *menu_after(const LtMenu *after); // The first for NULL.
#define EACH_MENU(menu) for (LtMenu *menu = menu_after(NULL); menu; menu = menu_after(menu))

// widget_layout.c
void widgets_lay_out(void);

static inline float scroll_bar_room(const LtStyle *style) {
    return roundf(style->text_size * 0.7f);
}

// displays.c: what a Bar or a Picture asks for. Zero for any other widget.
LtVec2 display_size(const LtWidget *widget, const LtStyle *style);

// shown_text.c: a node's own characters, translated and with its hints filled in. Good until the
// next call.
const char *shown_text(const char *chars, size_t size, bool untranslated, bool markup);

// For `validate` hooks. Each warns of an action that the project lacks.
void action_validate(const LtNode *node, const char *field, const char *action);
void markup_validate(const LtNode *node, const char *text);
