// The dialogs about a project's files. `widget` is any in the window, and paths are absolute.
#pragma once

#include "editor/ui/editor_state.h"

void file_dialogs_import(EditorState *editor, GtkWidget *widget,
                         const char *folder); // As editor_import.
void file_dialogs_new_folder(EditorState *editor, GtkWidget *widget, const char *parent);
void file_dialogs_new_shader(EditorState *editor, GtkWidget *widget);
// Asks for its new path from the project's folder, which starts as `to`; or with NULL, for its new
// name.
void file_dialogs_move(EditorState *editor, GtkWidget *widget, const char *path, const char *to);

// These take a picture's path from the project's folder.
void sheet_dialog_show(EditorState *editor, GtkWidget *widget,
                       const char *picture); // sheet_dialog.c
// tileset_dialog.c: makes a tileset, and a new map of it or else adds it to the one that is being
// painted.
void tileset_dialog_show(EditorState *editor, GtkWidget *widget, const char *picture,
                         bool makes_map);
