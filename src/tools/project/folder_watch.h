// Hears from the system when files in some folders change. It calls back on the main context that
// was the thread's own when each folder was added.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FILE_BEING_WRITTEN, // Or just made. FILE_SAVED follows.
    FILE_SAVED,
    FILE_GONE,
} FileEvent;

typedef struct FolderWatch FolderWatch;
typedef void FolderListener(void *user, const char *path, FileEvent event);

FolderWatch *folder_watch_new(FolderListener *listener, void *user);
void folder_watch_free(FolderWatch *watch);

// One folder, without those in it. It is dropped when it goes. A refusal is logged, once.
typedef enum { WATCH_ADDED, WATCH_UNCHANGED, WATCH_REFUSED } WatchResult;
WatchResult folder_watch_add(FolderWatch *watch, const char *folder);
