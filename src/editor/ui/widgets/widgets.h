// Short ways to make the widgets that the window's panels have in common.
#pragma once

#include <adwaita.h>

// Plain text at the start of its space, cut short if it must be. `style` may be NULL.
GtkWidget *plain_label(const char *text, const char *style);
GtkWidget *wrapped_label(const char *text, const char *style);

// A flat button. `action` may be NULL.
GtkWidget *icon_button(const char *icon, const char *tooltip, const char *action);

// Each takes widgets up to a NULL.
GtkWidget *row_of(int spacing, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *column_of(int spacing, ...) G_GNUC_NULL_TERMINATED;

GtkWidget *scroller_of(GtkWidget *child); // Up and down only. It takes all the room it can.
GtkWidget *search_box(const char *placeholder);
GtkWidget *styled(GtkWidget *widget, const char *style);
GtkWidget *stretched(GtkWidget *widget); // Sideways.
void list_box_clear(GtkListBox *list);

// Shows a menu at a point of `parent`, which must have a layout manager.
void menu_pop_up(GtkWidget *parent, GMenuModel *menu, double x, double y);
// Calls `handler(self, presses, x, y)` for a right click. That is as the button comes up: a menu
// that opens while it is down takes the release, and GTK then loses count of what is pressed.
void handle_right_click(GtkWidget *widget, GCallback handler, void *self);
// Calls `handler(self, value, x, y)` when files are dropped; dropped_files reads the value.
GtkDropTarget *handle_dropped_files(GtkWidget *widget, GCallback handler, void *self);
GStrv dropped_files(const GValue *value); // The paths of those that have one.
void box_clear(GtkWidget *box);
// A button with an icon or a label. `text` is the icon's tooltip, or else the label.
GtkWidget *callback_button(const char *icon, const char *text, GCallback clicked, void *self);
void menu_add(GMenu *menu, const char *label, const char *action, const char *keys);

// Handles "key-pressed" ahead of the widget and its children, with `self` as the first argument.
void capture_keys(GtkWidget *widget, GCallback on_key, void *self);

// Gives the widget a new controller, and handles one of its signals in the same way.
void handle_input(GtkWidget *widget, void *controller, const char *signal, GCallback handler,
                  void *self);
