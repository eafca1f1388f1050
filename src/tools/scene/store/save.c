#include "tools/scene/store/save.h"

#include "runtime/base/text.h"
#include "tools/scene/store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const FileWrite *file, const char *message, Problems *problems) {
    problems_error(problems, (Place){.file = text_intern(file->path)}, "%s", message);
    return false;
}

static bool refuse_for_errno(const FileWrite *file, Problems *problems) {
    int code = errno;
    const char *advice = code == ENOSPC || code == EDQUOT || code == EFBIG ? "make room for it"
                         : code == ENOENT                                  ? "put it back"
                         : code == EROFS ? "copy the project to a place that can be written"
                                         : "check it and its folder's permissions";
    return refuse(file, lt_intern("the file cannot be saved (%s); %s", g_strerror(code), advice),
                  problems);
}

static bool check_unchanged(const FileWrite *file, Problems *problems) {
    char *bytes = NULL;
    size_t size = 0;
    g_file_get_contents(file->path, &bytes, &size, NULL);
    g_autoptr(GBytes) now = g_bytes_new_take(bytes, size);
    return (file->before ? bytes && g_bytes_equal(now, file->before) : !bytes) ||
           refuse(file,
                  "the file has been changed by something else, and that change would be lost; "
                  "make the edit again, on the file as it is now",
                  problems);
}

// Only root may give a file away; anyone may keep a group that they are in.
static bool copy_ownership(int descriptor, const struct stat *info) {
    return fchown(descriptor, info->st_uid, info->st_gid) == 0 ||
           fchown(descriptor, -1, info->st_gid) == 0;
}

static bool plan(const FileWrite *file, Journal *journal, struct stat *info, Problems *problems) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (!file->before && g_mkdir_with_parents(folder, 0777) != 0) {
        return refuse_for_errno(file, problems);
    }
    char *real = realpath(file->before ? file->path : folder, NULL);
    if (!real) {
        return refuse_for_errno(file, problems);
    }
    g_autofree char *name = file->before ? NULL : g_path_get_basename(file->path);
    g_autofree char *target = g_build_filename(real, name, NULL);
    free(real);
    journal_add(journal, target, file->before, !file->after);
    if (!file->before) {
        return true;
    }
    bool may_write = access(target, W_OK) == 0;
    if ((!may_write && errno == EROFS) || stat(target, info) != 0) {
        return refuse_for_errno(file, problems);
    }
    return (S_ISREG(info->st_mode) && info->st_mode & 0222 && may_write) ||
           refuse(file, "the file is read-only; make it writable", problems);
}

static bool write_spare(const FileWrite *file, const char *spare, const struct stat *info,
                        Problems *problems) {
    int descriptor =
        open(spare, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file->before ? 0600 : 0666);
    if (descriptor < 0) {
        return refuse_for_errno(file, problems);
    }
    if (file->before) {
        copy_ownership(descriptor, info);
    }
    bool ok = ((!file->before || fchmod(descriptor, info->st_mode & 07777) == 0) &&
               journal_fill(descriptor, file->after)) ||
              refuse_for_errno(file, problems);
    return (close(descriptor) == 0 || refuse_for_errno(file, problems)) && ok;
}

static bool prepare(Journal *journal, const FileWrite *files, uint32_t count, Problems *problems) {
    g_autofree struct stat *infos = g_new0(struct stat, count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = plan(&files[i], journal, &infos[i], problems) && check_unchanged(&files[i], problems);
    }
    // A lone file is safe without the list, and may be writable where the project's folder is not.
    ok = ok && (journal_write(journal) || count == 1 || refuse_for_errno(files, problems));
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = !files[i].after ||
             write_spare(&files[i], journal->moves.items[i].spare, &infos[i], problems);
    }
    return ok && (journal_commit(journal) || refuse_for_errno(files, problems));
}

bool save_files(const char *project_folder, const FileWrite *files, uint32_t count,
                Problems *problems) {
    if (!count) {
        return true;
    }
    Journal journal;
    bool ok =
        journal_open(&journal, project_folder) ||
        refuse(files,
               "an earlier save was cut short, and cannot be finished; `lathe check` says why",
               problems);
    ok = ok && prepare(&journal, files, count, problems);
    uint32_t placed = 0;
    while (ok && placed < count) {
        ok = check_unchanged(&files[placed], problems) &&
             (journal_make_move(&journal.moves.items[placed]) ||
              refuse_for_errno(&files[placed], problems));
        placed += ok;
    }
    journal_close(&journal);
    for (uint32_t i = 0; !ok && i < placed; i++) {
        FileWrite back = {files[i].path, files[i].after, files[i].before};
        if (!save_files(project_folder, &back, 1, problems)) {
            refuse(&files[i],
                   "the file has its part of the edit, and could not be put back; check it",
                   problems);
        }
    }
    return ok;
}
