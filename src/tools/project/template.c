#include "tools/project/template.h"

#include "tools/project/build/clangd.h"
#include "tools/project/files.h"
#include "tools/syntax/json_writer.h"

#include <errno.h>
#include <string.h>

static char *template_folder(const char *name) {
    g_autofree char *relative = g_build_filename("share/lathe/templates", name, NULL);
    return files_installed(relative);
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
    g_ptr_array_sort(names, files_compare);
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

static const char ignored[] = "# Build products, exports, and clangd's index\n"
                              ".lathe/\ncompile_commands.json\n/dist/\n.cache/\n";

static const char working_on_it[] =
    "## Working on it\n\n"
    "This game is made with the Lathe engine. In this folder:\n\n"
    "| Command | Does |\n| --- | --- |\n"
    "| `lathe run` | plays; saving a script or a scene changes the running game |\n"
    "| `lathe edit` | opens the editor |\n"
    "| `lathe test` | runs the files in `tests/` |\n"
    "| `lathe check` | validates the scenes |\n"
    "| `lathe catalog` | lists every kind of node, with its fields |\n"
    "| `lathe export -o dist/linux` | builds the game for players; add `--target web` for browsers "
    "|\n\n"
    "`lathe.toml` holds the settings, and any C libraries under `[build]`. clangd reads\n"
    "`compile_flags.txt`; if it cannot find a header, run `lathe build` once.\n";

// The project is named after its folder.
static char *project_name(const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    return g_path_get_basename(whole);
}

static char *rename_project(const char *settings, const char *folder) {
    g_autofree char *name = project_name(folder);
    g_autoptr(GString) line = g_string_new("name = ");
    json_add_string(line, g_strdelimit(name, "\x7f", ' ')); // Then it is a TOML string too.
    g_string_append_printf(
        line, "\nid = \"%08x%08x\" # Keeps its saves apart on the web. Never change it.",
        g_random_int(), g_random_int());
    g_autoptr(GRegex) old = g_regex_new("^name = .*$", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(old, settings, -1, 0, line->str, 0, NULL);
}

// The template's README gets the project's name for a title, loses the pictures that lie outside
// it, and gains the commands before its first section.
static char *adapt_readme(const char *readme, const char *folder) {
    g_autofree char *name = project_name(folder), *valid = g_utf8_make_valid(name, -1);
    GString *out = g_string_new("# ");
    for (const char *at = g_strdelimit(valid, "\n\r", ' '); *at; at++) {
        g_string_append_printf(out, "%s%c", strchr("\\`*_[]<>#&~$|", *at) ? "\\" : "", *at);
    }
    g_autoptr(GRegex) pictures =
        g_regex_new("^!\\[.*\\]\\(\\.\\./.*\n\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *body =
        g_regex_replace_literal(pictures, readme + strcspn(readme, "\n"), -1, 0, "", 0, NULL);
    const char *section = strstr(body, "\n## ");
    section = section ? section : body + strlen(body);
    g_string_append_printf(out, "%.*s\n%s%s", (int)(section - body), body, working_on_it, section);
    return g_string_free(out, FALSE);
}

static bool copy_file(const char *from, const char *relative, const char *folder, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(from, &bytes, &size, error)) {
        return false;
    }
    g_autofree char *renamed = strcmp(relative, "lathe.toml") == 0  ? rename_project(bytes, folder)
                               : strcmp(relative, "README.md") == 0 ? adapt_readme(bytes, folder)
                                                                    : NULL;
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
    g_autoptr(GPtrArray) files = files_under(source);
    g_autoptr(GError) error = NULL;
    g_autofree char *flags = clangd_flags();
    bool ok = write_file(folder, ".gitignore", ignored, -1, &error) &&
              write_file(folder, "compile_flags.txt", flags, -1, &error);
    for (guint i = 0; ok && i < files->len; i++) {
        const char *relative = (char *)files->pdata[i] + strlen(source) + 1;
        ok = strcmp(relative, "compile_commands.json") == 0 ||
             g_str_has_prefix(relative, "dist/") ||
             copy_file(files->pdata[i], relative, folder, &error);
    }
    if (!ok) {
        problems_error(problems, (Place){0}, "%s; choose another place", error->message);
    }
    return ok;
}
