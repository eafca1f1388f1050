#include "editor/model/disk_watch.h"

#include "project/files.h"
#include "project/folder_monitor.h"

#include <gio/gio.h>

enum { GATHER_MILLISECONDS = 120 };

struct DiskWatch {
    const Project *project;
    DiskNews *news;
    void *user;
    GHashTable *monitors; // By folder.
    GHashTable *changed;
    guint timer;
};

static void watch_folder(DiskWatch *watch, const char *top, bool is_new);

static void tell(void *user) {
    DiskWatch *watch = user;
    g_autoptr(GHashTable) changed = watch->changed;
    watch->changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watch->timer = 0;
    watch->news(watch->user, changed);
}

static void on_event(DiskWatch *watch, GFile *file, GFile *other G_GNUC_UNUSED,
                     GFileMonitorEvent event) {
    g_autofree char *path = g_file_get_path(file), *name = g_file_get_basename(file);
    if (files_is_hidden(name) || g_str_equal(name, "compile_commands.json")) {
        return;
    }
    if (event == G_FILE_MONITOR_EVENT_DELETED) {
        g_hash_table_remove(watch->monitors, path);
    } else if (event == G_FILE_MONITOR_EVENT_CREATED && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        watch_folder(watch, path, true);
    }
    g_hash_table_add(watch->changed, g_steal_pointer(&path));
    if (!watch->timer) {
        watch->timer = g_timeout_add_once(GATHER_MILLISECONDS, tell, watch);
    }
}

static void drop_monitor(void *monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

// A new folder may have been filled before it was watched, so its files count as changed.
static void watch_folder(DiskWatch *watch, const char *top, bool is_new) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    files_list(top, NULL, folders);
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GFile) folder = g_file_new_for_path(folders->pdata[i]);
        GFileMonitor *monitor = folder_monitor_new(folders->pdata[i], G_FILE_MONITOR_NONE);
        if (monitor) {
            g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_event), watch);
            g_hash_table_insert(watch->monitors, g_file_get_path(folder), monitor);
        }
    }
    if (is_new) {
        files_list(top, files, NULL);
    }
    for (guint i = 0; i < files->len; i++) {
        g_hash_table_add(watch->changed, g_strdup(files->pdata[i]));
    }
}

DiskWatch *disk_watch_new(const Project *project, DiskNews *news, void *user) {
    DiskWatch *watch = g_new(DiskWatch, 1);
    *watch = (DiskWatch){project,
                         news,
                         user,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         0};
    watch_folder(watch, project->folder, false);
    return watch;
}

void disk_watch_free(DiskWatch *watch) {
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->monitors);
    g_hash_table_unref(watch->changed);
    g_free(watch);
}
