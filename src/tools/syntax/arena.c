#include "tools/syntax/arena.h"

#include "runtime/base/log.h"

#include <glib.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>

enum { FIRST_BLOCK = 16 << 10, HUGE_PAGE = 2 << 20 };

// Blocks grow until each is a huge page: small pages' faults would be a fifth of a big
// file's time.
static void add_block(Arena *arena, size_t least) {
    size_t size = !arena->size                  ? FIRST_BLOCK
                  : arena->size < HUGE_PAGE / 8 ? 4 * arena->size
                                                : HUGE_PAGE;
    size = size < least ? least : size;
    void *block = or_die(size == HUGE_PAGE ? aligned_alloc(HUGE_PAGE, size) : malloc(size));
    if (size == HUGE_PAGE) {
        madvise(block, size, MADV_HUGEPAGE);
    }
    vec_push(arena->blocks, block);
    arena->size = size;
}

void *arena_take(Arena *arena, size_t size, size_t alignment) {
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (!arena->blocks.count || start + size > arena->size) {
        add_block(arena, size);
        start = 0;
    }
    arena->used = start + size;
    return (char *)arena->blocks.items[arena->blocks.count - 1] + start;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1, 1);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

// It changes no byte, so it does no harm whatever has become of that memory.
static void *touch_pages(void *user) {
    g_autofree struct iovec *range = user;
    for (size_t done = 0; done + HUGE_PAGE <= range->iov_len; done += HUGE_PAGE) {
        madvise((char *)range->iov_base + done, HUGE_PAGE, MADV_POPULATE_WRITE);
    }
    return NULL;
}

// Has malloc set the room aside in huge pages, and keep what is freed for the next stage to
// use. The two limits are those that glibc works its own way up to.
void arena_expect_allocations(size_t size) {
    const size_t most = 15 * HUGE_PAGE;
    if (size < 4 * (size_t)HUGE_PAGE) {
        return;
    }
    mallopt(M_MMAP_THRESHOLD, 16 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 32 * HUGE_PAGE);
    size = size < most ? size : most;
    char *room = malloc(size);
    if (room) {
        size_t skipped = -(uintptr_t)room % HUGE_PAGE;
        madvise(room + skipped, size - skipped, MADV_HUGEPAGE);
        // Clearing them is a fifth of the work, and another core can do it.
        struct iovec range = {room + skipped, size - skipped};
        g_thread_unref(g_thread_new("pages", touch_pages, g_memdup2(&range, sizeof range)));
    }
    free(room);
}

void arena_free(Arena *arena) {
    vec_free_with(arena->blocks, free);
    *arena = (Arena){0};
}
