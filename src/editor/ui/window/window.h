// The editor's one window. It shows the start page until it is given a project.
#pragma once

#include "editor/ui/panels.h"

G_DECLARE_FINAL_TYPE(EditorWindow, editor_window, LATHE, EDITOR_WINDOW, AdwApplicationWindow)

// Takes the editor state, which may be NULL.
EditorWindow *editor_window_new(GtkApplication *application, EditorState *editor);
void editor_window_set_state(EditorWindow *self, EditorState *editor); // Once. Takes it.

// NULL after adding errors.
EditorState *editor_state_for_folder(const char *folder, Problems *problems);

// Whether the window closed in order to offer other projects.
bool editor_window_wants_start_page(void);

typedef void OpenProject(EditorWindow *window, const char *folder, Problems *problems);
GtkWidget *start_page_new(EditorWindow *window, OpenProject *open);
void start_page_remember(const Project *project); // As the most recent one.
