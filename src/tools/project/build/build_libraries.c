#include "tools/project/build/build_libraries.h"

#include "tools/project/build/toolchain.h"

#include <string.h>

static GStrv link_words(const char *folder, const Extras *extras, BuildInputs *inputs,
                        GChecksum *sum) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, "-shared", "-Wl,--no-as-needed", NULL);
    extras_add_linking(extras, folder, line);
    g_strv_builder_add(line, "-lm");
    GStrv words = g_strv_builder_end(line);
    for (char **word = words; *word; word++) {
        g_checksum_update(sum, (const guchar *)*word, (gssize)strlen(*word) + 1);
        if (**word != '-' && g_regex_match_simple("\\.[co]$", *word, 0, 0)) {
            g_checksum_update(sum, (const guchar *)build_input(inputs, *word)->digest, -1);
        }
    }
    return words;
}

// Writes the files that the linker opened, a line each, once the library is whole.
static bool link_and_list(const char *folder, GStrv compiler, GStrv words, const char *library,
                          const char *list, GString *output) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)compiler);
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add_many(builder, "-o", library, NULL);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GString) trace = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    if (!toolchain_run(folder, line, (const char *[]){"-Wl,--trace", NULL}, trace)) {
        // The errors are wanted without the trace.
        if (toolchain_run(folder, line, (const char *[]){NULL}, output)) {
            g_string_append(output, trace->str);
        }
        return false;
    }
    if (!g_file_set_contents(list, trace->str, -1, &error)) {
        g_string_append_printf(output, "error: %s; check the disk's space\n", error->message);
    }
    return !error;
}

bool build_libraries_find(BuildLibraries *libraries, const char *folder, const char *cache,
                          GStrv compiler, const Extras *extras, BuildInputs *inputs,
                          GString *output) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_auto(GStrv) words = link_words(folder, extras, inputs, sum);
    g_autoptr(GChecksum) of_words = g_checksum_copy(sum);
    g_autofree char *stem =
        g_strdup_printf("%s/libraries-%.8s", cache, g_checksum_get_string(of_words));
    g_autofree char *library = g_strconcat(stem, ".so", NULL),
                    *list = g_strconcat(stem, ".txt", NULL);
    if (!(build_inputs_peek(inputs, list) && g_file_test(library, G_FILE_TEST_EXISTS)) &&
        !link_and_list(folder, compiler, words, library, list, output)) {
        return false;
    }
    const char *listed = build_inputs_peek(inputs, list);
    g_auto(GStrv) files = g_strsplit(listed ? listed : "", "\n", -1);
    g_autoptr(GPtrArray) archives = g_ptr_array_new_with_free_func(g_free);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, folder);
        if (!g_str_has_suffix(path, ".a") ||
            g_ptr_array_find_with_equal_func(archives, path, g_str_equal, NULL)) {
            continue;
        }
        if (!externals_is_compilers(path)) {
            g_checksum_update(sum, (const guchar *)build_input(inputs, path)->digest, -1);
        }
        g_ptr_array_add(archives, g_steal_pointer(&path));
    }
    if (g_strcmp0(libraries->digest, g_checksum_get_string(sum)) != 0) {
        build_libraries_free(libraries);
        *libraries = (BuildLibraries){externals_new(library, archives),
                                      g_strdup(g_checksum_get_string(sum))};
    }
    return true;
}

void build_libraries_free(BuildLibraries *libraries) {
    externals_unref(libraries->externals);
    g_free(libraries->digest);
}
