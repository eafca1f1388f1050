#include "tools/scene/store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <lathe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { JOURNAL_FORMAT = 1 };

// The list's name is its state, so that one rename changes that.
static char *list_path(const char *folder, bool is_committed) {
    return g_build_filename(folder, is_committed ? ".lathe-save-due" : ".lathe-save-plan", NULL);
}

static bool has_list(const char *folder, bool is_committed) {
    g_autofree char *path = list_path(folder, is_committed);
    return access(path, F_OK) == 0;
}

static void flush_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static void flush_folders(const Journal *journal) {
    VEC_EACH (journal->moves, move) {
        flush_folder_of(move->target);
    }
}

static bool set_committed(Journal *journal, bool is_committed) {
    g_autofree char *from = list_path(journal->folder, !is_committed);
    g_autofree char *to = list_path(journal->folder, is_committed);
    flush_folders(journal);
    if (rename(from, to) != 0) {
        return false;
    }
    flush_folder_of(to);
    journal->is_committed = is_committed;
    return true;
}

static char *digest_of(GBytes *text) {
    return text ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text) : g_strdup("");
}

static void add_move(Journal *journal, const char *target, const char *before, bool removes) {
    g_autofree char *folder = g_path_get_dirname(target);
    char *spare =
        g_strdup_printf("%s/.lathe-save-%08x-%u", folder, journal->id, journal->moves.count);
    vec_push(journal->moves, (Move){g_strdup(target), spare, g_strdup(before), removes});
}

void journal_add(Journal *journal, const char *target, GBytes *before, bool removes) {
    g_autofree char *digest = digest_of(before);
    add_move(journal, target, digest, removes);
}

bool journal_fill(int descriptor, GBytes *text) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += MAX(written, 0);
    }
    return fsync(descriptor) == 0;
}

// Paths start from the project's folder, which may have been moved or copied by the next start.
static GBytes *spell(const Journal *journal) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[save]\nformat=%d\nid=%u\n", JOURNAL_FORMAT, journal->id);
    g_autofree char *inside = g_strconcat(journal->folder, "/", NULL);
    for (uint32_t i = 0; i < journal->moves.count; i++) {
        const Move *move = &journal->moves.items[i];
        size_t start = g_str_has_prefix(move->target, inside) ? strlen(inside) : 0;
        g_autofree char *path = g_uri_escape_string(move->target + start, "/", false);
        g_string_append_printf(text, "[%u]\npath=%s\nbefore=%s\nremoves=%d\n", i, path,
                               move->before, move->removes);
    }
    return g_string_free_to_bytes(text);
}

bool journal_write(Journal *journal) {
    g_autofree char *path = list_path(journal->folder, false);
    g_autoptr(GBytes) text = spell(journal);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    journal->is_written = true;
    bool ok = journal_fill(descriptor, text);
    return close(descriptor) == 0 && ok;
}

// One move needs no promise.
bool journal_commit(Journal *journal) {
    return journal->moves.count < 2 || set_committed(journal, true);
}

bool journal_make_move(const Move *move) {
    return (move->removes ? rename(move->target, move->spare)
                          : rename(move->spare, move->target)) == 0;
}

static void forget_moves(Journal *journal) {
    VEC_EACH (journal->moves, move) {
        g_free(move->target);
        g_free(move->spare);
        g_free(move->before);
    }
    vec_free(journal->moves);
    *journal = (Journal){.folder = journal->folder, .lock = journal->lock, .id = g_random_int()};
}

// Whatever cannot be removed now stays listed for the next time.
static bool clear_away(Journal *journal) {
    bool ok = !journal->is_committed || set_committed(journal, false);
    VEC_EACH (journal->moves, move) {
        ok = ok && (access(move->spare, F_OK) != 0 || unlink(move->spare) == 0);
    }
    g_autofree char *path = list_path(journal->folder, false);
    return ok && (!journal->is_written || unlink(path) == 0);
}

// A plan may have been cut short anywhere, but then it has no spares yet. False for a later format,
// and for a committed list that is damaged.
static bool read_list(Journal *journal) {
    g_autofree char *path = list_path(journal->folder, journal->is_committed);
    g_autoptr(GKeyFile) list = g_key_file_new();
    bool is_whole = g_key_file_load_from_file(list, path, G_KEY_FILE_NONE, NULL);
    int format = g_key_file_get_integer(list, "save", "format", NULL);
    journal->id = (uint32_t)g_key_file_get_uint64(list, "save", "id", NULL);
    for (;;) {
        g_autofree char *group = g_strdup_printf("%u", journal->moves.count);
        g_autofree char *spelt = g_key_file_get_value(list, group, "path", NULL);
        g_autofree char *before = g_key_file_get_value(list, group, "before", NULL);
        g_autofree char *relative = spelt ? g_uri_unescape_string(spelt, NULL) : NULL;
        if (!relative || !before) {
            break;
        }
        g_autofree char *target = g_canonicalize_filename(relative, journal->folder);
        add_move(journal, target, before, g_key_file_get_integer(list, group, "removes", NULL));
    }
    return journal->is_committed ? is_whole && format == JOURNAL_FORMAT : format <= JOURNAL_FORMAT;
}

static bool finish_move(const Journal *journal, const Move *move) {
    if ((access(move->spare, F_OK) == 0) == move->removes) {
        return true;
    }
    char *bytes = NULL;
    size_t size = 0;
    g_autoptr(GBytes) now = g_file_get_contents(move->target, &bytes, &size, NULL)
                                ? g_bytes_new_take(bytes, size)
                                : NULL;
    g_autofree char *digest = digest_of(now);
    if (g_str_equal(digest, move->before)) {
        lt_log(LT_LOG_INFO, "finishing a save of %s that was cut short", move->target);
        return journal_make_move(move);
    }
    if (move->removes) {
        return true;
    }
    g_autofree char *aside = g_strdup_printf("%s.unsaved-%08x", move->target, journal->id);
    lt_log(LT_LOG_WARNING,
           "a save of %s was cut short, and the file has changed since, so it stays as it is; "
           "take what you need from %s, and delete that",
           move->target, aside);
    return rename(move->spare, aside) == 0;
}

static bool finish(Journal *journal, bool is_committed) {
    if (!has_list(journal->folder, is_committed)) {
        return true;
    }
    g_autofree char *path = list_path(journal->folder, is_committed);
    journal->is_written = true;
    journal->is_committed = is_committed;
    bool is_read = read_list(journal), ok = is_read;
    VEC_EACH (journal->moves, move) {
        ok = ok && (!is_committed || finish_move(journal, move));
    }
    ok = ok && clear_away(journal);
    if (!is_read) {
        lt_log(LT_LOG_WARNING,
               "%s lists a save that was cut short, in a form that this Lathe cannot read; update "
               "Lathe, or check the files that it names and delete it",
               path);
    } else if (!ok) {
        lt_log(LT_LOG_WARNING,
               "the save that %s lists was cut short, and cannot be finished (%s); make the "
               "project writable, and open it again",
               path, g_strerror(errno));
    }
    forget_moves(journal);
    return ok;
}

bool journal_open(Journal *journal, const char *project_folder) {
    char *real = realpath(project_folder, NULL);
    *journal = (Journal){.folder = g_canonicalize_filename(real ? real : project_folder, NULL),
                         .lock = open(project_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                         .id = g_random_int()};
    free(real);
    while (journal->lock >= 0 && flock(journal->lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    return finish(journal, false) && finish(journal, true);
}

void journal_close(Journal *journal) {
    if (!journal->is_committed) {
        flush_folders(journal);
    }
    clear_away(journal);
    forget_moves(journal);
    if (journal->lock >= 0) {
        flock(journal->lock, LOCK_UN); // A child that is being started may share it.
        close(journal->lock);
    }
    g_free(journal->folder);
}

void journal_recover(const char *project_folder) {
    if (has_list(project_folder, false) || has_list(project_folder, true)) {
        Journal journal;
        journal_open(&journal, project_folder);
        journal_close(&journal);
    }
}
