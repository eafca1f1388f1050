// Putting a finished game into the output folder. A list there names what exports have written, so
// that nothing else is ever replaced.
#include "tools/export/parts.h"

#include "tools/project/files.h"
#include "tools/project/listing.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char list_name[] = ".lathe-export", group[] = "files";

static char *out_path(const Export *export, const char *name) {
    return g_build_filename(export->options->out, name, NULL);
}

// Each name has the digests of its last two versions, as an export may be cut off between them.
static GKeyFile *read_list(const Export *export) {
    g_autofree char *path = out_path(export, list_name);
    GKeyFile *list = g_key_file_new();
    g_key_file_load_from_file(list, path, G_KEY_FILE_NONE, NULL);
    return list;
}

static char *digest_of(const char *path) {
    g_autoptr(GBytes) bytes = files_map(path);
    return files_digest(bytes);
}

static bool is_of_one_build(const char *name) {
    return g_regex_match_simple("^game-([0-9a-f]{16}\\.(js|wasm|pack)|[a-z]+\\.zip)$", name, 0, 0);
}

// People edit the page, or put a script in the program's place. A changed pack is only damaged.
static bool is_ours(GKeyFile *list, const char *name, const char *path) {
    g_autofree char *known = g_key_file_get_value(list, group, name, NULL);
    g_autofree char *digest =
        g_str_has_suffix(name, ".pack") || is_of_one_build(name) ? g_strdup("") : digest_of(path);
    return known && strstr(known, digest);
}

bool export_may_deliver(const Export *export) {
    const char *out = export->options->out;
    if (g_file_test(out, G_FILE_TEST_EXISTS) && !g_file_test(out, G_FILE_TEST_IS_DIR)) {
        lt_log(LT_LOG_ERROR, "%s is a file; give a folder to export to", out);
        return false;
    }
    g_autofree char *assets = project_path(export->live->project, "assets");
    if (g_str_has_prefix(lt_format("%s/", listing_absolute(out)),
                         lt_format("%s/", listing_absolute(assets)))) {
        lt_log(LT_LOG_ERROR, "the next export would pack %s as assets; export to another folder",
               out);
        return false;
    }
    g_autoptr(GKeyFile) list = read_list(export);
    for (guint i = 0; i < export->files->len; i++) {
        const char *name = export->files->pdata[i];
        g_autofree char *path = out_path(export, name);
        GStatBuf info;
        if (g_lstat(path, &info) == 0 && (!S_ISREG(info.st_mode) || !is_ours(list, name, path))) {
            lt_log(LT_LOG_ERROR,
                   "%s is not as an export left it, and would be lost; move it, or export to "
                   "another folder",
                   path);
            return false;
        }
    }
    return true;
}

static char *draft_path(const Export *export, const char *name) {
    g_autofree char *draft = g_strconcat(list_name, "-", name, NULL);
    return out_path(export, draft);
}

static bool write_draft(const Export *export, const char *name, GKeyFile *list, goffset *total,
                        GError **error) {
    g_autofree char *from = export_path(export, name), *draft = draft_path(export, name);
    g_autofree char *path = out_path(export, name), *bytes = NULL;
    gsize size = 0;
    int mode = g_file_test(from, G_FILE_TEST_IS_EXECUTABLE) ? 0777 : 0666;
    g_autofree char *old = digest_of(path), *new = digest_of(from);
    g_autofree char *both = g_strconcat(new, " ", old, NULL);
    g_key_file_set_value(list, group, name, both);
    g_unlink(draft);
    bool ok = g_file_get_contents(from, &bytes, &size, error) &&
              g_file_set_contents_full(draft, bytes, (gssize)size, G_FILE_SET_CONTENTS_DURABLE,
                                       mode, error);
    *total += (goffset)size;
    return ok;
}

static bool fail_with_errno(const char *path, GError **error) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "cannot write %s (%s)", path,
                g_strerror(errno));
    return false;
}

static void remove_earlier_builds(const Export *export, GKeyFile *list) {
    g_auto(GStrv) names = g_key_file_get_keys(list, group, NULL, NULL);
    for (GStrv name = names; name && *name; name++) {
        g_autofree char *path = out_path(export, *name);
        if (is_of_one_build(*name) &&
            !g_ptr_array_find_with_equal_func(export->files, *name, g_str_equal, NULL)) {
            g_unlink(path);
            g_key_file_remove_key(list, group, *name, NULL);
        }
    }
}

// Every file is whole on the disk before any takes its name. The one to be opened is the last.
static bool write_all(const Export *export, goffset *size, GError **error) {
    g_autoptr(GKeyFile) list = read_list(export);
    g_autofree char *list_path = out_path(export, list_name);
    bool ok = true;
    for (guint i = 0; ok && i < export->files->len; i++) {
        const char *name = export->files->pdata[i];
        ok = write_draft(export, name, list, g_str_has_suffix(name, ".zip") ? &(goffset){0} : size,
                         error);
    }
    ok = ok && g_key_file_save_to_file(list, list_path, error);
    for (guint i = export->files->len; i-- > 0;) {
        const char *name = export->files->pdata[i];
        g_autofree char *draft = draft_path(export, name), *path = out_path(export, name);
        ok = ok && (g_rename(draft, path) == 0 || fail_with_errno(path, error));
        g_unlink(draft);
    }
    if (ok) {
        remove_earlier_builds(export, list);
    }
    return ok && g_key_file_save_to_file(list, list_path, error);
}

bool export_deliver(const Export *export) {
    const char *out = export->options->out;
    g_autoptr(GError) error = NULL;
    goffset size = 0;
    int folder = g_mkdir_with_parents(out, 0777) == 0 ? open(out, O_RDONLY | O_CLOEXEC) : -1;
    bool ok = folder >= 0 || fail_with_errno(out, &error);
    if (ok) {
        flock(folder, LOCK_EX);
        ok = export_may_deliver(export) && write_all(export, &size, &error);
        close(folder);
    }
    g_autofree char *first = out_path(export, export->files->pdata[0]),
                    *amount = g_format_size(size);
    if (error) {
        lt_log(LT_LOG_ERROR, "%s; %s, or choose another folder", error->message,
               g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_ACCES) ||
                       g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_ROFS)
                   ? "make it writable"
                   : "free some space");
    } else if (ok) {
        printf("Exported %s, %s in all.\n", first, amount);
    }
    if (ok && export->options->zip) {
        g_autofree char *zip = out_path(export, export->files->pdata[export->files->len - 1]);
        printf("Upload %s.\n", zip);
    }
    return ok;
}
