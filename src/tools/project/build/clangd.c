#include "tools/project/build/clangd.h"

#include "tools/project/files.h"
#include "tools/syntax/json_writer.h"

// Lathe's -f flags only shape the code, and clangd would stumble on those that are gcc's own.
static bool only_shapes_code(const char *flag) {
    return g_str_has_prefix(flag, "-f");
}

char *clangd_commands(const char *folder, const GPtrArray *sources, const Toolchain *toolchain,
                      const Extras *extras) {
    GString *out = g_string_new("[");
    for (guint i = 0; i < sources->len; i++) {
        json_new_line(out, 2);
        json_open(out, NULL, '{');
        json_put_text(out, "directory", folder);
        json_put_text(out, "file", sources->pdata[i]);
        json_open(out, "arguments", '[');
        for (char **word = toolchain->compile; *word; word++) {
            if (!only_shapes_code(*word)) {
                json_put_text(out, NULL, *word);
            }
        }
        for (char **word = extras->compile; word && *word; word++) {
            json_put_text(out, NULL, *word);
        }
        json_put_text(out, NULL, "-c");
        json_put_text(out, NULL, sources->pdata[i]);
        json_close(out, "]}");
    }
    json_close(out, "\n]\n");
    json_add_spaces(out, 0);
    return g_string_free(out, FALSE);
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
