// From an address in a module's code to the scripts' functions, files and lines.
#pragma once

#include "tools/link/module.h"

typedef struct {
    const char *function, *file; // Interned. The file is NULL outside the scripts.
    int line;
} StackFrame;

typedef VEC(StackFrame) StackFrames;

// Adds one call for the function at an address, and one more for each that it was inlined into.
// Files in the folder that it was compiled in are given from there.
void source_lines_add(StackFrames *calls, const Module *module, const void *code);

// The first that is in one of the project's own files, or NULL. A header of Lathe's or of the
// system's has a whole path.
const StackFrame *source_lines_first_own(const StackFrames *calls);
