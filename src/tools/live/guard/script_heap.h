// What scripts `malloc` under the tools. The blocks lie apart from the engine's heap, and the table
// that describes them lies apart from both, so a script's mistake can spoil only its own data. Each
// block has guard bytes around it, and a freed one waits a while before it is used again; checking
// these finds the mistake. All of it is state, which a keyframe copies.
#pragma once

#include "runtime/base/script_memory.h"
#include "tools/link/program.h"

typedef VEC(Extent) Extents;

extern const ScriptHeap script_heap; // For the host. Scripts use it while the guard runs them.
void script_heap_reset(void);        // Empties it.

// While it is closed, what scripts allocate is libc's. Opening it gives whether they did.
void script_heap_close(void);
bool script_heap_open(void);

bool script_heap_contains(const void *address);
void script_heap_list_extents(Extents *extents); // Adds all memory that means anything.
void script_memory_list(const Program *program, Extents *all); // That, and the variables.
void script_heap_set_program(const Program *program);          // The one that runs, or NULL.

// For the tools. `like` is optional, and is a block that it takes the place of. NULL if it is full.
void *script_heap_alloc(size_t size, size_t alignment, const void *like);
void script_heap_free(void *start);

// For restoring an empty heap, in the order of the addresses. NULL if that place cannot be had.
void *script_heap_alloc_at(char *start, size_t size, size_t reserved);

// As mmap gives it: only its first `usable` bytes are state, until more are made so.
void *script_heap_reserve(size_t size, size_t usable, const void *caller);
void script_heap_make_usable(const char *start, size_t size);

typedef struct {
    char *start;
    size_t size;
    size_t reserved; // Zero unless it came from script_heap_reserve.
    uint32_t site;   // See allocation_sites.h.
} ScriptBlock;

typedef VEC(ScriptBlock) ScriptBlocks;

// Those in use, by address, for the caller to free. The built-in kinds' own come last.
ScriptBlocks script_blocks_list(void);
ScriptBlock script_heap_block_at(const void *address); // All zero if there is none in use.

typedef struct {
    enum { DAMAGE_NONE, DAMAGE_AFTER, DAMAGE_BEFORE, DAMAGE_FREED } kind;
    ScriptBlock block;
    Extent where; // It holds a byte that was written.
    uint32_t number;
} HeapDamage;

HeapDamage script_heap_check(void);
void script_heap_mend(void); // So that a check finds nothing.

// Whether the same has happened again. It is safe in a signal handler.
bool script_heap_has_damage(const HeapDamage *damage);
