// Compiling the runtime and its libraries for a target, once. A cache keeps the objects between
// exports.
#pragma once

#include "tools/export/parts.h"

typedef struct {
    const char *name; // Of the target.
    const char *c_compiler, *cpp_compiler;
    const char *flags[10];
    const char *libraries[5]; // Source packages.
    const char *sources[12]; // Its own part of the runtime. With none, that has been built already.
    const char *headers[5];  // Folders of the system's that those need.
    const char *text_flag;   // Optional: makes the libraries for text smaller.
} CrossToolchain;

// Each is a program, or a library's headers as "stb/", and then its Debian package. False after
// logging which to install.
bool cross_has_tools(const char *export_name, const CrossToolchain *toolchain,
                     const char *const needs[][2]);

// False after logging each of the project's libraries, which are built for Linux.
bool cross_can_link(const Export *export, const char *game);

// Runs the scripts' `jobs` along with its own, and adds its objects' paths to `objects`. It counts
// a step for the linking.
bool cross_compile(Export *export, const CrossToolchain *toolchain, GArray *jobs,
                   GStrvBuilder *objects);
