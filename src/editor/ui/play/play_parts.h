// The widgets that show a playtest. play_controls.c owns that, and tells them what it hears.
#pragma once

#include "editor/model/processes/playtest.h"
#include "editor/ui/editor_state.h"

G_DECLARE_FINAL_TYPE(PlayConsole, play_console, LATHE, PLAY_CONSOLE, GtkBox)
PlayConsole *play_console_new(EditorState *editor, Playtest *playtest);
void play_console_show_status(PlayConsole *self);
void play_console_say(PlayConsole *self, Said kind, const char *text);
void play_console_print(PlayConsole *self, const char *text, int64_t step);

G_DECLARE_FINAL_TYPE(PlayTimeline, play_timeline, LATHE, PLAY_TIMELINE, GtkBox)
PlayTimeline *play_timeline_new(EditorState *editor, Playtest *playtest);
void play_timeline_show_status(PlayTimeline *self);

G_DECLARE_FINAL_TYPE(PlayStack, play_stack, LATHE, PLAY_STACK, GtkBox)
PlayStack *play_stack_new(EditorState *editor, Gdb *gdb);
void play_stack_show_status(PlayStack *self);

// value_menu.c. The menus work within the widget on which they have been installed.
void value_menus_install(GtkWidget *widget, Playtest *playtest);
void value_menu_add(GtkWidget *widget, const char *expression, int parts); // Of a vector, or 1.
GMenu *node_menu_new(const char *expression);

G_DECLARE_FINAL_TYPE(PlayValues, play_values, LATHE, PLAY_VALUES, GtkBox)
PlayValues *play_values_new(Playtest *playtest);
void play_values_show(PlayValues *self, const Syntax *node);
void play_values_show_note(PlayValues *self, const char *note); // In place of a node.

G_DECLARE_FINAL_TYPE(PlayTree, play_tree, LATHE, PLAY_TREE, AdwBin)
PlayTree *play_tree_new(Playtest *playtest, PlayValues *values);
void play_tree_show_status(PlayTree *self);
void play_tree_show_nodes(PlayTree *self, const Syntax *nodes);
void play_tree_show_values(PlayTree *self, const GameReply *values);

// play_keep.c: puts changes into their scene, asking which if there are several. It takes them.
void play_keep(EditorState *editor, GtkWidget *widget, LiveChanges *changes);
