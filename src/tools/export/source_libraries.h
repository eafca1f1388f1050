// The libraries that are compiled into a game for a target that has none of its own. Their sources
// are the system's source packages, which are fetched once.
#pragma once

#include "tools/export/parts.h"

// Paths are from the top of its sources.
typedef struct {
    const char *package, *headers;
    const char *notice; // That must go with a game.
    const char *sources[16], *flags[8];
} SourceLibrary;

enum { SOURCE_LIBRARY_COUNT = 2 };
extern const SourceLibrary source_libraries[SOURCE_LIBRARY_COUNT];

// Where the files that configure them are installed, which their flags name.
#define SOURCE_LIBRARY_OPTIONS "share/lathe/src/tools/export/libraries"

bool source_libraries_fetch(Export *export); // Those that are not there yet.
char *source_library_path(const SourceLibrary *library, const char *path);

bool source_libraries_write_notices(const Export *export, const char *name);
