#include "tools/project/build/toolchain.h"

#include "runtime/base/script_maths.h"
#include "runtime/base/vec.h"
#include "tools/project/files.h"

#include <errno.h>
#include <fcntl.h>
#include <lathe.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A reload carries state by the debug information, so no variable or function may be optimised
// away, merged or split. gcc can be told that at -O2; clang cannot.
static const char *const gcc_flags[] = {
    "-O2", "-fno-toplevel-reorder", "-fno-ipa-icf",
    "-fno-partial-inlining", // A backtrace would show both parts.
    "-fno-reorder-blocks-and-partition",
    // Each of these would merge the writes of several lines, and `why` would name the wrong one.
    "-fno-crossjumping", "-fno-tree-tail-merge", "-fno-tree-sink", "-fno-tree-cselim",
    "-fno-if-conversion", "-fno-store-merging", "-fno-tree-slp-vectorize", "-fno-tree-loop-im",
    "-fkeep-static-functions",
    "-fmerge-constants", // Even at -O0.
    "-ftrack-macro-expansion=0", NULL};
static const char *const clang_flags[] = {"-O0",
                                          "-fstandalone-debug",
                                          "-gdwarf-aranges",
                                          "-fmacro-backtrace-limit=1",
                                          "-Werror=incompatible-function-pointer-types",
                                          NULL};
const char *const toolchain_common_flags[] = {
    "-std=gnu17",
    "-g",
    "-DLT_KEEP_TEXT_", // An export writes code for what the tools read from it.
    "-ffp-contract=off",
    "-gz=none", // Some assemblers compress debug information unasked.
    "-pipe",
    "-fPIC",
    "-ffunction-sections", // So that each can be given an address of its own.
    "-fdata-sections",
    "-fvisibility=hidden",
    "-fno-optimize-sibling-calls",
    "-fstack-protector-strong",
    "-Wall",
    "-Werror=incompatible-pointer-types",
    "-Werror=implicit-function-declaration",
    "-iquote", // With -I, a script's math.h would hide the system's.
    "scripts",
    NULL};

// A compiler has children of its own, so one that may be cancelled leads a group of processes.
static void read_until_end(int pipe, pid_t child, GString *output, const atomic_bool *cancelled) {
    enum { LOOK_EVERY = 2 }; // Milliseconds.
    char bytes[4096];
    for (ssize_t count = 1; count > 0;) {
        if (cancelled && *cancelled) {
            kill(-child, SIGTERM);
            cancelled = NULL;
        }
        if (poll(&(struct pollfd){pipe, POLLIN, 0}, 1, cancelled ? LOOK_EVERY : -1) > 0) {
            count = TEMP_FAILURE_RETRY(read(pipe, bytes, sizeof bytes));
            g_string_append_len(output, bytes, MAX(count, 0));
        }
    }
}

// GLib would fork, after which each page that the game writes faults once.
static int spawn(const char *folder, GStrv line, GString *output, int *status,
                 const atomic_bool *cancelled) {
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
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, cancelled ? POSIX_SPAWN_SETPGROUP : 0);
    pid_t child = 0;
    int error = posix_spawnp(&child, line[0], &actions, &attributes, line, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!error) {
        read_until_end(ends[0], child, output, cancelled);
        TEMP_FAILURE_RETRY(waitpid(child, status, 0));
    }
    close(ends[0]);
    return error;
}

int toolchain_spawn(const char *folder, GStrv line, GString *output, int *status) {
    return spawn(folder, line, output, status, NULL);
}

bool toolchain_run(const char *folder, GStrv command, const char *const *arguments,
                   GString *output) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    return toolchain_run_until(folder, line, output, NULL);
}

bool toolchain_run_until(const char *folder, GStrv line, GString *output,
                         const atomic_bool *cancelled) {
    size_t length = output->len;
    int status = 0, failure = spawn(folder, line, output, &status, cancelled);
    if (failure) {
        g_string_append_printf(
            output, "error: cannot run the C compiler '%s' (%s); install gcc, or set CC\n", line[0],
            g_strerror(failure));
        return false;
    }
    g_autoptr(GError) error = NULL;
    bool ok = g_spawn_check_wait_status(status, &error);
    if (!ok && output->len == length) {
        g_string_append_printf(output,
                               "error: the C compiler '%s' failed without a word (%s); check CC\n",
                               line[0], error->message);
    }
    return ok;
}

static GStrv compile_command(GStrv compiler, bool is_clang) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *include = files_installed(INSTALLED_HEADERS);
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_addv(line, (const char **)toolchain_common_flags);
    g_strv_builder_addv(line, (const char **)toolchain_maths_flags());
    g_strv_builder_addv(line, (const char **)(is_clang ? clang_flags : gcc_flags));
    g_strv_builder_add_many(line, "-I", include, NULL);
#ifdef __SANITIZE_ADDRESS__
    if (!is_clang) { // The scripts borrow this program's sanitizers, which are gcc's.
        g_strv_builder_add_many(line, "-fsanitize=address,undefined", "-fno-sanitize-recover",
                                "-fno-sanitize=null,integer-divide-by-zero,nonnull-attribute",
                                "--param=asan-globals=0", // It would pad and track them.
                                NULL);
    }
#endif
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
    g_autofree char *compile = g_strjoinv(" ", toolchain->compile);
    toolchain->identity = g_strjoin("\n", LT_VERSION, version->str, compile, NULL);
    toolchain->compiler = g_steal_pointer(&compiler);
    return true;
}

void toolchain_free(Toolchain *toolchain) {
    g_strfreev(toolchain->compile);
    g_strfreev(toolchain->compiler);
    g_free(toolchain->identity);
}

const char *const *toolchain_maths_flags(void) {
    static const char *const names[] = {SHARED_MATHS};
    static const char *flags[2 * COUNT_OF(names) + 1];
    static gsize is_made;
    if (g_once_init_enter(&is_made)) {
        for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
            flags[i] = g_strconcat("-fno-builtin-", names[i / 2], i % 2 ? "f" : "", NULL);
        }
        g_once_init_leave(&is_made, 1);
    }
    return flags;
}

bool toolchain_next_dependency(const char **at, GString *path) {
    g_string_truncate(path, 0);
    for (; **at; ++*at) {
        const char *here = *at;
        // A blank has a backslash before it, and any of the name's own there are doubled.
        char after = here[strspn(here, "\\")];
        bool is_escape = here[0] == '\\' && (after == ' ' || after == '\t' || here[1] == '#');
        if (is_escape || (here[0] == '$' && here[1] == '$')) {
            g_string_append_c(path, *++*at);
        } else if (!g_ascii_isspace(here[0]) && !(here[0] == '\\' && here[1] == '\n')) {
            g_string_append_c(path, here[0]);
        } else if (path->len) {
            break;
        }
    }
    return path->len > 0;
}
