#include "project/template.h"

#include "project/files.h"
#include "project/json.h"

#include <errno.h>
#include <string.h>

static char *template_folder(const char *name) {
    g_autofree char *relative = g_build_filename("share/lathe/templates", name, NULL);
    return files_installed(relative);
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv template_names(void) {
    g_autofree char *folder = template_folder("");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *project = g_build_filename(folder, name, "lathe.toml", NULL);
        if (g_file_test(project, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, by_name);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static bool write_file(const char *folder, const char *relative, const char *bytes, gssize size,
                       GError **error) {
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot make the folder %s: %s",
                    parent, g_strerror(errno));
        return false;
    }
    return g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

// The project is named after its folder.
static char *rename_project(const char *settings, const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    g_autoptr(GString) line = g_string_new("name = ");
    json_add_string(line, g_strdelimit(name, "\x7f", ' ')); // Then it is a TOML string too.
    g_autoptr(GRegex) old = g_regex_new("^name = .*$", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(old, settings, -1, 0, line->str, 0, NULL);
}

static bool copy_file(const char *from, const char *relative, const char *folder, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(from, &bytes, &size, error)) {
        return false;
    }
    g_autofree char *renamed =
        strcmp(relative, "lathe.toml") == 0 ? rename_project(bytes, folder) : NULL;
    return write_file(folder, relative, renamed ? renamed : bytes, renamed ? -1 : (gssize)size,
                      error);
}

bool template_copy(const char *name, const char *folder, Problems *problems) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    const char *entry = dir ? g_dir_read_name(dir) : NULL;
    entry = g_strcmp0(entry, ".git") == 0 ? g_dir_read_name(dir) : entry;
    if (entry) {
        problems_error(problems, (Place){0}, "%s is not empty; give a new or an empty folder",
                       folder);
        return false;
    }
    g_autofree char *source = template_folder(name);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    files_list(source, files, NULL);
    g_autoptr(GError) error = NULL;
    bool ok = write_file(folder, ".gitignore", ".lathe/\ncompile_commands.json\n", -1, &error);
    for (guint i = 0; ok && i < files->len; i++) {
        const char *relative = (char *)files->pdata[i] + strlen(source) + 1;
        ok = strcmp(relative, "compile_commands.json") == 0 ||
             copy_file(files->pdata[i], relative, folder, &error);
    }
    if (!ok) {
        problems_error(problems, (Place){0}, "%s; choose another place", error->message);
    }
    return ok;
}
