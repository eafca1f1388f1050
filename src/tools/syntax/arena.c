#include "tools/syntax/arena.h"

#include "runtime/base/log.h"
#include "runtime/os/os.h"

#include <glib.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

enum { FIRST_BLOCK = 16 << 10, MEGABYTE = 1 << 20 };

static void add_block(Arena *arena, size_t least) {
    size_t size = MAX(least, arena->size ? MIN(4 * arena->size, MEGABYTE) : FIRST_BLOCK);
    vec_push(arena->blocks, or_die(malloc(size)));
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
    for (size_t done = 0; done + MEGABYTE <= range->iov_len; done += MEGABYTE) {
        os_commit((char *)range->iov_base + done, MEGABYTE);
    }
    return NULL;
}

// Has malloc set the room aside, and keep what is freed for the next stage to use. The two limits
// are those that glibc works its own way up to. Huge pages would be a little quicker still, but
// twice as slow in a virtual machine that gives free memory back to its host.
void arena_expect_allocations(size_t size) {
    if (size < 8 * (size_t)MEGABYTE) {
        return;
    }
    mallopt(M_MMAP_THRESHOLD, 32 * MEGABYTE);
    mallopt(M_TRIM_THRESHOLD, 64 * MEGABYTE);
    size = MIN(size, 30 * (size_t)MEGABYTE);
    char *room = malloc(size);
    if (room) {
        // Page faults are a fifth of the work, and another core can take them.
        size_t skipped = -(uintptr_t)room % MEGABYTE;
        struct iovec range = {room + skipped, size - skipped};
        g_thread_unref(g_thread_new("pages", touch_pages, g_memdup2(&range, sizeof range)));
    }
    free(room);
}

void arena_free(Arena *arena) {
    vec_free_with(arena->blocks, free);
    *arena = (Arena){0};
}
