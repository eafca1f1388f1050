// What every part of an export uses: its folder, its progress, and whether to go on.
#include "tools/export/parts.h"

#include "runtime/base/log.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int stopped_by;

void export_cancel(int signal) {
    stopped_by = signal;
}

void export_raise_if_cancelled(void) {
    if (stopped_by) {
        raise(stopped_by);
    }
}

bool export_is_cancelled(void) {
    return stopped_by != 0;
}

void export_step(Export *export, const char *format, ...) {
    static GMutex lock;
    g_autofree char *what = NULL;
    WITH_ARGS(format, what = g_strdup_vprintf(format, args));
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    log_line(LT_LOG_INFO, "[%d/%d] %s", ++export->done, export->total, what);
}

char *export_path(const Export *export, const char *name) {
    return g_build_filename(export->stage, name, NULL);
}

bool export_write(const Export *export, const char *name, const char *bytes, gssize size) {
    g_autofree char *path = export_path(export, name);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0666, &error)) {
        lt_log(LT_LOG_ERROR, "%s; free some space, or set TMPDIR", error->message);
    }
    return !error;
}
