// Copies of unsaved work. Each holds its file's path from the project's folder, a NUL and the text.
// The sheet that owns one holds a lock on it, which ends with the process.
#include "editor/model/sheet_parts.h"

#include "project/files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char folder_name[] = "recovery";

typedef struct {
    const char *copy, *path; // Interned.
    GBytes *text;
} Orphan;

typedef VEC(Orphan) Orphans;

void sheet_drop_copy(Sheet *sheet) {
    if (sheet->copy_path) {
        g_unlink(sheet->copy_path);
        close(sheet->copy_lock);
        g_clear_pointer(&sheet->copy_path, g_free);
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
void sheet_keep_copy(Sheet *sheet) {
    GBytes *text = sheet_finished_text(sheet);
    if (sheet->is_scratch || g_bytes_equal(text, sheet->saved)) {
        sheet_drop_copy(sheet);
        return;
    }
    g_autofree char *folder = files_private(sheet->project->folder, folder_name);
    g_autofree char *spare =
        g_strdup_printf("%s/%020" G_GINT64_FORMAT "-XXXXXX", folder, g_get_real_time());
    g_mkdir_with_parents(folder, 0777);
    int descriptor = g_mkstemp_full(spare, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return;
    }
    g_autofree char *whole = g_strconcat(spare, ".copy", NULL);
    const char *path = project_relative(sheet->project, sheet->path);
    if (flock(descriptor, LOCK_EX) == 0 && write_all(descriptor, path, strlen(path) + 1) &&
        write_all(descriptor, g_bytes_get_data(text, NULL), g_bytes_get_size(text)) &&
        g_rename(spare, whole) == 0) {
        sheet_drop_copy(sheet);
        sheet->copy_path = g_steal_pointer(&whole);
        sheet->copy_lock = descriptor;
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

static int newest_first(const void *a, const void *b) {
    return strcmp(((const Orphan *)b)->copy, ((const Orphan *)a)->copy);
}

static Orphans find_orphans(const Project *project) {
    g_autofree char *folder = files_private(project->folder, folder_name);
    g_autofree char *top = g_canonicalize_filename(project->folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    Orphans orphans = {0};
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *copy = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) all = g_str_has_suffix(name, ".copy") && is_unowned(copy)
                                    ? files_read(copy, FILES_ANY_SIZE)
                                    : NULL;
        size_t size = 0;
        const char *bytes = all ? g_bytes_get_data(all, &size) : NULL;
        if (bytes && memchr(bytes, '\0', size)) {
            g_autofree char *path = g_canonicalize_filename(bytes, top);
            size_t start = strlen(bytes) + 1;
            vec_push(orphans, (Orphan){text_intern(copy), text_intern(path),
                                       g_bytes_new(bytes + start, size - start)});
        }
    }
    vec_sort(orphans, newest_first);
    return orphans;
}

static void free_orphans(Orphans *orphans) {
    VEC_EACH (*orphans, orphan) {
        g_bytes_unref(orphan->text);
    }
    vec_free(*orphans);
}

GStrv sheet_list_recoveries(const Project *project) {
    Orphans orphans = find_orphans(project);
    GPtrArray *paths = g_ptr_array_new();
    VEC_EACH (orphans, orphan) {
        g_autoptr(GBytes) disk = files_read(orphan->path, FILES_ANY_SIZE);
        if (disk && g_bytes_equal(disk, orphan->text)) {
            g_unlink(orphan->copy);
        } else if (!g_ptr_array_find_with_equal_func(paths, orphan->path, g_str_equal, NULL)) {
            g_ptr_array_add(paths, g_strdup(orphan->path));
        }
    }
    free_orphans(&orphans);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, false);
}

bool sheet_recover(Sheet *sheet, Problems *problems) {
    Orphans orphans = find_orphans(sheet->project);
    const Orphan *newest = NULL;
    VEC_EACH (orphans, orphan) {
        newest = !newest && orphan->path == sheet->path ? orphan : newest;
    }
    sheet_begin(sheet, "Recover");
    bool ok = newest
                  ? sheet_replace_text(sheet, newest->text, problems)
                  : sheet_refuse(sheet, NO_NODE, problems,
                                 "there is no unsaved work for this file; go on with it as it is");
    sheet_end(sheet, ok);
    if (ok && newest && (sheet->copy_path || !sheet_is_dirty(sheet))) {
        g_unlink(newest->copy);
    }
    free_orphans(&orphans);
    return ok;
}

void sheet_discard_recovery(const Project *project, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    Orphans orphans = find_orphans(project);
    VEC_EACH (orphans, orphan) {
        if (g_str_equal(orphan->path, whole)) {
            g_unlink(orphan->copy);
        }
    }
    free_orphans(&orphans);
}
