// The line being typed, and the lines typed before it.
#pragma once

#include "runtime/platform/platform.h"

#include <glib.h>

typedef struct {
    GString *text; // Valid UTF-8.
    size_t cursor; // In bytes, between characters.
    char *history_path;
    GPtrArray *history;
    guint recalled; // Its length, when none is.
    char *draft;    // What was being typed before Up.
} LineEditor;

void line_editor_open(LineEditor *editor, const char *history_path);
void line_editor_close(LineEditor *editor);

// Line breaks become spaces.
void line_editor_insert(LineEditor *editor, const char *text);

// Replaces the text from `start` to the cursor.
void line_editor_replace(LineEditor *editor, size_t start, const char *text);

// Moves, deletes or recalls, if that is what the key does.
void line_editor_press(LineEditor *editor, const UiEvent *key);

// Empties the line into the history, and gives it for the caller to free.
char *line_editor_accept(LineEditor *editor);
