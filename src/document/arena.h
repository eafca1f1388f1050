// Memory that is handed out piece by piece, and freed all at once. All zero is an empty arena.
#pragma once

#include "core/vec.h"

typedef struct {
    VEC(void *) blocks;
    size_t used, size; // Of the last block.
} Arena;

void *arena_take(Arena *arena, size_t size, size_t alignment); // Not cleared.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);
