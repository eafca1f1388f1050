#include "project/toolchain.h"

#include "core/script_memory.h"
#include "core/vec.h"
#include "project/files.h"

#include <lathe.h>
#include <string.h>

// A reload carries state by the debug information, so no variable or function may be optimised
// away, merged or split. gcc can be told that at -O2; clang cannot.
static const char *const gcc_flags[] = {"-O2",
                                        "-fno-toplevel-reorder",
                                        "-fno-ipa-icf",
                                        "-fno-reorder-blocks-and-partition",
                                        "-fkeep-static-functions",
                                        "-ftrack-macro-expansion=0",
                                        NULL};
static const char *const clang_flags[] = {"-O0", "-fstandalone-debug", "-fmacro-backtrace-limit=1",
                                          "-Werror=incompatible-function-pointer-types", NULL};
static const char *const common_flags[] = {"-std=gnu17",
                                           "-g",
                                           "-pipe",
                                           "-fPIC",
                                           "-fvisibility=hidden",
                                           "-fno-optimize-sibling-calls",
                                           "-Wall",
                                           "-Werror=incompatible-pointer-types",
                                           "-Werror=implicit-function-declaration",
                                           "-Iscripts",
                                           NULL};
static const char *const wrapped[] = {SCRIPT_MEMORY_WRAPPED};

bool toolchain_run(const char *folder, GStrv command, const char *const *arguments,
                   GString *output) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autofree char *out = NULL, *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, line, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                      &error)) {
        g_string_append_printf(output,
                               "error: cannot run the C compiler: %s; install gcc, or set CC\n",
                               error->message);
        return false;
    }
    g_string_append(output, out);
    g_string_append(output, err);
    return g_spawn_check_wait_status(status, NULL);
}

static GStrv compile_command(GStrv compiler, bool is_clang) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *include = files_installed("include");
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_addv(line, (const char **)common_flags);
    g_strv_builder_addv(line, (const char **)(is_clang ? clang_flags : gcc_flags));
    g_strv_builder_add_many(line, "-I", include, NULL);
#ifdef __SANITIZE_ADDRESS__
    if (!is_clang) { // The scripts borrow this program's sanitizers, which are gcc's.
        g_strv_builder_add_many(line, "-fsanitize=address,undefined", "-fno-sanitize-recover",
                                NULL);
    }
#endif
    return g_strv_builder_end(line);
}

static GStrv link_command(GStrv compiler) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *gold = g_find_program_in_path("ld.gold"); // Twice as fast as the usual linker.
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_add_many(line, "-shared", "-Wl,-Bsymbolic,-z,now", gold ? "-fuse-ld=gold" : NULL,
                            NULL);
    for (size_t i = 0; i < COUNT_OF(wrapped); i++) {
        g_autofree char *flag = g_strconcat("-Wl,--wrap=", wrapped[i], NULL);
        g_strv_builder_add(line, flag);
    }
    return g_strv_builder_end(line);
}

bool toolchain_find(Toolchain *toolchain, GString *output) {
    const char *chosen = g_getenv("CC");
    g_auto(GStrv) compiler = NULL;
    if (!chosen || !g_shell_parse_argv(chosen, NULL, &compiler, NULL)) {
        compiler = g_strsplit("cc", " ", 1);
    }
    g_autoptr(GString) version = g_string_new(NULL);
    if (!toolchain_run(NULL, compiler, (const char *[]){"--version", NULL}, version)) {
        g_string_append(output, version->str);
        return false;
    }
    toolchain->compile = compile_command(compiler, strstr(version->str, "clang") != NULL);
    toolchain->link = link_command(compiler);
    g_autofree char *compile = g_strjoinv(" ", toolchain->compile);
    g_autofree char *link = g_strjoinv(" ", toolchain->link);
    toolchain->identity = g_strjoin("\n", LT_VERSION, version->str, compile, link, NULL);
    return true;
}

void toolchain_free(Toolchain *toolchain) {
    g_strfreev(toolchain->compile);
    g_strfreev(toolchain->link);
    g_free(toolchain->identity);
}
