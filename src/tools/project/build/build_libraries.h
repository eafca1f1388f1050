// Finding the libraries that a project's link flags name. The compiler's own linker is asked, by
// having it link a shared library that holds nothing but needs them all.
#pragma once

#include "tools/link/externals.h"
#include "tools/project/build/build_inputs.h"
#include "tools/project/build/extras.h"

typedef struct {
    Externals *externals;
    char *digest; // Of the flags and the static libraries.
} BuildLibraries;

// Brings them up to date. `cache` is an absolute path. False, with errors in `output`.
bool build_libraries_find(BuildLibraries *libraries, const char *folder, const char *cache,
                          GStrv compiler, const Extras *extras, BuildInputs *inputs,
                          GString *output);
void build_libraries_free(BuildLibraries *libraries);
