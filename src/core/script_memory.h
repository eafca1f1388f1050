// What scripts get for malloc and its relatives: their library is linked with `--wrap` for each of
// these names, so that what they allocate is part of the world.
#pragma once

#define SCRIPT_MEMORY_WRAPPED                                                                      \
    "malloc", "calloc", "realloc", "reallocarray", "free", "strdup", "strndup", "aligned_alloc",   \
        "posix_memalign", "getline", "getdelim", "__getdelim"

// Only this thread's allocations go to the world. Any other's go to libc.
void script_memory_claim_thread(void);
