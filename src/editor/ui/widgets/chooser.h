// A button with a searchable list of names.
#pragma once

#include "editor/ui/editor_state.h"

// Its menu is filled as it opens: `list` adds names, and `chosen` gets one.
GtkWidget *chooser_new(void (*list)(void *user, GPtrArray *names),
                       void (*chosen)(void *user, const char *name), void *user);
GtkWidget *chooser_with_thumbnails(GtkWidget *button, EditorState *editor); // For assets' paths.

void chooser_list_assets(const Project *project, LtAsset kind,
                         GPtrArray *names); // No kind is maps.
void chooser_list_scenes(EditorState *editor, GPtrArray *names);
