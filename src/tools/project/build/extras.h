// The words that a project's [build] table adds to the compiler's command lines, with its libraries
// looked up. Paths in them are from the project's folder.
#pragma once

#include "tools/project/build/build_table.h"

#include <glib.h>

typedef struct {
    GStrv compile, link; // NULL until the first search.
} Extras;

// False, with errors in `output`, if a library is missing; all else is then taken.
bool extras_find(Extras *extras, const BuildTable *table, const char *folder, GString *output);
void extras_free(Extras *extras);

// The paths of the shared libraries that are found through -L, and so not among the system's.
GStrv extras_own_shared(const Extras *extras, const char *folder);

// Adds the words for linking a library that Lathe itself loads. It finds shared libraries where the
// linker did.
void extras_add_linking(const Extras *extras, const char *folder, GStrvBuilder *line);
