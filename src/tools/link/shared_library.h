// The shared libraries that scripts use. One that only computes is adopted: its memory comes from
// the game's heap and its variables count as the game's, so it rewinds. One that may hold devices,
// sockets or other libraries' state is left alone. None is ever unloaded.
#pragma once

#include "tools/link/debug_info.h"

// Loads a library with all that it needs, and adopts those that it can. NULL as for dlopen.
void *shared_library_open(const char *path);

// What scripts get in place of a function of libc's, or NULL: see runtime/base/script_memory.h.
void *shared_library_wrapper(const char *name);

// Two opaque symbols for each adopted library: its code with its constants, and its variables.
const Symbols *shared_library_symbols(void);
bool shared_library_contains(const void *address); // Of those that are adopted.

// The file name of the library at an address, interned by name_intern, if its state is beyond a
// rewind. NULL for one that is adopted, for Lathe itself, and for the C library.
const char *shared_library_outside(const void *address);

uint32_t symbol_new_id(void);
