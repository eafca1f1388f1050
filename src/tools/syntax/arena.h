// Memory that is handed out piece by piece, and freed all at once. All zero is an empty arena.
#pragma once

#include "runtime/base/vec.h"

typedef struct {
    VEC(void *) blocks;
    size_t used, size; // Of the last block.
} Arena;

void *arena_take(Arena *arena, size_t size, size_t alignment); // Not cleared.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

// A hint that `malloc` is about to be asked for this much, in pieces, by work that is in a hurry.
void arena_expect_allocations(size_t size);
