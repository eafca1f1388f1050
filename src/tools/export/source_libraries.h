// The libraries that are compiled into a game. Their sources
// are the system's source packages, which are fetched once.
#pragma once

#include "tools/export/toolchains.h"

// Paths are from the top of its sources.
typedef struct {
    const char *package, *headers;
    const char *notice;                  // That must go with a game.
    const char *sources[16], *flags[10]; // SDL has a build of its own, and musl's are worked out.
    bool is_for_text; // What it makes is kept, so its size matters more than its speed.
} SourceLibrary;

const SourceLibrary *source_library_named(const char *package);
GStrv source_library_sources(const SourceLibrary *library); // Their whole paths.

// Where the files that configure them are installed, which their flags name.
#define SOURCE_LIBRARY_OPTIONS "share/lathe/src/tools/export/libraries"

bool source_libraries_are_missing(const CrossToolchain *toolchain);
bool source_libraries_fetch(Export *export,
                            const CrossToolchain *toolchain); // Those that are not there yet.
char *source_library_path(const SourceLibrary *library, const char *path);

// Either may be NULL. The last is the system's package whose C library is in the game.
bool source_libraries_write_notices(const Export *export, const CrossToolchain *toolchain,
                                    const char *package);
