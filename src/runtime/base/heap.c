// Blocks lie end to end, each behind a header, in sizes rounded up to a class. A freed block waits
// in its class's list. So allocation is a few instructions, and depends on nothing but the heap.
#include "runtime/base/heap.h"

#include "runtime/base/log.h"
#include "runtime/os/os.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION ASAN_POISON_MEMORY_REGION
#endif

enum {
    SMALL_LIMIT =
        1024, // Classes step by HEAP_ALIGNMENT up to here, then by quarters of a doubling.
    SMALL_CLASSES = SMALL_LIMIT / HEAP_ALIGNMENT,
    CLASS_COUNT = SMALL_CLASSES + 4 * 22,
};

typedef struct {
    uint32_t size;     // As asked for.
    uint32_t capacity; // Up to the next header.
    uint32_t next_free;
    uint32_t owner;
} Header;

typedef struct {
    _Alignas(HEAP_ALIGNMENT) uint32_t used;
    uint32_t free_lists[CLASS_COUNT]; // Offsets of blocks; 0 ends a list.
} Heap;

static Heap *heap;
static size_t most_used, committed;

static Header *header_of(const void *block) {
    return (Header *)block - 1;
}

size_t heap_size_class(size_t size, size_t *capacity) {
    if (size <= SMALL_LIMIT) {
        size_t units = size ? (size + HEAP_ALIGNMENT - 1) / HEAP_ALIGNMENT : 1;
        *capacity = units * HEAP_ALIGNMENT;
        return units - 1;
    }
    size_t doubling = 63 - (size_t)__builtin_clzll(size - 1);
    size_t quarters = (size - 1) >> (doubling - 2);
    *capacity = (quarters + 1) << (doubling - 2);
    return SMALL_CLASSES + (doubling - 10) * 4 + quarters - 4;
}

static bool commit_up_to(size_t size) {
    const size_t piece = 1 << 20, wanted = (size + piece - 1) / piece * piece;
    committed = wanted > committed && os_commit((char *)heap + committed, wanted - committed)
                    ? wanted
                    : committed;
    return size <= committed;
}

void heap_reset(void) {
    heap = heap ? heap : os_reserve(HEAP_LIMIT);
    if (!heap || !commit_up_to(sizeof *heap)) {
        log_fatal("cannot reserve " HEAP_LIMIT_TEXT
                  " of address space for the world; raise `ulimit -v`");
    }
    ASAN_UNPOISON_MEMORY_REGION(heap, most_used);
    memset(heap, 0, sizeof *heap);
    heap->used = sizeof *heap;
}

static void *take_from_end(size_t capacity) {
    Header *header = (Header *)((char *)heap + heap->used);
    *header = (Header){.capacity = (uint32_t)capacity};
    heap->used += sizeof *header + capacity;
    most_used = heap->used > most_used ? heap->used : most_used;
    return header + 1;
}

void *heap_try_alloc(size_t size, size_t alignment, HeapOwner owner) {
    assert(owner != HEAP_FREE && alignment && (alignment & (alignment - 1)) == 0);
    if (size >= HEAP_LIMIT || alignment >= HEAP_LIMIT) {
        return NULL;
    }
    size_t capacity = 0;
    uint32_t *list = &heap->free_lists[heap_size_class(size, &capacity)];
    char *block = (char *)heap + *list;
    if (*list && ((uintptr_t)block & (alignment - 1)) == 0) {
        assert(header_of(block)->owner == HEAP_FREE && header_of(block)->capacity == capacity);
        *list = header_of(block)->next_free;
    } else {
        size_t padding = -((uintptr_t)heap + heap->used + sizeof(Header)) & (alignment - 1);
        size_t end = heap->used + padding + sizeof(Header) + capacity;
        if (end > HEAP_LIMIT || !commit_up_to(end)) {
            return NULL;
        }
        if (padding) {
            take_from_end(padding - sizeof(Header)); // A filler, in no list.
        }
        block = take_from_end(capacity);
    }
    *header_of(block) = (Header){(uint32_t)size, (uint32_t)capacity, 0, owner};
    ASAN_POISON_MEMORY_REGION(block, capacity);
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return memset(block, 0, size);
}

void *heap_try_resize(void *block, size_t size, HeapOwner owner) {
    size_t old_size = block ? header_of(block)->size : 0;
    if (block && size >= old_size && size <= header_of(block)->capacity) {
        ASAN_UNPOISON_MEMORY_REGION(block, size);
        memset((char *)block + old_size, 0, size - old_size);
        header_of(block)->size = (uint32_t)size;
        return block;
    }
    void *moved = heap_try_alloc(size, HEAP_ALIGNMENT, owner);
    if (moved && block) {
        memcpy(moved, block, size < old_size ? size : old_size);
        heap_free(block);
    }
    return moved;
}

static void *or_fatal(void *block) {
    if (!block) {
        log_fatal("the game has filled its " HEAP_LIMIT_TEXT " of memory; look for something "
                  "spawned or allocated in every step and never freed");
    }
    return block;
}

void *heap_alloc(size_t size, size_t alignment) {
    return or_fatal(heap_try_alloc(size, alignment, HEAP_ENGINE));
}

void *heap_resize(void *block, size_t size) {
    return or_fatal(heap_try_resize(block, size, HEAP_ENGINE));
}

void heap_free(void *block) {
    if (!block) {
        return;
    }
    assert(heap_contains(block));
    Header *header = header_of(block);
    if (header->owner == HEAP_FREE) {
        log_fatal("free() was given memory that is already free");
    }
    size_t capacity = 0;
    uint32_t *list = &heap->free_lists[heap_size_class(header->capacity, &capacity)];
    // A table that has grown out of a large block seldom needs one of that size again.
    if (header->owner == HEAP_ENGINE) {
        os_discard(block, header->capacity);
    }
    header->owner = HEAP_FREE;
    header->next_free = *list;
    *list = (uint32_t)((char *)block - (char *)heap);
    ASAN_POISON_MEMORY_REGION(block, capacity);
}

bool heap_contains(const void *address) {
    return heap && (uintptr_t)address - (uintptr_t)heap < HEAP_LIMIT;
}

size_t heap_block_size(const void *block) {
    return header_of(block)->size;
}

size_t heap_used(void) {
    return heap->used;
}

void *heap_next_block(const void *after, HeapOwner owner) {
    char *at = after ? (char *)after + header_of(after)->capacity : (char *)(heap + 1);
    while (at < (char *)heap + heap->used) {
        Header *header = (Header *)at;
        if (header->owner == owner) {
            return header + 1;
        }
        at += sizeof *header + header->capacity;
    }
    return NULL;
}

void heap_check(void) {
    const char *at = (const char *)(heap + 1), *end = (const char *)heap + heap->used;
    size_t free_blocks = 0;
    while (at < end) {
        const Header *header = (const Header *)at;
        assert(header->size <= header->capacity && header->capacity % HEAP_ALIGNMENT == 0);
        free_blocks += header->owner == HEAP_FREE;
        at += sizeof *header + header->capacity;
    }
    assert(at == end);
    for (size_t list = 0, capacity = 0; list < CLASS_COUNT; list++) {
        for (uint32_t offset = heap->free_lists[list]; offset;) {
            const Header *header = header_of((const char *)heap + offset);
            assert(offset < heap->used && header->owner == HEAP_FREE && free_blocks);
            assert(heap_size_class(header->capacity, &capacity) == list);
            free_blocks--;
            offset = header->next_free;
        }
    }
}

void *heap_start(void) {
    return heap;
}

#ifdef __SANITIZE_ADDRESS__
void heap_note_replaced(void) {
    ASAN_UNPOISON_MEMORY_REGION(heap, most_used);
    for (Header *header = (Header *)(heap + 1); (char *)header < (char *)heap + heap->used;
         header = (Header *)((char *)(header + 1) + header->capacity)) {
        ASAN_POISON_MEMORY_REGION(header + 1, header->capacity);
        ASAN_UNPOISON_MEMORY_REGION(header + 1, header->owner == HEAP_FREE ? 0 : header->size);
    }
}

__attribute__((no_sanitize("address", "undefined"))) void raw_copy(void *to, const void *from,
                                                                   size_t size) {
    size_t done = 0;
    for (; done + sizeof(long) <= size; done += sizeof(long)) {
        *(volatile long *)((char *)to + done) = *(const long *)((const char *)from + done);
    }
    for (; done < size; done++) {
        ((volatile char *)to)[done] = ((const char *)from)[done];
    }
}

bool raw_equal(const void *own, const void *game, size_t size) {
    char copy[size + 1]; // C has no empty arrays.
    raw_copy(copy, game, size);
    return memcmp(own, copy, size) == 0;
}
#else
void heap_note_replaced(void) {
}

void raw_copy(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}

bool raw_equal(const void *own, const void *game, size_t size) {
    return memcmp(own, game, size) == 0;
}
#endif
