// Where the linker looks for what no script defines: in the engine, in the libraries that a project
// names, and in the C library. Any thread may make one; only the game's may look in it.
#pragma once

#include "runtime/base/problems.h"
#include "tools/link/object_file.h"

typedef struct Externals Externals;

// `shared` is a library that needs all of the project's shared ones. `archives` are the paths of
// the static ones, the compiler's own among them.
Externals *externals_new(const char *shared, const GPtrArray *archives);
Externals *externals_ref(Externals *externals);
void externals_unref(Externals *externals);

bool externals_is_compilers(const char *archive); // Such as libgcc.a.

bool externals_open(Externals *externals, Problems *problems);

typedef struct {
    void *address;
    ObjectFile *member;  // That defines it, in place of an address. It lasts as long as they do.
    const char *outside; // As shared_library_outside gives it.
} External;

// `name` is interned by name_intern. All zero if nothing has it.
External externals_find(Externals *externals, const char *name);

// Code that was not compiled with -fPIC expects `stdout` and its like within reach. The first gives
// a copy there, or NULL for any other variable; the second brings the copies up to date.
char *externals_near_copy(const void *variable);
void externals_update_copies(void);

void externals_run_exit_functions(void); // Those that scripts have given to `atexit`.
