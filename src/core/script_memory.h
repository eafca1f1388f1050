// What scripts get for malloc and its relatives: their library is linked with `--wrap` for each of
// these names, so that what they allocate is part of the world. So is the state of `rand`
// (world/world.c), and a failed `assert` is a fault like any other.
#pragma once

#define WRAPS(name) __asm__("__wrap_" name) __attribute__((visibility("default"), used))

#define SCRIPT_MEMORY_WRAPPED                                                                      \
    "malloc", "calloc", "realloc", "reallocarray", "free", "strdup", "strndup", "aligned_alloc",   \
        "posix_memalign", "getline", "getdelim", "__getdelim", "asprintf", "vasprintf",            \
        "realpath", "rand", "srand", "random", "srandom", "__assert_fail"

// Only this thread's allocations go to the world. Any other's go to libc.
void script_memory_claim_thread(void);
