#include "document/save.h"

#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A file's new text, complete on disk beside it.
typedef struct {
    char *target; // From malloc: the file itself, past any links.
    char *spare;  // NULL once it has taken the target's place.
} Staged;

static bool refuse(const Rewrite *file, const char *message, Problems *problems) {
    problems_error(problems, (Place){.file = text_intern(file->path)}, "%s", message);
    return false;
}

static bool refuse_for_errno(const Rewrite *file, Problems *problems) {
    int code = errno;
    const char *advice = code == ENOSPC || code == EDQUOT || code == EFBIG ? "make room for it"
                         : code == ENOENT                                  ? "put it back"
                                          : "check it and its folder's permissions";
    return refuse(file, lt_intern("the file cannot be saved (%s); %s", g_strerror(code), advice),
                  problems);
}

static bool check_unchanged(const Rewrite *file, Problems *problems) {
    char *bytes = NULL;
    size_t size = 0;
    g_file_get_contents(file->path, &bytes, &size, NULL);
    g_autoptr(GBytes) now = g_bytes_new_take(bytes, size);
    return (file->before ? bytes && g_bytes_equal(now, file->before) : !bytes) ||
           refuse(file,
                  "the file has been changed by something else, and that change would be lost; "
                  "take it back first, or make a new edit",
                  problems);
}

static bool write_all(int descriptor, GBytes *text) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += MAX(written, 0);
    }
    return true;
}

// Only root may give a file away; anyone may keep a group that they are in.
static bool copy_ownership(int descriptor, const struct stat *info) {
    return fchown(descriptor, info->st_uid, info->st_gid) == 0 ||
           fchown(descriptor, -1, info->st_gid) == 0;
}

static bool find_target(const Rewrite *file, Staged *staged, struct stat *info,
                        Problems *problems) {
    if (!file->before) {
        g_autofree char *folder = g_path_get_dirname(file->path);
        staged->target = strdup(file->path);
        return (staged->target && g_mkdir_with_parents(folder, 0777) == 0) ||
               refuse_for_errno(file, problems);
    }
    staged->target = realpath(file->path, NULL);
    if (!staged->target || stat(staged->target, info) != 0) {
        return refuse_for_errno(file, problems);
    }
    return (S_ISREG(info->st_mode) && info->st_mode & 0222 && access(staged->target, W_OK) == 0) ||
           refuse(file, "the file is read-only; make it writable", problems);
}

static bool stage(const Rewrite *file, Staged *staged, Problems *problems) {
    struct stat info = {0};
    if (!find_target(file, staged, &info, problems)) {
        return false;
    }
    if (!file->after) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(staged->target);
    g_autofree char *spare = g_build_filename(folder, ".lathe-save-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(spare, O_WRONLY | O_CLOEXEC, file->before ? 0600 : 0666);
    if (descriptor < 0) {
        return refuse_for_errno(file, problems);
    }
    staged->spare = g_steal_pointer(&spare);
    if (file->before) {
        copy_ownership(descriptor, &info);
    }
    bool ok = (write_all(descriptor, file->after) &&
               (!file->before || fchmod(descriptor, info.st_mode & 07777) == 0) &&
               fsync(descriptor) == 0) ||
              refuse_for_errno(file, problems);
    return (close(descriptor) == 0 || refuse_for_errno(file, problems)) && ok;
}

static bool put_in_place(const Rewrite *file, Staged *staged, Problems *problems) {
    if (!check_unchanged(file, problems)) {
        return false;
    }
    if ((file->after ? rename(staged->spare, staged->target) : unlink(staged->target)) != 0) {
        return refuse_for_errno(file, problems);
    }
    g_clear_pointer(&staged->spare, g_free);
    return true;
}

bool save_files(const Rewrite *files, uint32_t count, Problems *problems) {
    g_autofree Staged *staged = g_new0(Staged, count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = stage(&files[i], &staged[i], problems) && check_unchanged(&files[i], problems);
    }
    uint32_t placed = 0;
    while (ok && placed < count) {
        ok = put_in_place(&files[placed], &staged[placed], problems);
        placed += ok;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (staged[i].spare) {
            unlink(staged[i].spare);
        }
        g_free(staged[i].spare);
        free(staged[i].target);
    }
    for (uint32_t i = 0; !ok && i < placed; i++) {
        if (!save_files(&(Rewrite){files[i].path, files[i].after, files[i].before}, 1, problems)) {
            refuse(&files[i],
                   "the file has its part of the edit, and could not be put back; check it",
                   problems);
        }
    }
    return ok;
}
