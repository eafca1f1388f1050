#include "project/clangd.h"

#include "project/files.h"
#include "project/json.h"

// Lathe's -f flags only shape the code, and clangd would stumble on those that are gcc's own.
static bool only_shapes_code(const char *flag) {
    return g_str_has_prefix(flag, "-f");
}

static void add_word(GString *out, const char *word) {
    json_add_string(out, word);
    g_string_append(out, ", ");
}

char *clangd_commands(const char *folder, const GPtrArray *sources, const Toolchain *toolchain,
                      const Extras *extras) {
    GString *out = g_string_new("[");
    for (guint i = 0; i < sources->len; i++) {
        g_string_append(out, i ? ",\n  {\"directory\": " : "\n  {\"directory\": ");
        json_add_string(out, folder);
        g_string_append(out, ",\n   \"file\": ");
        json_add_string(out, sources->pdata[i]);
        g_string_append(out, ",\n   \"arguments\": [");
        for (char **word = toolchain->compile; *word; word++) {
            if (!only_shapes_code(*word)) {
                add_word(out, *word);
            }
        }
        for (char **word = extras->compile; word && *word; word++) {
            add_word(out, *word);
        }
        add_word(out, "-c");
        json_add_string(out, sources->pdata[i]);
        g_string_append(out, "]}");
    }
    return g_string_free(g_string_append(out, "\n]\n"), FALSE);
}

char *clangd_flags(void) {
    GString *out = g_string_new("-xc\n"); // A header would be taken for Objective-C++.
    for (const char *const *flag = toolchain_common_flags; *flag; flag++) {
        if (!only_shapes_code(*flag)) {
            g_string_append_printf(out, "%s\n", *flag);
        }
    }
    g_autofree char *include = files_installed(INSTALLED_HEADERS);
    g_string_append_printf(out, "-I%s\n", include);
    return g_string_free(out, FALSE);
}
