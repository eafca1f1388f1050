// Notices when a file that the game has read is saved again. It looks at a few in each frame, which
// works for any path, link or file system.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FileWatch FileWatch;

FileWatch *file_watch_new(void);
void file_watch_free(FileWatch *watch);

// True now and then: it is time to add what the game has read since, and to look.
bool file_watch_is_due(FileWatch *watch);

// `path` is interned, and `stamp` is the file_stamp that it was read with. Adding it again is free.
void file_watch_add(FileWatch *watch, const char *path, guint64 stamp);

// Adds the paths that have changed, and that their writers seem to have finished. One that
// `is_ready` turns down is offered again at the next look.
void file_watch_look(FileWatch *watch, bool (*is_ready)(const char *path), GPtrArray *saved);
