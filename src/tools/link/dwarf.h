// Reads the DWARF of one object file.
#pragma once

#include "tools/link/debug_info.h"

// Adds its types to `unit`, and gives its static and global variables, which lack their file. Names
// are interned by name_intern. The debug sections must have been relocated.
Symbols dwarf_read(char *file, size_t size, DebugUnit *unit);
