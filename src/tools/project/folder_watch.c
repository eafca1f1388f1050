#include "tools/project/folder_watch.h"

#include <errno.h>
#include <gio/gio.h>
#include <lathe.h>
#include <sys/inotify.h>

struct FolderWatch {
    FolderListener *listener;
    void *user;
    GHashTable *monitors; // By folder.
};

// GIO does not tell when the system refuses a watch; it just stays silent.
// Closing an instance waits for the kernel, so one is kept for all trials.
static int try_watch(const char *path) {
    static GMutex lock;
    static int instance = -1;
    g_mutex_lock(&lock);
    instance = instance < 0 ? inotify_init1(IN_CLOEXEC | IN_NONBLOCK) : instance;
    int watch = instance < 0 ? -1 : inotify_add_watch(instance, path, IN_DELETE_SELF);
    int error = watch < 0 ? errno : 0;
    if (watch >= 0) {
        inotify_rm_watch(instance, watch);
    }
    g_mutex_unlock(&lock);
    return error;
}

static void on_change(FolderWatch *watch, GFile *file, GFile *other, GFileMonitorEvent event) {
    const char *path = g_file_peek_path(file);
    if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_CHANGED) {
        watch->listener(watch->user, path, FILE_BEING_WRITTEN);
    } else if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT ||
               event == G_FILE_MONITOR_EVENT_MOVED_IN) {
        watch->listener(watch->user, path, FILE_SAVED);
    } else if (event == G_FILE_MONITOR_EVENT_RENAMED || event == G_FILE_MONITOR_EVENT_DELETED ||
               event == G_FILE_MONITOR_EVENT_MOVED_OUT) {
        g_hash_table_remove(watch->monitors, path); // It may come back.
        if (event == G_FILE_MONITOR_EVENT_RENAMED && other) {
            watch->listener(watch->user, g_file_peek_path(other), FILE_SAVED);
        }
        watch->listener(watch->user, path, FILE_GONE);
    }
}

static void drop_monitor(void *monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

FolderWatch *folder_watch_new(FolderListener *listener, void *user) {
    FolderWatch *watch = g_new(FolderWatch, 1);
    *watch = (FolderWatch){listener, user,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor)};
    return watch;
}

void folder_watch_free(FolderWatch *watch) {
    g_hash_table_unref(watch->monitors);
    g_free(watch);
}

WatchResult folder_watch_add(FolderWatch *watch, const char *folder) {
    static int has_warned;
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    if (g_hash_table_contains(watch->monitors, g_file_peek_path(file)) ||
        !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return WATCH_UNCHANGED;
    }
    int error = try_watch(folder);
    bool is_full = error == ENOSPC || error == EMFILE;
    if (is_full && !g_atomic_int_exchange(&has_warned, true)) {
        lt_log(LT_LOG_WARNING,
               "the system will watch no more folders, so saves in %s may be noticed late or "
               "never; raise fs.inotify.max_user_%s with sysctl",
               folder, error == ENOSPC ? "watches" : "instances");
    }
    GFileMonitor *monitor =
        is_full ? NULL : g_file_monitor_directory(file, G_FILE_MONITOR_WATCH_MOVES, NULL, NULL);
    if (!monitor) {
        return WATCH_REFUSED;
    }
    g_file_monitor_set_rate_limit(monitor, 0);
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_change), watch);
    g_hash_table_insert(watch->monitors, g_file_get_path(file), monitor);
    return WATCH_ADDED;
}
