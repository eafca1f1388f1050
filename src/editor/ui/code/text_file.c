#include "editor/ui/code/text_file.h"

#include "tools/project/files.h"
#include "tools/scene/open/recovery_copies.h"
#include "tools/scene/store/save.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>
#include <string.h>

enum { LARGEST_FILE = 16 << 20 };

static const char mark[] = "\xef\xbb\xbf";

struct TextFile {
    const Project *project;
    const char *path;
    GBytes *bytes; // What the disk is known to hold.
    char *text;
    const char *charset;
    bool has_mark;        // A UTF-8 byte order mark, which the loader leaves in the text.
    const char *line_end; // Mixed ones stay in the text, and this is then "\n".
    bool is_outdated;     // Recovered text was typed over an earlier version than `bytes`.
    WorkCopy copy;
};

static bool refuse(const TextFile *file, const char *message, Problems *problems) {
    problems_error(problems, (Place){.file = file->path}, "%s", message);
    return false;
}

static char *replace_all(const char *text, const char *old_text, const char *new_text) {
    g_auto(GStrv) parts = g_strsplit(text, old_text, -1);
    return g_strjoinv(new_text, parts);
}

static void keep_result(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *kept) {
    *(GAsyncResult **)kept = g_object_ref(result);
}

// NULL if the bytes are not text in that encoding. The loader is given one at a time, as it would
// choose among several by the file's start alone.
static char *load(GBytes *bytes, const char *charset, const char **line_end) {
    static const char *const ends[] = {[GTK_SOURCE_NEWLINE_TYPE_LF] = "\n",
                                       [GTK_SOURCE_NEWLINE_TYPE_CR] = "\r",
                                       [GTK_SOURCE_NEWLINE_TYPE_CR_LF] = "\r\n"};
    g_autoptr(GtkSourceBuffer) buffer =
        g_object_new(GTK_SOURCE_TYPE_BUFFER, "implicit-trailing-newline", FALSE, NULL);
    g_autoptr(GtkSourceFile) source = gtk_source_file_new();
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GtkSourceFileLoader) loader =
        gtk_source_file_loader_new_from_stream(buffer, source, stream);
    gtk_source_file_loader_set_candidate_encodings(
        loader, &(GSList){(void *)gtk_source_encoding_get_from_charset(charset), NULL});
    g_autoptr(GMainContext) context = g_main_context_new(); // So that no widget runs meanwhile.
    g_autoptr(GAsyncResult) result = NULL;
    g_main_context_push_thread_default(context);
    gtk_source_file_loader_load_async(loader, G_PRIORITY_DEFAULT, NULL, NULL, NULL, NULL,
                                      keep_result, &result);
    while (!result) {
        g_main_context_iteration(context, TRUE);
    }
    g_main_context_pop_thread_default(context);
    char *text = NULL;
    if (gtk_source_file_loader_load_finish(loader, result, NULL)) {
        g_object_get(buffer, "text", &text, NULL);
        *line_end = ends[gtk_source_file_get_newline_type(source)];
    }
    return text;
}

bool text_file_take_disk(TextFile *file, Problems *problems) {
    g_autoptr(GBytes) read = files_read(file->path, LARGEST_FILE);
    if (!read) {
        return refuse(file, "the file is missing, unreadable or over 16 MiB", problems);
    }
    static const char *const charsets[] = {"UTF-8", "ISO-8859-1", "UTF-16"};
    bool says_latin1 =
        g_regex_match_simple("^<\\?xml[^>]*encoding\\s*=\\s*.ISO-8859-1[\"']",
                             g_bytes_get_data(read, NULL), G_REGEX_RAW | G_REGEX_CASELESS, 0);
    g_autofree char *text = NULL;
    size_t i = says_latin1;
    while (i < COUNT_OF(charsets) && !(text = load(read, charsets[i], &file->line_end))) {
        i++;
    }
    if (!text) {
        return refuse(file, "the file is not text; open it with another program", problems);
    }
    file->charset = charsets[i];
    file->has_mark = g_str_has_prefix(text, mark);
    file->is_outdated = false;
    const char *body = text + (file->has_mark ? strlen(mark) : 0);
    g_free(file->text);
    file->text = replace_all(body, file->line_end, "\n");
    g_autofree char *again = replace_all(file->text, "\n", file->line_end);
    if (!g_str_equal(again, body)) {
        g_free(file->text);
        file->text = g_strdup(body);
        file->line_end = "\n";
    }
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
    return lt_intern("%s · %s", file->charset, *end == '\n' ? "LF" : end[1] ? "CRLF" : "CR");
}

DiskState text_file_disk_state(const TextFile *file) {
    if (!g_file_test(file->path, G_FILE_TEST_EXISTS)) {
        return DISK_GONE;
    }
    g_autoptr(GBytes) now = files_read(file->path, LARGEST_FILE);
    return now && g_bytes_equal(now, file->bytes) && !file->is_outdated ? DISK_SAME : DISK_CHANGED;
}

// GtkSourceView 5.6's saver would rewrite mixed line ends, and writes stray bytes for U+2029.
static GBytes *encode(const TextFile *file, const char *text) {
    g_autofree char *plain = // Pasted text may have brought its own line ends.
        *file->line_end == '\n' ? g_strdup(text) : replace_all(text, "\r\n", "\n");
    g_autofree char *ended = replace_all(plain, "\n", file->line_end);
    size_t size = 0;
    g_autofree char *bytes = g_convert(ended, -1, file->charset, "UTF-8", NULL, &size, NULL);
    return bytes ? g_string_free_to_bytes(g_string_append_len(
                       g_string_new(file->has_mark ? mark : ""), bytes, (gssize)size))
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
    FileWrite rewrite = {file->path, state == DISK_GONE ? NULL : file->bytes, bytes};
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
