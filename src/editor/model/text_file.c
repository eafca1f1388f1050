#include "editor/model/text_file.h"

#include "core/text.h"
#include "document/save.h"
#include "editor/model/copies.h"
#include "project/files.h"

#include <glib/gstdio.h>
#include <string.h>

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
    WorkCopy copy;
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
    const char *aside = copies_put_aside(file->project, file->path, now, problems);
    if (aside) {
        g_bytes_unref(file->bytes);
        file->bytes = g_steal_pointer(&now);
        file->is_outdated = false;
    }
    return aside;
}

void text_file_remember(TextFile *file, const char *text) {
    if (!text) {
        copies_drop(&file->copy);
        return;
    }
    g_autofree char *digest = files_digest(file->bytes);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    Work work = {file->path, file->is_outdated ? "" : digest, bytes};
    copies_keep(&file->copy, file->project, WORK_IN_TEXT, work);
}

char *text_file_recover(TextFile *file) {
    g_autofree char *digest = files_digest(file->bytes);
    Orphans orphans = copies_find_orphans(file->project, WORK_IN_TEXT, file->path);
    char *text = NULL;
    for (uint32_t i = 0; !text && !file->copy.path && i < orphans.count; i++) {
        const Work *work = &orphans.items[i].work;
        size_t size = 0;
        const char *bytes = g_bytes_get_data(work->text, &size);
        text = g_utf8_make_valid(size ? bytes : "", (gssize)size);
        if (g_str_equal(text, file->text)) {
            g_clear_pointer(&text, g_free);
        } else {
            file->is_outdated = !g_str_equal(work->basis, digest);
            text_file_remember(file, text);
        }
        if (!text || file->copy.path) {
            g_unlink(orphans.items[i].copy);
        }
    }
    copies_free_orphans(&orphans);
    return text;
}

GStrv text_file_list_recoveries(const Project *project) {
    Orphans orphans = copies_find_orphans(project, WORK_IN_TEXT, NULL);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    VEC_EACH (orphans, orphan) {
        if (g_file_test(orphan->work.path, G_FILE_TEST_IS_REGULAR)) {
            g_strv_builder_add(paths, orphan->work.path);
        }
    }
    copies_free_orphans(&orphans);
    return g_strv_builder_end(paths);
}
