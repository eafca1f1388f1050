// The widgets that show a playtest. play_controls.c owns that, and tells them what it hears.
#pragma once

#include "editor/model/processes/playtest.h"
#include "editor/ui/editor_state.h"

G_DECLARE_FINAL_TYPE(PlayConsole, play_console, LATHE, PLAY_CONSOLE, GtkBox)
PlayConsole *play_console_new(EditorState *editor, Playtest *playtest);
void play_console_show_status(PlayConsole *self);
void play_console_say(PlayConsole *self, Said kind, const char *text);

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
