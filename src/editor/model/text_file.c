#include "editor/model/text_file.h"

#include "core/text.h"
#include "document/save.h"
#include "project/files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

enum { LARGEST_FILE = 16 << 20 };

typedef struct {
    const char *charset, *mark;
} Charset;

static const Charset utf8 = {"UTF-8", ""}, latin1 = {"ISO-8859-1", ""};
static const Charset marked[] = {
    {"UTF-8", "\xef\xbb\xbf"}, {"UTF-16LE", "\xff\xfe"}, {"UTF-16BE", "\xfe\xff"}};

struct TextFile {
    const Project *project;
    const char *path;
    GBytes *bytes; // What the disk is known to hold.
    char *text;
    Charset charset;
    const char *line_end; // Mixed ones stay in the text, and this is then "\n".
    bool is_outdated;     // Recovered text was typed over an earlier version than `bytes`.
    char *copy;           // The recovery copy, if there is one. Its editor holds a lock on it.
    int lock;
};

static bool refuse(const TextFile *file, const char *message, Problems *problems) {
    problems_error(problems, (Place){.file = file->path}, "%s", message);
    return false;
}

static Charset charset_of(const char *bytes, size_t size) {
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (g_str_has_prefix(bytes, marked[i].mark)) {
            return marked[i];
        }
    }
    if (size >= 2 && (memcmp(bytes, "<\0", 2) == 0 || memcmp(bytes, "\0<", 2) == 0)) {
        return (Charset){*bytes ? "UTF-16LE" : "UTF-16BE", ""};
    }
    bool says_latin1 = g_regex_match_simple("^<\\?xml[^>]*encoding\\s*=\\s*.ISO-8859-1[\"']", bytes,
                                            G_REGEX_RAW | G_REGEX_CASELESS, 0);
    return says_latin1 || !g_utf8_validate_len(bytes, size, NULL) ? latin1 : utf8;
}

static const char *line_end_of(const char *text) {
    size_t returns = 0, feeds = 0, pairs = 0;
    for (; *text; text++) {
        returns += *text == '\r';
        feeds += *text == '\n';
        pairs += *text == '\r' && text[1] == '\n';
    }
    return pairs && pairs == returns && pairs == feeds ? "\r\n" : returns && !feeds ? "\r" : "\n";
}

static char *replace_all(const char *text, const char *old_text, const char *new_text) {
    g_auto(GStrv) parts = g_strsplit(text, old_text, -1);
    return g_strjoinv(new_text, parts);
}

bool text_file_take_disk(TextFile *file, Problems *problems) {
    g_autoptr(GBytes) read = files_read(file->path, LARGEST_FILE);
    if (!read) {
        return refuse(file, "the file is missing, unreadable or over 16 MiB", problems);
    }
    size_t size = 0, length = 0;
    const char *bytes = g_bytes_get_data(read, &size);
    Charset charset = charset_of(bytes, size);
    size_t mark = strlen(charset.mark);
    g_autofree char *text = g_convert(bytes + mark, (gssize)(size - mark), "UTF-8", charset.charset,
                                      NULL, &length, NULL);
    if (!text || strlen(text) != length) {
        return refuse(file, "the file is not text; open it with another program", problems);
    }
    file->charset = charset;
    file->line_end = line_end_of(text);
    file->is_outdated = false;
    g_free(file->text);
    file->text = replace_all(text, file->line_end, "\n");
    g_bytes_unref(file->bytes);
    file->bytes = g_steal_pointer(&read);
    return true;
}

TextFile *text_file_open(const Project *project, const char *path, Problems *problems) {
    g_autoptr(TextFile) file = g_new(TextFile, 1);
    *file = (TextFile){project, .path = text_intern(path)};
    return text_file_take_disk(file, problems) ? g_steal_pointer(&file) : NULL;
}

void text_file_free(TextFile *file) {
    if (file) {
        text_file_remember(file, NULL);
        g_bytes_unref(file->bytes);
        g_free(file->text);
        g_free(file);
    }
}

const char *text_file_text(const TextFile *file) {
    return file->text;
}

const char *text_file_format(const TextFile *file) {
    const char *end = file->line_end;
    return lt_intern("%s · %s", file->charset.charset,
                     *end == '\n' ? "LF"
                     : end[1]     ? "CRLF"
                                  : "CR");
}

DiskState text_file_disk_state(const TextFile *file) {
    if (!g_file_test(file->path, G_FILE_TEST_EXISTS)) {
        return DISK_GONE;
    }
    g_autoptr(GBytes) now = files_read(file->path, LARGEST_FILE);
    return now && g_bytes_equal(now, file->bytes) && !file->is_outdated ? DISK_SAME : DISK_CHANGED;
}

static GBytes *encode(const TextFile *file, const char *text) {
    g_autofree char *plain = // Pasted text may have brought its own line ends.
        *file->line_end == '\n' ? g_strdup(text) : replace_all(text, "\r\n", "\n");
    g_autofree char *ended = replace_all(plain, "\n", file->line_end);
    size_t size = 0;
    g_autofree char *bytes =
        g_convert(ended, -1, file->charset.charset, "UTF-8", NULL, &size, NULL);
    return bytes ? g_string_free_to_bytes(
                       g_string_append_len(g_string_new(file->charset.mark), bytes, (gssize)size))
                 : NULL;
}

static bool write_new(const TextFile *file, const char *path, GBytes *bytes, Problems *problems) {
    g_autoptr(GError) error = NULL;
    return files_write(path, bytes, &error) || refuse(file, error->message, problems);
}

bool text_file_save(TextFile *file, const char *text, Problems *problems) {
    g_autoptr(GBytes) bytes = encode(file, text);
    DiskState state = text_file_disk_state(file);
    if (!bytes) {
        return refuse(file,
                      "the file is in ISO-8859-1, which lacks a character of the text; "
                      "remove that",
                      problems);
    }
    if (state == DISK_CHANGED) {
        return refuse(file, "the file has changed on disk; choose which version to keep", problems);
    }
    Rewrite rewrite = {file->path, state == DISK_GONE ? NULL : file->bytes, bytes};
    if (!save_files(file->project->folder, &rewrite, 1, problems)) {
        return false;
    }
    g_bytes_unref(file->bytes);
    file->bytes = g_steal_pointer(&bytes);
    file->is_outdated = false;
    g_free(file->text);
    file->text = g_strdup(text);
    text_file_remember(file, NULL);
    return true;
}

const char *text_file_set_disk_aside(TextFile *file, Problems *problems) {
    g_autoptr(GBytes) now = files_read(file->path, LARGEST_FILE);
    if (!now) {
        refuse(file, "the file is missing, unreadable or over 16 MiB", problems);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *aside =
        project_path(file->project, lt_intern(".lathe/replaced/%08x-%s", g_bytes_hash(now), name));
    if (!write_new(file, aside, now, problems)) {
        return NULL;
    }
    g_bytes_unref(file->bytes);
    file->bytes = g_steal_pointer(&now);
    file->is_outdated = false;
    return text_intern(aside);
}

// A recovery copy holds the file's path in the project, a digest of the version that was being
// edited, and the text, parted by NULs.

static char *copies_folder(const Project *project) {
    return files_private(project->folder, "unsaved-text");
}

static char *digest_of(const TextFile *file) {
    return file->is_outdated ? g_strdup("")
                             : g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes);
}

static char *write_copy(const TextFile *file, const char *text, int *lock) {
    g_autofree char *folder = copies_folder(file->project), *digest = digest_of(file);
    g_autofree char *spare = g_build_filename(folder, ".XXXXXX", NULL);
    g_autofree char *name = g_uuid_string_random(), *copy = g_build_filename(folder, name, NULL);
    g_mkdir_with_parents(folder, 0777);
    *lock = g_mkstemp_full(spare, O_WRONLY | O_CLOEXEC, 0600);
    if (*lock < 0) {
        return NULL;
    }
    flock(*lock, LOCK_EX);
    const char *path = project_relative(file->project, file->path);
    if (dprintf(*lock, "%s%c%s%c%s", path, 0, digest, 0, text) < 0 || g_rename(spare, copy) != 0) {
        g_unlink(spare);
        close(*lock);
        return NULL;
    }
    return g_steal_pointer(&copy);
}

// Where a new copy cannot be written, the last one stays.
void text_file_remember(TextFile *file, const char *text) {
    int lock = -1;
    char *copy = text ? write_copy(file, text, &lock) : NULL;
    if (text && !copy) {
        return;
    }
    if (file->copy) {
        g_unlink(file->copy);
        close(file->lock);
        g_free(file->copy);
    }
    file->copy = copy;
    file->lock = lock;
}

typedef struct {
    char *copy, *path, *contents;
    const char *digest, *text;
    int lock;
} Orphan;

static void orphan_free(Orphan *orphan) {
    if (orphan->copy && orphan->lock >= 0) {
        close(orphan->lock);
    }
    g_free(orphan->copy);
    g_free(orphan->path);
    g_free(orphan->contents);
    *orphan = (Orphan){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Orphan, orphan_free)

// Moves on to the next copy that no editor holds, and locks it.
static bool next_orphan(const Project *project, GDir *listing, Orphan *orphan) {
    g_autofree char *folder = copies_folder(project);
    g_autofree char *top = g_canonicalize_filename(project->folder, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        orphan_free(orphan);
        orphan->copy = g_build_filename(folder, name, NULL);
        orphan->lock = *name == '.' ? -1 : open(orphan->copy, O_RDONLY | O_CLOEXEC);
        size_t size = 0;
        if (orphan->lock < 0 || flock(orphan->lock, LOCK_EX | LOCK_NB) != 0 ||
            !g_file_get_contents(orphan->copy, &orphan->contents, &size, NULL)) {
            continue;
        }
        const char *end = orphan->contents + size;
        orphan->digest = strchr(orphan->contents, '\0') + 1;
        orphan->text = orphan->digest < end ? strchr(orphan->digest, '\0') + 1 : end + 1;
        if (orphan->text <= end && g_utf8_validate(orphan->text, -1, NULL)) {
            orphan->path = g_canonicalize_filename(orphan->contents, top);
            return true;
        }
    }
    return false;
}

char *text_file_recover(TextFile *file) {
    g_autofree char *folder = copies_folder(file->project), *digest = digest_of(file);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_auto(Orphan) orphan = {0};
    while (!file->copy && next_orphan(file->project, listing, &orphan)) {
        if (strcmp(orphan.path, file->path) == 0 && strcmp(orphan.text, file->text) == 0) {
            g_unlink(orphan.copy);
        } else if (strcmp(orphan.path, file->path) == 0) {
            file->copy = g_steal_pointer(&orphan.copy);
            file->lock = orphan.lock;
            file->is_outdated = strcmp(orphan.digest, digest) != 0;
            return g_strdup(orphan.text);
        }
    }
    return NULL;
}

GStrv text_file_list_recoveries(const Project *project) {
    g_autofree char *folder = copies_folder(project);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(Orphan) orphan = {0};
    while (next_orphan(project, listing, &orphan)) {
        if (g_file_test(orphan.path, G_FILE_TEST_IS_REGULAR)) {
            g_strv_builder_add(paths, orphan.path);
        }
    }
    return g_strv_builder_end(paths);
}
