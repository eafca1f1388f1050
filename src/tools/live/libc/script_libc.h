// State that libc would keep for scripts, out of a rewind's reach: the seed of `drand48`, the place
// of `strtok`, and memory from `mmap`. They get functions that keep it with the game's.
#pragma once

#include "tools/link/region.h"

Extent script_libc_state(void); // All zero is how it starts.

// Whether any that a script or its library has started is running. Nothing can rewind those.
bool script_libc_has_threads(void);
