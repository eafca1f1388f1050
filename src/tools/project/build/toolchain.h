// The compiler, and the command lines for a project's scripts.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    GStrv compiler;
    GStrv compile;  // It starts with the compiler, and lacks only its files.
    char *identity; // Differs whenever the same source could give another object.
    bool is_clang;
} Toolchain;

extern const char *const toolchain_common_flags[]; // For either compiler. Ends at a NULL.

// The compiler is $CC, or else cc. False, with a message in `output`, if it does not run.
bool toolchain_find(Toolchain *toolchain, GString *output);
void toolchain_free(Toolchain *toolchain);

GStrv toolchain_compiler(GString *output); // That alone; or NULL, with a message.

// Runs `command` followed by `arguments` in a folder, and adds what it prints to `output`.
bool toolchain_run(const char *folder, GStrv command, const char *const *arguments,
                   GString *output);

// The same for a whole line. If `cancelled` is given and becomes true, the compiler is stopped.
bool toolchain_run_until(const char *folder, GStrv line, GString *output,
                         const atomic_bool *cancelled);

// The same for any program. Gives zero and the status from waitpid, or else an errno.
int toolchain_spawn(const char *folder, GStrv line, GString *output, int *status);

// Those that leave the functions of runtime/base/script_maths.h to musl. They end at a NULL.
const char *const *toolchain_maths_flags(void);

// Reads the next path of a make rule's right side, as compilers write them.
bool toolchain_next_dependency(const char **at, GString *path);
