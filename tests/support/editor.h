// Drives the real editor with xdotool.
#pragma once

#include "support/process.h"

const char *editor_new_project(const char *template); // Gives its folder.

// Each start has fresh settings, and waits for a title that holds `title`. `folder` may be NULL.
void editor_start(const char *folder, const char *title);
void editor_focus(void);
void editor_quit(void);     // By Ctrl+Q, with nothing unsaved.
void editor_wait_end(void); // Checks that it ends well, and that GTK has not complained.
void editor_kill(void);     // As kill -9.

#define editor_keys(...) xdotool("key", __VA_ARGS__)
#define editor_type(text) xdotool("type", "--", text)

// Waits for a widget to show. `path` is names from the outside in, such as "points > GtkEntry". A
// name is a widget's type, or its own name, text, tooltip or description, and may hold a `*`.
typedef struct {
    int x, y, width, height;
} ScreenBox;

ScreenBox editor_find(const char *path);

// At that many pixels from the widget's middle.
void editor_point_at(const char *path, int x, int y);
void editor_click(const char *path, int x, int y);

#define VIEWPORT "GtkGLArea"

// The title is "FILE - PROJECT - Lathe", after "• " while the file in front has unsaved changes.
void editor_wait_for_title(const char *part);
void editor_wait_for_dirty(bool is_dirty);
void editor_save(void); // Waits for changes, and then until they are saved.
void editor_wait_for_file(const char *path, const char *part, int occurrences);

// For the scripts to be built and shown: until Add Node could offer the project's own types.
void editor_wait_for_build(void);
