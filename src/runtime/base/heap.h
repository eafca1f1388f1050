// The world's memory: one address range that holds all game state, the allocator's own included.
// Copying the range copies the game.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HEAP_ALIGNMENT = 16 };
#ifdef __EMSCRIPTEN__
#define HEAP_LIMIT ((size_t)256 << 20)
#define HEAP_LIMIT_TEXT "256 MiB"
#else
#define HEAP_LIMIT ((size_t)2 << 30)
#define HEAP_LIMIT_TEXT "2 GiB"
#endif

typedef enum {
    HEAP_FREE,
    HEAP_ENGINE, // Nodes, scripts and the world's tables.
    HEAP_SCRIPT, // A built-in kind's array, which is carried as a script's block is.
    HEAP_MALLOC, // What scripts `malloc`, unless the tools have a heap for that.
} HeapOwner;

// Makes the heap empty. Call it before anything else here.
void heap_reset(void);

// Zeroed memory, or NULL when the heap is full. `alignment` is a power of two.
void *heap_try_alloc(size_t size, size_t alignment, HeapOwner owner);
void *heap_try_resize(void *block, size_t size, HeapOwner owner);

// For the engine, which cannot go on without: a full heap ends the process with a message.
void *heap_alloc(size_t size, size_t alignment);
void *heap_resize(void *block, size_t size);

void heap_free(void *block); // Takes NULL.
bool heap_contains(const void *address);
size_t heap_block_size(const void *block);
size_t heap_used(void); // The length of the range that has been handed out.

// The owner's next block by address, from NULL to NULL.
void *heap_next_block(const void *after, HeapOwner owner);

// An address in the heap, in half the room. No block is at zero.
typedef uint32_t HeapOffset;

extern void *heap_base; // It never moves.

static inline void *heap_at(HeapOffset offset) {
    return (char *)heap_base + offset;
}

static inline HeapOffset heap_offset_of(const void *address) {
    return (HeapOffset)((const char *)address - (const char *)heap_base);
}

// For copying the range out and back in, without AddressSanitizer minding the gaps between blocks.
void heap_note_replaced(void);
void raw_copy(void *to, const void *from, size_t size);
bool raw_equal(const void *own, const void *game, size_t size);

// Asserts that the blocks lie end to end, and that the free lists hold only free blocks.
void heap_check(void);

// Classes step by 8 bytes up to 1 KiB, and then by quarters of a doubling.
size_t heap_size_class(size_t size, size_t *capacity);
