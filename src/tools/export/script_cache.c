// The scripts' objects stay in the project between exports. Beside each lies a stamp: a digest of
// its command, and of every file that the compiler read for it.
#include "tools/export/parts.h"

#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <glib/gstdio.h>

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

// The compiler's rule for make, with a space in a path written "\ ".
static GStrv files_of_rule(const char *rule) {
    g_autoptr(GRegex) word = g_regex_new("(?:\\\\[^\\n]|[^\\s\\\\])+", G_REGEX_RAW, 0, NULL),
                      escape = g_regex_new("\\\\([ #])|\\$(\\$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, rule, 0, &match); g_match_info_next(match, NULL);) { // Not the first.
        g_autofree char *written = g_match_info_fetch(match, 0),
                        *path = g_regex_replace(escape, written, -1, 0, "\\1\\2", 0, NULL);
        g_strv_builder_add(files, path);
    }
    return g_strv_builder_end(files);
}

// NULL if a file is missing, or has changed since `unchanged_since`.
static char *stamp_of(const Export *export, const ExportJob *job, gint64 unchanged_since) {
    g_autofree char *rule_path = g_strconcat(job->kept, ".d", NULL), *rule = NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    if (!g_file_get_contents(rule_path, &rule, NULL, NULL)) {
        return NULL;
    }
    add_text(sum, export->surroundings);
    for (GStrv word = job->line; *word; word++) {
        add_text(sum, *word);
    }
    g_autofree char *folder = g_canonicalize_filename(export->live->project->folder, NULL),
                    *with_object = g_strconcat(rule, " .", NULL);
    g_auto(GStrv) files = files_of_rule(with_object);
    for (GStrv file = files; *file; file++) {
        g_autofree char *path =
            file[1] ? g_canonicalize_filename(*file, folder) : g_strdup(job->kept);
        g_autoptr(GBytes) bytes = files_read(path, FILES_ANY_SIZE);
        GStatBuf info;
        if (!bytes || g_stat(path, &info) != 0 ||
            (file[1] && info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000 >
                            unchanged_since)) {
            return NULL;
        }
        g_autofree char *digest = files_digest(bytes);
        add_text(sum, digest);
    }
    return g_strdup(g_checksum_get_string(sum));
}

bool script_cache_has(const Export *export, const ExportJob *job) {
    g_autofree char *path = g_strconcat(job->kept, ".stamp", NULL), *kept = NULL,
                    *stamp = stamp_of(export, job, G_MAXINT64);
    return stamp && g_file_get_contents(path, &kept, NULL, NULL) && g_str_equal(kept, stamp);
}

void script_cache_keep(const Export *export, const ExportJob *job, gint64 began) {
    g_autofree char *path = g_strconcat(job->kept, ".stamp", NULL),
                    *stamp = stamp_of(export, job, began);
    g_file_set_contents(path, stamp ? stamp : "", -1, NULL);
}

// A new header may hide an old one, so the names of all count.
const char *script_cache_surroundings(const Export *export, const char *compiler) {
    g_autoptr(GString) text = g_string_new(g_getenv("EMCC_CFLAGS"));
    g_autofree char *folder = project_path(export->live->project, "scripts"),
                    *whole = g_canonicalize_filename(folder, NULL);
    g_autoptr(GPtrArray) files = files_under(whole);
    g_autoptr(GString) version = g_string_new(NULL);
    toolchain_run(NULL, (char *[]){(char *)compiler, "--version", NULL}, (const char *[]){NULL},
                  version);
    g_string_append(text, strstr(version->str, "emcc (") ?: version->str);
    for (guint i = 0; i < files->len; i++) {
        g_string_append(text, g_str_has_suffix(files->pdata[i], ".c") ? "" : files->pdata[i]);
    }
    return text_intern(text->str);
}
