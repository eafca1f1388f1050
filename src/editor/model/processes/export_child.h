// A `lathe export` that runs beside the editor.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ExportChild ExportChild;

typedef struct {
    void (*progress)(void *user, double fraction, const char *what);
    // `size` is such as "1.7 MB", or NULL if it failed. `messages` are its other lines.
    void (*ended)(void *user, const char *size, const char *messages);
    void *user;
} ExportListener;

// The child frees itself after `ended`. NULL, with an error, if it cannot start.
ExportChild *export_child_start(const char *folder, const char *target, const char *out, bool zips,
                                ExportListener listener, GError **error);

// Ends it and its compilers, and frees it. The listener hears no more.
void export_child_cancel(ExportChild *child);
