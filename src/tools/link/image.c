#include "tools/link/image.h"

#include "runtime/base/log.h"
#include "runtime/base/vec.h"
#include "tools/link/machine.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define MIB ((size_t)1 << 20)
#define IMAGE_SIZE (2040 * MIB)

// Each ends short of the next, so that running off one is a fault.
static Region areas[AREA_COUNT] = {
    [AREA_STUBS] = {REGION_IMAGE, 31 * MIB, PROT_READ | PROT_WRITE | PROT_EXEC, 0},
    [AREA_CODE] = {REGION_IMAGE + 32 * MIB, 223 * MIB, PROT_READ | PROT_WRITE | PROT_EXEC, 0},
    [AREA_CONSTANTS] = {REGION_IMAGE + 256 * MIB, 255 * MIB, PROT_READ | PROT_WRITE, 0},
    [AREA_THREAD] = {REGION_IMAGE + 512 * MIB, 63 * MIB, PROT_READ | PROT_WRITE, 0},
    [AREA_DATA] = {REGION_IMAGE + 576 * MIB, 127 * MIB, PROT_READ | PROT_WRITE, 0},
    [AREA_LARGE] = {REGION_IMAGE + 704 * MIB, 1335 * MIB, PROT_READ | PROT_WRITE, 0},
};
static size_t used[AREA_COUNT];
static VEC(Extent) free_code; // By address, and none touches the next.
static int unlocks;

typedef struct {
    const char *name;
    bool is_taken;
} Stub;

static VEC(Stub) stubs;

bool image_contains(const void *address) {
    return extent_contains((Extent){REGION_IMAGE, IMAGE_SIZE}, address);
}

Extent image_extent(Area area) {
    return (Extent){areas[area].start, used[area]};
}

// Code stays executable throughout, as a thread that a script has started may be running it.
static void protect(int writing) {
    for (Area area = AREA_STUBS; area <= AREA_CONSTANTS; area++) {
        int running = area == AREA_CONSTANTS ? 0 : PROT_EXEC;
        mprotect(areas[area].start, areas[area].mapped, PROT_READ | running | writing);
    }
}

void image_unlock(void) {
    if (unlocks++ == 0) {
        protect(PROT_WRITE);
    }
}

void image_lock(void) {
    g_assert(unlocks > 0);
    if (--unlocks == 0) {
        protect(0);
    }
}

static char *reuse_code(size_t size, size_t alignment) {
    VEC_EACH (free_code, gap) {
        if (gap->size >= size && (uintptr_t)gap->start % alignment == 0) {
            char *start = gap->start;
            *gap = (Extent){start + size, gap->size - size};
            vec_filter(free_code, each, each->size);
            return start;
        }
    }
    return NULL;
}

enum { CODE_UNIT = 64 };

char *image_alloc(Area area, size_t size, size_t alignment) {
    // A byte lies between any two, so a pointer to one's end is never the start of the next.
    size = area == AREA_CODE ? align_up(size + 1, CODE_UNIT) : size + (area != AREA_STUBS);
    char *reused = area == AREA_CODE ? reuse_code(size, alignment) : NULL;
    if (reused) {
        return reused;
    }
    size_t start = align_up(used[area], alignment);
    if (!region_grow(&areas[area], start + size)) {
        return NULL;
    }
    used[area] = start + size;
    return areas[area].start + start;
}

static int compare_extents(const void *a, const void *b) {
    return COMPARE((uintptr_t)((const Extent *)a)->start, (uintptr_t)((const Extent *)b)->start);
}

void image_free_code(char *start, size_t size) {
    vec_push(free_code, (Extent){start, align_up(size + 1, CODE_UNIT)});
    vec_sort(free_code, compare_extents);
    for (uint32_t i = free_code.count - 1; i > 0; i--) {
        Extent *before = &free_code.items[i - 1], *after = &free_code.items[i];
        if (before->start + before->size == after->start) {
            before->size += after->size;
            after->size = 0;
        }
    }
    vec_filter(free_code, each, each->size);
}

char *image_find_large(Extent *taken, size_t count, size_t size, size_t alignment) {
    Region *area = &areas[AREA_LARGE];
    vec_sort_items(taken, count, sizeof *taken, compare_extents);
    size_t start = 0;
    for (size_t i = 0; i < count && area->start + start + size >= taken[i].start; i++) {
        size_t end = (size_t)(taken[i].start - area->start) + taken[i].size + 1;
        start = MAX(start, align_up(end, MAX(alignment, PAGE_BYTES)));
    }
    if (!region_grow(area, start + size + 1)) {
        return NULL;
    }
    used[AREA_LARGE] = MAX(used[AREA_LARGE], start + size + 1);
    return area->start + start;
}

static guint hash_bytes(const void *key) {
    const Extent *bytes = key;
    guint hash = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        hash = hash * 31 + (guchar)bytes->start[i];
    }
    return hash;
}

static gboolean same_bytes(const void *left, const void *right) {
    const Extent *a = left, *b = right;
    return a->size == b->size && memcmp(a->start, b->start, a->size) == 0;
}

static char *pooled(GHashTable **pool, Area area, const void *bytes, size_t size,
                    size_t alignment) {
    *pool = *pool ? *pool : g_hash_table_new_full(hash_bytes, same_bytes, g_free, NULL);
    const Extent *known = g_hash_table_lookup(*pool, &(Extent){(char *)bytes, size});
    if (known && (uintptr_t)known->start % alignment == 0) {
        return known->start;
    }
    Extent copy = {image_alloc(area, size, alignment), size};
    if (copy.start) {
        g_assert(unlocks);
        memcpy(copy.start, bytes, size);
        g_hash_table_add(*pool, g_memdup2(&copy, sizeof copy));
    }
    return copy.start;
}

char *image_constant(const void *bytes, size_t size, size_t alignment) {
    static GHashTable *pool;
    // Optimised code wants more alignment for the same text, and is to get the same address.
    return pooled(&pool, AREA_CONSTANTS, bytes, size, MAX(alignment, 8));
}

static VEC(Extent) texts; // By address.

static uint32_t texts_up_to(const void *address) {
    return vec_lower_bound(texts, &(Extent){.start = (char *)((uintptr_t)address + 1)},
                           compare_extents);
}

bool image_is_text(const void *address) {
    uint32_t count = texts_up_to(address);
    return count && extent_contains(texts.items[count - 1], address);
}

char *image_text(const void *bytes, size_t size, size_t alignment) {
    char *text = image_constant(bytes, size, alignment);
    if (text && !image_is_text(text)) {
        uint32_t at = texts_up_to(text);
        vec_resize(texts, texts.count + 1);
        memmove(texts.items + at + 1, texts.items + at, (texts.count - at - 1) * sizeof(Extent));
        texts.items[at] = (Extent){text, size};
    }
    return text;
}

char *image_thunk(const void *function) {
    static GHashTable *pool;
    char code[MACHINE_STUB_SIZE];
    machine_write_far_jump(code, function);
    return pooled(&pool, AREA_STUBS, code, sizeof code, sizeof code);
}

static Stub *stub_at(const void *address) {
    size_t index = (size_t)((const char *)address - areas[AREA_STUBS].start) / MACHINE_STUB_SIZE;
    while (stubs.count <= index) {
        vec_push(stubs, (Stub){0});
    }
    return &stubs.items[index];
}

char *image_stub_new(const char *name) {
    char *stub = image_alloc(AREA_STUBS, MACHINE_STUB_SIZE, MACHINE_STUB_SIZE);
    if (stub) {
        stub_at(stub)->name = name;
    }
    return stub;
}

static void call_gone(const void *stub) {
    char message[256];
    snprintf(message, sizeof message, "a call to %s, which the code no longer has",
             stub_at(stub)->name);
    log_fatal(message);
}

void image_stub_aim(char *stub, const void *code) {
    g_assert(unlocks);
    code ? machine_write_jump(stub, code)
         : machine_write_jump_with_own_address(stub, image_thunk((const void *)call_gone));
}

void image_stub_take(const void *stub) {
    stub_at(stub)->is_taken = true;
}

bool image_stub_is_taken(const void *stub) {
    return stub_at(stub)->is_taken;
}

const char *image_zeroes(size_t size) {
    static Region zeroes = {REGION_ZEROES, IMAGE_SIZE, PROT_READ, 0};
    return region_grow(&zeroes, size + 1) ? zeroes.start : NULL;
}

static VEC(char) thread_initial;
static _Thread_local bool is_linking_thread;

void image_set_thread_initial(const char *address, const void *bytes, size_t size) {
    is_linking_thread = true;
    vec_resize(thread_initial, used[AREA_THREAD]);
    memcpy(thread_initial.items + (address - areas[AREA_THREAD].start), bytes, size);
}

void *image_thread_address(const size_t module_and_offset[2]) {
    static GPrivate copies = G_PRIVATE_INIT(g_aligned_free);
    char *start = is_linking_thread ? areas[AREA_THREAD].start : g_private_get(&copies);
    if (!start) {
        // With room for those that later saves add, as the thread may outlive them.
        start = g_aligned_alloc0(1, thread_initial.count + IMAGE_LARGE, CODE_UNIT);
        g_private_set(&copies, memcpy(start, thread_initial.items, thread_initial.count));
    }
    return start + module_and_offset[1];
}
