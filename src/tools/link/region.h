// A range of addresses that is the same in every process, and is mapped only as far as it is used.
// So a large limit costs nothing, even under `ulimit -v`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PAGE_BYTES = 4096 };

// Where the regions lie: far from all that the kernel and the sanitizers place, and from any pair
// of numbers that a game is likely to hold, so a word that looks like one of these addresses is
// one.
#define REGION_IMAGE ((char *)0x3a7d90000000)
#define REGION_ZEROES ((char *)0x3a9d90000000)
#define REGION_SCRIPT_HEAP ((char *)0x3b7d90000000)
#define REGION_STACK_END ((char *)0x3b6d90000000)
#define REGION_BLOCK_TABLE ((char *)0x3c7d90000000)

typedef struct {
    char *start;
    size_t size;
} Extent;

typedef struct {
    char *start;
    size_t limit;
    int protection; // Of new pages, as for mmap.
    size_t mapped;
} Region;

bool region_grow(Region *region, size_t size); // False past its limit, or the system's.

// As memset, but whole pages go back to the system.
void region_zero(char *start, size_t size);

static inline bool extent_contains(Extent extent, const void *address) {
    return (uintptr_t)address - (uintptr_t)extent.start < extent.size;
}

static inline size_t align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}
