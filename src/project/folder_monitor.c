#include "project/folder_monitor.h"

#include <errno.h>
#include <lathe.h>
#include <sys/inotify.h>
#include <unistd.h>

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

GFileMonitor *folder_monitor_new(const char *path, GFileMonitorFlags flags) {
    static int has_warned;
    int error = try_watch(path);
    if (error == ENOSPC || error == EMFILE) {
        if (!g_atomic_int_exchange(&has_warned, true)) {
            lt_log(LT_LOG_WARNING,
                   "the system will watch no more folders, so saves in %s may be noticed late or "
                   "never; raise "
                   "fs.inotify.max_user_%s with sysctl",
                   path, error == ENOSPC ? "watches" : "instances");
        }
        return NULL;
    }
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    return g_file_monitor_directory(folder, flags, NULL, NULL);
}
