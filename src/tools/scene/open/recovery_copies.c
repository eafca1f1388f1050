// A copy of unsaved work holds its file's path from the project's folder, its basis and its text,
// parted by NULs.
#include "tools/scene/open/recovery_copies.h"

#include "tools/project/files.h"
#include "tools/scene/store/save.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static char *folder_for(const Project *project, WorkKind kind) {
    return files_private(project->folder, kind == WORK_IN_SCENE ? "recovery" : "unsaved-text");
}

void copies_drop(WorkCopy *copy) {
    if (copy->path) {
        g_unlink(copy->path);
        close(copy->lock);
        g_clear_pointer(&copy->path, g_free);
    }
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    for (ssize_t written = 0; size; bytes += written, size -= written) {
        written = write(descriptor, bytes, size);
        if (written <= 0) {
            return false;
        }
    }
    return true;
}

// Each is a new file, named after the time, since replacing one would wait for the disk.
void copies_keep(WorkCopy *copy, const Project *project, WorkKind kind, Work work) {
    g_autofree char *folder = folder_for(project, kind);
    g_autofree char *spare =
        g_strdup_printf("%s/%020" G_GINT64_FORMAT "-XXXXXX", folder, g_get_real_time());
    g_mkdir_with_parents(folder, 0777);
    int descriptor = g_mkstemp_full(spare, O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return;
    }
    g_autofree char *whole = g_strconcat(spare, ".copy", NULL);
    const char *path = project_relative(project, work.path);
    if (flock(descriptor, LOCK_EX) == 0 &&
        dprintf(descriptor, "%s%c%s%c", path, 0, work.basis, 0) > 0 &&
        write_all(descriptor, g_bytes_get_data(work.text, NULL), g_bytes_get_size(work.text)) &&
        g_rename(spare, whole) == 0) {
        copies_drop(copy);
        *copy = (WorkCopy){g_steal_pointer(&whole), descriptor};
    } else {
        g_unlink(spare);
        close(descriptor);
    }
}

static bool is_unowned(const char *copy) {
    int descriptor = open(copy, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool is_free = flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    close(descriptor);
    return is_free;
}

static bool read_work(const Project *project, const char *copy, Work *work) {
    g_autoptr(GBytes) all = files_read(copy, FILES_ANY_SIZE);
    size_t size = 0;
    const char *bytes = all ? g_bytes_get_data(all, &size) : NULL;
    const char *path_end = bytes ? memchr(bytes, '\0', size) : NULL;
    const char *basis_end =
        path_end ? memchr(path_end + 1, '\0', bytes + size - path_end - 1) : NULL;
    if (!basis_end) {
        return false;
    }
    g_autofree char *top = g_canonicalize_filename(project->folder, NULL);
    g_autofree char *path = g_canonicalize_filename(bytes, top);
    size_t start = basis_end + 1 - bytes;
    *work = (Work){text_intern(path), text_intern(path_end + 1),
                   g_bytes_new_from_bytes(all, start, size - start)};
    return true;
}

static int newest_first(const void *a, const void *b) {
    return strcmp(((const Orphan *)b)->copy, ((const Orphan *)a)->copy);
}

Orphans copies_find_orphans(const Project *project, WorkKind kind, const char *path) {
    g_autofree char *folder = folder_for(project, kind);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    Orphans orphans = {0};
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *copy = g_build_filename(folder, name, NULL);
        Work work = {0};
        if (!g_str_has_suffix(name, ".copy") || !is_unowned(copy) ||
            !read_work(project, copy, &work)) {
            continue;
        }
        if (path && !g_str_equal(work.path, path)) {
            g_bytes_unref(work.text);
        } else {
            vec_push(orphans, (Orphan){text_intern(copy), work});
        }
    }
    vec_sort(orphans, newest_first);
    return orphans;
}

void copies_free_orphans(Orphans *orphans) {
    VEC_EACH (*orphans, orphan) {
        g_bytes_unref(orphan->work.text);
    }
    vec_free(*orphans);
}

const char *copies_put_aside(const Project *project, const char *path, GBytes *text,
                             Problems *problems) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = project_path(project, ".lathe/overwritten");
    const char *aside = lt_intern("%s/%s", folder, name);
    for (int number = 2; g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
        aside = lt_intern("%s/%d-%s", folder, number, name);
    }
    return save_files(project->folder, &(FileWrite){aside, NULL, text}, 1, problems) ? aside : NULL;
}
