#include "tools/project/build/extras.h"

#include "tools/project/build/toolchain.h"

#include <string.h>

static bool ask_pkg_config(const char *folder, const BuildWord *library, char *question,
                           GStrvBuilder *line, GString *output) {
    g_autoptr(GString) answer = g_string_new(NULL);
    char *name = (char *)library->text;
    int status = 0;
    int failure =
        toolchain_spawn(folder, (char *[]){"pkg-config", "--silence-errors", question, name, NULL},
                        answer, &status);
    if (!failure && !status) {
        g_auto(GStrv) words = NULL;
        g_shell_parse_argv(answer->str, NULL, &words, NULL); // It quotes as for a shell.
        for (char **word = words; word && *word; word++) {
            g_strv_builder_add_many(line, build_flag_harm(*word) ? NULL : *word, NULL);
        }
        return true;
    }
    g_string_append_printf(output, "lathe.toml:%d:%d: error: ", library->place.line,
                           library->place.column);
    if (failure) {
        g_string_append_printf(output,
                               "cannot look for the library '%s' (%s); install pkg-config\n", name,
                               g_strerror(failure));
        return false;
    }
    toolchain_spawn(folder, (char *[]){"pkg-config", "--short-errors", question, name, NULL},
                    answer, &status);
    g_string_replace(answer, ", required by 'virtual:world',", "", 0);
    g_string_append_printf(output,
                           "pkg-config cannot find the library '%s' (%.*s); install its "
                           "development package (on Debian, `apt-file search /%.*s.pc` names it), "
                           "or set PKG_CONFIG_PATH\n",
                           name, (int)strcspn(answer->str, "\n"), answer->str,
                           (int)strcspn(name, " <>="), name);
    return false;
}

// A shared library that is given by its path must not be looked for by that path when a game runs.
static void add_link_flag(GStrvBuilder *line, const char *word) {
    if (word[0] == '-' || !g_regex_match_simple("\\.so[.0-9]*$", word, 0, 0)) {
        g_strv_builder_add(line, word);
        return;
    }
    g_autofree char *folder = g_path_get_dirname(word), *name = g_path_get_basename(word);
    g_autofree char *library = g_strconcat("-l:", name, NULL);
    g_strv_builder_add_many(line, "-L", folder, library, NULL);
}

bool extras_find(Extras *extras, const BuildTable *table, const char *folder, GString *output) {
    g_autoptr(GStrvBuilder) compile = g_strv_builder_new(), link = g_strv_builder_new();
    for (int i = 0; i < table->include_folders.count; i++) {
        g_strv_builder_add_many(compile, "-I", table->include_folders.items[i].text, NULL);
    }
    for (int i = 0; i < table->link_flags.count; i++) {
        add_link_flag(link, table->link_flags.items[i].text);
    }
    bool ok = true;
    for (int i = 0; i < table->libraries.count; i++) {
        const BuildWord *library = &table->libraries.items[i];
        ok &= ask_pkg_config(folder, library, "--cflags", compile, output) &&
              ask_pkg_config(folder, library, "--libs", link, output);
    }
    for (int i = 0; i < table->flags.count; i++) {
        g_strv_builder_add(compile, table->flags.items[i].text);
    }
    extras_free(extras);
    *extras = (Extras){g_strv_builder_end(compile), g_strv_builder_end(link)};
    return ok;
}

void extras_free(Extras *extras) {
    g_strfreev(extras->compile);
    g_strfreev(extras->link);
}

// The folder that `*word` has the linker search, or NULL.
static char *searched_folder(char **word, const char *folder) {
    const char *place = !g_str_has_prefix(*word, "-L") ? NULL : (*word)[2] ? *word + 2 : word[1];
    return place ? g_canonicalize_filename(place, folder) : NULL;
}

GStrv extras_own_shared(const Extras *extras, const char *folder) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **word = extras->link; *word; word++) {
        g_autofree char *place = searched_folder(word, folder);
        for (char **name = extras->link; place && *name; name++) {
            g_autofree char *path =
                g_str_has_prefix(*name, "-l:")  ? g_strdup_printf("%s/%s", place, *name + 3)
                : g_str_has_prefix(*name, "-l") ? g_strdup_printf("%s/lib%s.so", place, *name + 2)
                                                : NULL;
            if (path && !g_str_has_suffix(path, ".a") && g_file_test(path, G_FILE_TEST_EXISTS)) {
                g_strv_builder_add(paths, path);
            }
        }
    }
    return g_strv_builder_end(paths);
}

void extras_add_linking(const Extras *extras, const char *folder, GStrvBuilder *line) {
    for (char **word = extras->link; *word; word++) {
        g_autofree char *whole = searched_folder(word, folder);
        if (whole) {
            g_strv_builder_add_many(line, "-Xlinker", "-rpath", "-Xlinker", whole, NULL);
        }
        g_strv_builder_add(line, *word);
    }
}
