#include "project/toolchain.h"

#include "core/script_memory.h"
#include "core/vec.h"
#include "project/files.h"

#include <errno.h>
#include <fcntl.h>
#include <lathe.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A reload carries state by the debug information, so no variable or function may be optimised
// away, merged or split. gcc can be told that at -O2; clang cannot.
static const char *const gcc_flags[] = {"-O2",
                                        "-fno-toplevel-reorder",
                                        "-fno-ipa-icf",
                                        "-fno-reorder-blocks-and-partition",
                                        "-fkeep-static-functions",
                                        "-ftrack-macro-expansion=0",
                                        NULL};
static const char *const clang_flags[] = {"-O0",
                                          "-fstandalone-debug",
                                          "-gdwarf-aranges",
                                          "-fmacro-backtrace-limit=1",
                                          "-Werror=incompatible-function-pointer-types",
                                          NULL};
const char *const toolchain_common_flags[] = {
    "-std=gnu17",
    "-g",
    "-pipe",
    "-fPIC",
    "-fvisibility=hidden",
    "-fno-optimize-sibling-calls",
    "-fstack-protector-strong",
    "-Wall",
    "-Werror=incompatible-pointer-types",
    "-Werror=implicit-function-declaration",
    "-iquote", // With -I, a script's math.h would hide the system's.
    "scripts",
    NULL};
static const char *const wrapped[] = {SCRIPT_MEMORY_WRAPPED};

// GLib would fork, after which each page that the game writes faults once.
int toolchain_spawn(const char *folder, GStrv line, GString *output, int *status) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    if (folder) {
        posix_spawn_file_actions_addchdir_np(&actions, folder);
    }
    pid_t child = 0;
    int error = posix_spawnp(&child, line[0], &actions, NULL, line, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char bytes[4096];
    for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(ends[0], bytes, sizeof bytes))) > 0;) {
        g_string_append_len(output, bytes, count);
    }
    close(ends[0]);
    if (!error) {
        TEMP_FAILURE_RETRY(waitpid(child, status, 0));
    }
    return error;
}

bool toolchain_run(const char *folder, GStrv command, const char *const *arguments,
                   GString *output) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    size_t length = output->len;
    int status = 0, failure = toolchain_spawn(folder, line, output, &status);
    if (failure) {
        g_string_append_printf(
            output, "error: cannot run the C compiler '%s' (%s); install gcc, or set CC\n",
            command[0], g_strerror(failure));
        return false;
    }
    g_autoptr(GError) error = NULL;
    bool ok = g_spawn_check_wait_status(status, &error);
    if (!ok && output->len == length) {
        g_string_append_printf(output,
                               "error: the C compiler '%s' failed without a word (%s); check CC\n",
                               command[0], error->message);
    }
    return ok;
}

static GStrv compile_command(GStrv compiler, bool is_clang) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *include = files_installed(INSTALLED_HEADERS);
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_addv(line, (const char **)toolchain_common_flags);
    g_strv_builder_addv(line, (const char **)(is_clang ? clang_flags : gcc_flags));
    g_strv_builder_add_many(line, "-I", include, NULL);
#ifdef __SANITIZE_ADDRESS__
    if (!is_clang) { // The scripts borrow this program's sanitizers, which are gcc's.
        g_strv_builder_add_many(line, "-fsanitize=address,undefined", "-fno-sanitize-recover",
                                "-fno-sanitize=null,integer-divide-by-zero,nonnull-attribute",
                                NULL);
    }
#endif
    return g_strv_builder_end(line);
}

static GStrv link_command(GStrv compiler) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *gold = g_find_program_in_path("ld.gold"); // Twice as fast as the usual linker.
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_add_many(line, "-shared", "-Wl,-Bsymbolic,-z,now,-z,relro,--build-id=none",
                            gold ? "-fuse-ld=gold" : NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(wrapped); i++) {
        g_autofree char *flag = g_strconcat("-Wl,--wrap=", wrapped[i], NULL);
        g_strv_builder_add(line, flag);
    }
    return g_strv_builder_end(line);
}

// CC is a program's path, or else words as a shell would split them.
GStrv toolchain_compiler(GString *output) {
    const char *chosen = g_getenv("CC");
    chosen = chosen && chosen[strspn(chosen, " \t")] ? chosen : "cc";
    bool is_path = strchr(chosen, '/') && g_file_test(chosen, G_FILE_TEST_IS_EXECUTABLE);
    g_autofree char *line = is_path ? g_shell_quote(chosen) : g_strdup(chosen);
    GStrv words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, NULL)) {
        g_string_append_printf(output, "error: CC is not a command (%s); check its quotes\n", line);
    } else if (strchr(words[0], '/')) { // It will run in the project's folder, not in this one.
        g_autofree char *given = words[0];
        words[0] = g_canonicalize_filename(given, NULL);
    }
    return words;
}

bool toolchain_find(Toolchain *toolchain, GString *output) {
    g_auto(GStrv) compiler = toolchain_compiler(output);
    if (!compiler) {
        return false;
    }
    g_autoptr(GString) version = g_string_new(NULL);
    if (!toolchain_run(NULL, compiler, (const char *[]){"--version", NULL}, version)) {
        g_string_append(output, version->str);
        if (!g_str_has_prefix(version->str, "error: ")) {
            g_string_append_printf(
                output,
                "error: the C compiler '%s' failed to give its version; set CC to gcc or clang\n",
                compiler[0]);
        }
        return false;
    }
    toolchain->is_clang = strstr(version->str, "clang") != NULL;
    toolchain->compile = compile_command(compiler, toolchain->is_clang);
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
