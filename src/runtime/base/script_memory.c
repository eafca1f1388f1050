#include "runtime/base/script_memory.h"

#include "runtime/base/heap.h"
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/base/vec.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_blocks, is_all_in_sight;

void script_memory_vouch_for_sight(void) {
    is_all_in_sight = true;
}

static bool visit_program(MemoryVisitor *visit) {
    if (is_all_in_sight) {
        size_t size = 0;
        const void *variables = os_program_variables(&size);
        visit(variables, size);
    }
    for (void *block = NULL;
         is_all_in_sight && has_blocks && (block = heap_next_block(block, HEAP_MALLOC));) {
        visit(block, heap_block_size(block));
    }
    return is_all_in_sight;
}

static bool is_always_open(void) {
    return true;
}

static void *allocate_in_world(size_t size, size_t alignment, const void *caller) {
    (void)caller;
    has_blocks = true;
    return heap_try_alloc(size, alignment, HEAP_MALLOC);
}

static void *resize_in_world(void *block, size_t size, const void *caller) {
    (void)caller;
    return heap_try_resize(block, size, HEAP_MALLOC);
}

static const ScriptHeap in_world = {is_always_open,  heap_contains, allocate_in_world,
                                    resize_in_world, heap_free,     heap_block_size,
                                    visit_program};
static _Thread_local bool is_game_thread;

static const ScriptHeap *blocks(void) {
    return host->script_heap ? host->script_heap : &in_world;
}

void script_memory_claim_thread(void) {
    is_game_thread = true;
}

bool script_memory_visit(MemoryVisitor *visit) {
    return blocks()->visit_all(visit);
}

void *script_memory_resize_own(void *block, size_t size) {
    if (!block || heap_contains(block)) {
        return or_die(heap_try_resize(block, size, HEAP_SCRIPT));
    }
    size_t old_size = blocks()->size_of(block);
    void *moved =
        memcpy(script_memory_resize_own(NULL, size), block, size < old_size ? size : old_size);
    blocks()->release(block);
    return moved;
}

size_t script_memory_size_of_own(const void *block) {
    return heap_contains(block) ? heap_block_size(block) : blocks()->size_of(block);
}

void script_memory_free_own(void *block) {
    !block || heap_contains(block) ? heap_free(block) : blocks()->release(block);
}

static void *or_no_memory(void *block) {
    if (!block) {
        errno = ENOMEM;
    }
    return block;
}

void *script_memory_allocate(size_t size, size_t alignment, const void *caller) {
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        errno = EINVAL;
        return NULL;
    }
    if (is_game_thread && blocks()->is_open()) {
        return or_no_memory(blocks()->allocate(size, alignment, caller));
    }
    return alignment <= HEAP_ALIGNMENT ? calloc(1, size) : os_allocate_aligned(alignment, size);
}

// A block of libc's, such as a library makes, stays libc's. Another thread cannot touch the heap,
// so a block of the game's that it frees is left where it is.
void *script_memory_resize(void *block, size_t size, const void *caller) {
    if (!block) {
        return script_memory_allocate(size, HEAP_ALIGNMENT, caller);
    }
    if (!blocks()->contains(block)) {
        return realloc(block, size);
    }
    if (is_game_thread) {
        return or_no_memory(blocks()->resize(block, size, caller));
    }
    void *copy = malloc(size);
    size_t old_size = blocks()->size_of(block);
    return copy ? memcpy(copy, block, size < old_size ? size : old_size) : NULL;
}

void *script_memory_resize_array(void *block, size_t count, size_t size, const void *caller) {
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? or_no_memory(NULL)
                                                       : script_memory_resize(block, total, caller);
}

WRAPPER void WRAP(free)(void *block) {
    if (!blocks()->contains(block)) {
        free(block);
    } else if (is_game_thread) {
        blocks()->release(block);
    }
}

WRAPPER void *WRAP(aligned_alloc)(size_t alignment, size_t size) {
    return script_memory_allocate(size, alignment, CALLER);
}

WRAPPER void *WRAP(malloc)(size_t size) {
    return script_memory_allocate(size, HEAP_ALIGNMENT, CALLER);
}

WRAPPER void *WRAP(calloc)(size_t count, size_t size) {
    return script_memory_resize_array(NULL, count, size, CALLER);
}

WRAPPER void *WRAP(realloc)(void *block, size_t size) {
    return script_memory_resize(block, size, CALLER);
}

WRAPPER void WRAP(qsort)(void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *)) {
    vec_sort_items(items, count, size, compare);
}

WRAPPER void WRAP(__assert_fail)(const char *claim, const char *file, unsigned line,
                                 const char *function) {
    (void)function;
    char message[512];
    is_game_thread
        ? snprintf(message, sizeof message, "a failed assert(%s)", claim)
        : snprintf(message, sizeof message, "assert(%s) failed at %s:%u", claim, file, line);
    log_fatal(message);
}
