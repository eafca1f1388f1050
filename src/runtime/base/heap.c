// Blocks lie end to end, each behind a header, in sizes rounded up to a class. A freed block waits
// in a list with those of its class and alignment. So allocation is a few instructions, and depends
// on nothing but the heap.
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
    UNIT = 8,
    SMALL_LIMIT = 1024, // Classes step by a unit up to here, then by quarters of a doubling.
    SMALL_CLASSES = SMALL_LIMIT / UNIT,
    CLASS_COUNT = SMALL_CLASSES + 4 * 22,
    ALIGNMENTS = 4, // From a unit up, by doublings. The last stands for all above it too.
};

typedef struct {
    union {
        uint32_t size;        // As asked for.
        HeapOffset next_free; // Not in the block, which a stale pointer may still write to.
    };
    uint32_t units : 30, owner : 2; // Its capacity goes up to the next header.
} Header;

typedef struct {
    _Alignas(HEAP_ALIGNMENT) uint32_t used;
    HeapOffset free_lists[CLASS_COUNT][ALIGNMENTS];
} Heap;

void *heap_base;
static size_t most_used, committed;

#define heap ((Heap *)heap_base)

static size_t capacity_of(const Header *header) {
    return (size_t)header->units * UNIT;
}

static size_t alignment_class(uintptr_t bits) {
    return (size_t)__builtin_ctzll((bits + UNIT - 1) / UNIT | 1 << (ALIGNMENTS - 1));
}

static Header *header_of(const void *block) {
    return (Header *)block - 1;
}

size_t heap_size_class(size_t size, size_t *capacity) {
    if (size <= SMALL_LIMIT) {
        size_t units = size ? (size + UNIT - 1) / UNIT : 1;
        *capacity = units * UNIT;
        return units - 1;
    }
    size_t doubling = 63 - (size_t)__builtin_clzll(size - 1);
    size_t quarters = (size - 1) >> (doubling - 2);
    *capacity = (quarters + 1) << (doubling - 2);
    return SMALL_CLASSES + (doubling - 10) * 4 + quarters - 4;
}

static bool commit_up_to(size_t size) {
    const size_t piece = 64 << 10, wanted = (size + piece - 1) / piece * piece;
    committed = wanted > committed && os_commit((char *)heap + committed, wanted - committed)
                    ? wanted
                    : committed;
    return size <= committed;
}

void heap_reset(void) {
    heap_base = heap_base ? heap_base : os_reserve(HEAP_LIMIT);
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
    *header = (Header){.units = capacity / UNIT};
    heap->used += sizeof *header + capacity;
    most_used = heap->used > most_used ? heap->used : most_used;
    return header + 1;
}

static HeapOffset take_from_lists(HeapOffset *lists, size_t alignment) {
    for (size_t i = alignment_class(alignment); i < ALIGNMENTS; i++) {
        void *block = heap_at(lists[i]);
        if (lists[i] && ((uintptr_t)block & (alignment - 1)) == 0) {
            assert(header_of(block)->owner == HEAP_FREE);
            lists[i] = header_of(block)->next_free;
            return heap_offset_of(block);
        }
    }
    return 0;
}

void *heap_try_alloc(size_t size, size_t alignment, HeapOwner owner) {
    assert(owner != HEAP_FREE && alignment && (alignment & (alignment - 1)) == 0);
    if (size >= HEAP_LIMIT || alignment >= HEAP_LIMIT) {
        return NULL;
    }
    size_t capacity = 0;
    HeapOffset reused =
        take_from_lists(heap->free_lists[heap_size_class(size, &capacity)], alignment);
    void *block = heap_at(reused);
    if (!reused) {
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
    *header_of(block) = (Header){.size = (uint32_t)size, capacity / UNIT, owner};
    ASAN_POISON_MEMORY_REGION(block, capacity);
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return memset(block, 0, size);
}

void *heap_try_resize(void *block, size_t size, HeapOwner owner) {
    size_t old_size = block ? header_of(block)->size : 0;
    if (block && size >= old_size && size <= capacity_of(header_of(block))) {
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
    HeapOffset *list = &heap->free_lists[heap_size_class(capacity_of(header), &capacity)]
                                        [alignment_class((uintptr_t)block)];
    // A table that has grown out of a large block seldom needs one of that size again.
    if (header->owner == HEAP_ENGINE) {
        os_discard(block, capacity);
    }
    header->owner = HEAP_FREE;
    header->next_free = *list;
    *list = heap_offset_of(block);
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
    char *at = after ? (char *)after + capacity_of(header_of(after)) : (char *)(heap + 1);
    while (at < (char *)heap + heap->used) {
        Header *header = (Header *)at;
        if (header->owner == owner) {
            return header + 1;
        }
        at += sizeof *header + capacity_of(header);
    }
    return NULL;
}

void heap_check(void) {
    const char *at = (const char *)(heap + 1), *end = (const char *)heap + heap->used;
    size_t free_blocks = 0;
    while (at < end) {
        const Header *header = (const Header *)at;
        assert(header->owner == HEAP_FREE || header->size <= capacity_of(header));
        free_blocks += header->owner == HEAP_FREE;
        at += sizeof *header + capacity_of(header);
    }
    assert(at == end);
    for (size_t list = 0, capacity = 0; list < (size_t)CLASS_COUNT * ALIGNMENTS; list++) {
        for (HeapOffset offset = heap->free_lists[list / ALIGNMENTS][list % ALIGNMENTS]; offset;) {
            const Header *header = header_of(heap_at(offset));
            assert(offset < heap->used && header->owner == HEAP_FREE && free_blocks);
            assert(heap_size_class(capacity_of(header), &capacity) == list / ALIGNMENTS);
            free_blocks--;
            offset = header->next_free;
        }
    }
}

#ifdef __SANITIZE_ADDRESS__
void heap_note_replaced(void) {
    ASAN_UNPOISON_MEMORY_REGION(heap, most_used);
    for (Header *header = (Header *)(heap + 1); (char *)header < (char *)heap + heap->used;
         header = (Header *)((char *)(header + 1) + capacity_of(header))) {
        ASAN_POISON_MEMORY_REGION(header + 1, capacity_of(header));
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
