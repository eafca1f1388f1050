#include "tools/live/reload/file_poll.h"

#include "tools/project/unsaved.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { PERIOD = 40000, MOST_PER_LOOK = 256 };

// A missing or empty file is most often one in the middle of being saved.
enum { LOOKS_WHILE_WHOLE = 1, LOOKS_WHILE_EMPTY = 12, LOOKS_WHILE_OPEN = 100 };

typedef struct {
    const char *path;
    guint64 handled, seen;
    int looks; // For which it has been as `seen`.
    bool is_finished;
} File;

struct FilePoll {
    VEC(File) files;
    GHashTable *paths;
    uint32_t next;
    int looks_held; // For which finished files have waited for unfinished ones.
    gint64 due;
};

FilePoll *file_poll_new(void) {
    FilePoll *watch = g_new0(FilePoll, 1);
    watch->paths = g_hash_table_new(NULL, NULL);
    return watch;
}

void file_poll_free(FilePoll *watch) {
    if (watch) {
        vec_free(watch->files);
        g_hash_table_unref(watch->paths);
        g_free(watch);
    }
}

bool file_poll_is_due(FilePoll *watch) {
    gint64 now = g_get_monotonic_time();
    bool is_due = now >= watch->due;
    watch->due = is_due ? now + PERIOD : watch->due;
    return is_due;
}

void file_poll_add(FilePoll *watch, const char *path, guint64 stamp) {
    if (g_hash_table_add(watch->paths, (char *)path)) {
        vec_push(watch->files, (File){path, stamp, stamp, 0, false});
    }
}

// These refuse a lease unless their server has granted one, whoever has the file open.
static bool is_on_a_network(int file) {
    struct statfs system = {0};
    fstatfs(file, &system);
    uint32_t type = (uint32_t)system.f_type;
    return type == NFS_SUPER_MAGIC || type == CIFS_SUPER_MAGIC || type == SMB2_SUPER_MAGIC;
}

// The kernel refuses a lease on a file that anyone has open for writing.
static int looks_needed(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return LOOKS_WHILE_EMPTY;
    }
    fcntl(file, F_SETSIG, SIGWINCH); // In place of SIGIO, which would end the game.
    bool is_open =
        !is_on_a_network(file) && fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    bool is_empty = lseek(file, 0, SEEK_END) == 0;
    close(file);
    return is_open ? LOOKS_WHILE_OPEN : is_empty ? LOOKS_WHILE_EMPTY : LOOKS_WHILE_WHOLE;
}

static void look_at(File *file) {
    guint64 stamp = unsaved_stamp(file->path);
    file->looks = stamp == file->seen && stamp != file->handled ? file->looks + 1 : 0;
    file->seen = stamp;
    // A shader is tuned by eye, and needs no other file, so it does not wait for any saved with it.
    int head_start = stamp != file->handled && g_str_has_suffix(file->path, ".glsl");
    int looks = file->looks + head_start;
    file->is_finished = looks && looks >= looks_needed(file->path);
}

// Taking one file reads others, so those that are saved together are given together.
void file_poll_look(FilePoll *watch, bool (*is_ready)(const char *path), GPtrArray *saved) {
    uint32_t count = watch->files.count, changed = 0, finished = 0;
    for (uint32_t i = 0; i < count; i++) {
        File *file = &watch->files.items[i];
        if ((i + count - watch->next) % count < MOST_PER_LOOK || file->seen != file->handled) {
            look_at(file);
            changed += file->seen != file->handled;
            finished += file->is_finished;
        }
    }
    watch->next = count ? (watch->next + MOST_PER_LOOK) % count : 0;
    if (finished && finished < changed && ++watch->looks_held < LOOKS_WHILE_OPEN) {
        return;
    }
    watch->looks_held = 0;
    VEC_EACH (watch->files, file) {
        if (file->is_finished && is_ready(file->path)) {
            *file = (File){file->path, file->seen, file->seen, 0, false};
            g_ptr_array_add(saved, (char *)file->path);
        }
    }
}
