// Notices when a file that the game has read is saved again. It looks at a few in each frame, which
// works for any path, link or file system.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FilePoll FilePoll;

FilePoll *file_poll_new(void);
void file_poll_free(FilePoll *watch);

// True now and then: it is time to add what the game has read since, and to look.
bool file_poll_is_due(FilePoll *watch);

// `path` is interned, and `stamp` is the file_stamp that it was read with. Adding it again is free.
void file_poll_add(FilePoll *watch, const char *path, guint64 stamp);

// Adds the paths that have changed, and that their writers seem to have finished. One that
// `is_ready` turns down is offered again at the next look.
void file_poll_look(FilePoll *watch, bool (*is_ready)(const char *path), GPtrArray *saved);
