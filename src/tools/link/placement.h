// Decides where the variables and functions of a program's new modules lie: each where its earlier
// self did, if it has one that is of the same size.
#pragma once

#include "tools/link/program.h"

typedef struct Placement Placement;

// Gives addresses to every module that has not been loaded, and fills in the program's sets and
// what it keeps of lost symbols. NULL after adding errors.
Placement *placement_new(const Program *previous, Program *program, GHashTable *renames,
                         Problems *problems);
void placement_free(Placement *placement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Placement, placement_free)

// Replaces a loaded module of the program with a new one of the same file. False after an error.
bool placement_renew(Placement *placement, Module **module);

// By section: whether it lies where an earlier one did.
const bool *placement_kept(const Placement *placement, const Module *module);
