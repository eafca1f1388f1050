// Links a project's object files into the running process, so that an address stays good: a
// variable lies where it did in the program before unless its size has changed, a literal stays
// readable for ever, and a function's address is a stub that leads to its newest code. Only the
// files that have changed are loaded again.
#pragma once

#include "tools/link/externals.h"
#include "tools/link/module.h"

typedef struct {
    const char *name; // Interned by name_intern.
    Extent extent;
} Set;

typedef struct {
    VEC(Module *) modules; // The scripts' in order, and then the members of static libraries.
    Externals *externals;
    uint32_t global_count;
    // What belongs to no module: the adopted libraries' memory, the variables of files that have
    // been emptied, and lost functions whose address the game may hold.
    Symbols loose;
    VEC(Module *) emptied; // That those variables came from.
    VEC(Set) sets;
    VEC(Extent) large;         // The variables in AREA_LARGE.
    VEC(const char *) outside; // The shared libraries in use whose state is beyond a rewind.
} Program;

// `previous` is the program that is running, or NULL. `renames` is optional, and has the new name
// for each old one that a save has only renamed, both interned by name_intern. Gives NULL after
// adding errors. Nothing that is running changes until the program is activated.
Program *program_link(const Program *previous, const GPtrArray *objects, Externals *externals,
                      GHashTable *renames, Problems *problems);
void program_unref(Program *program);

// Makes it the one that runs. It takes NULL for none. Variables are left as they are.
void program_activate(Program *program);
const Program *program_active(void);

const Module *program_module_at(const Program *program, const void *code); // NULL if it has none.

// Those that do more than declare, in the order in which they are to run. The caller frees it.
Constructors program_constructors(const Program *program, bool destructors);
