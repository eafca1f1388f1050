// The scripts' objects stay in the project between exports. Beside each lies a stamp: a digest of
// its command, and of every file that the compiler read for it.
#include "tools/export/parts.h"

#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <glib/gstdio.h>

static void add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

// False if it is missing, or has changed since then.
static bool add_file(GChecksum *sum, const char *path, gint64 unchanged_since) {
    g_autoptr(GBytes) bytes = files_read(path, FILES_ANY_SIZE);
    g_autofree char *digest = files_digest(bytes);
    add_text(sum, digest);
    GStatBuf info;
    return bytes && g_stat(path, &info) == 0 &&
           info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000 <= unchanged_since;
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
    g_autofree char *folder = g_canonicalize_filename(export->live->project->folder, NULL);
    g_autoptr(GString) file = g_string_new(NULL);
    bool ok = true;
    for (const char *at = strchr(rule, ':') ? strchr(rule, ':') + 1 : "";
         ok && toolchain_next_dependency(&at, file);) {
        g_autofree char *path = g_canonicalize_filename(file->str, folder);
        ok = add_file(sum, path, unchanged_since);
    }
    return ok && add_file(sum, job->kept, G_MAXINT64) ? g_strdup(g_checksum_get_string(sum)) : NULL;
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
