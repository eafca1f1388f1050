#include "tools/live/libc/script_libc.h"

#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"
#include "tools/live/libc/script_files.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

static struct {
    unsigned short seed[3];
    char *rest_of_text;
} state;

Extent script_libc_state(void) {
    return (Extent){(char *)&state, sizeof state};
}

WRAPPER double WRAP(drand48)(void) {
    return erand48(state.seed);
}

WRAPPER long WRAP(lrand48)(void) {
    return nrand48(state.seed);
}

WRAPPER long WRAP(mrand48)(void) {
    return jrand48(state.seed);
}

WRAPPER void WRAP(srand48)(long seed) {
    state.seed[0] = 0x330e; // As POSIX says.
    state.seed[1] = (unsigned short)seed;
    state.seed[2] = (unsigned short)(seed >> 16);
}

WRAPPER char *WRAP(strtok)(char *text, const char *separators) {
    return strtok_r(text, separators, &state.rest_of_text);
}

void *WRAP(aligned_alloc)(size_t alignment, size_t size); // The runtime's.

WRAPPER void *WRAP(memalign)(size_t alignment, size_t size) {
    return WRAP(aligned_alloc)(alignment, size);
}

WRAPPER size_t WRAP(malloc_usable_size)(void *block) {
    return script_heap_contains(block) ? script_heap_block_at(block).size
                                       : malloc_usable_size(block);
}

WRAPPER int WRAP(mprotect)(void *start, size_t size, int protection) {
    if (!script_heap_contains(start)) {
        return mprotect(start, size, protection);
    }
    if (protection) {
        script_heap_make_usable(start, size);
    }
    return 0;
}

// An arena reserves much and makes it usable bit by bit, by mprotect or by mapping over it. A file
// is read in, unless what is written there is to reach it.
WRAPPER void *WRAP(mmap)(void *wanted, size_t size, int protection, int flags, int file,
                         off_t offset) {
    bool is_anonymous = flags & MAP_ANONYMOUS;
    if (flags & MAP_FIXED && is_anonymous && script_heap_contains(wanted)) {
        WRAP(mprotect)(wanted, size, protection);
        region_zero(wanted, size);
        return wanted;
    }
    bool is_shared = flags & MAP_SHARED && protection & PROT_WRITE;
    bool is_state = answers_are_recorded() && size && !(flags & MAP_FIXED) && !is_shared &&
                    !(protection & PROT_EXEC) && (is_anonymous || script_files_have(file));
    char *start =
        is_state ? script_heap_reserve(size, protection ? size : 0, __builtin_return_address(0))
                 : NULL;
    if (start && !is_anonymous) {
        WRAP(pread)(file, start, size, offset);
    }
    return start ? start : mmap(wanted, size, protection, flags, file, offset);
}

WRAPPER int WRAP(munmap)(void *start, size_t size) {
    if (!script_heap_contains(start)) {
        return munmap(start, size);
    }
    ScriptBlock block = script_heap_block_at(start);
    if (block.start == start && size + PAGE_BYTES > block.size) { // Not a part of it.
        script_heap_free(start);
    }
    return 0;
}

typedef struct {
    void *(*run)(void *);
    void *argument;
} ThreadStart;

static atomic_int threads;

bool script_libc_has_threads(void) {
    return threads > 0;
}

static void end_thread(void *start) {
    g_free(start);
    threads--;
}

static void *run_thread(void *start) {
    static GPrivate ending = G_PRIVATE_INIT(end_thread); // It may leave by pthread_exit.
    g_private_set(&ending, start);
    return ((ThreadStart *)start)->run(((ThreadStart *)start)->argument);
}

WRAPPER int WRAP(pthread_create)(pthread_t *thread, const pthread_attr_t *attributes,
                                 void *(*run)(void *), void *argument) {
    ThreadStart *start = g_memdup2(&(ThreadStart){run, argument}, sizeof *start);
    threads++;
    int error = pthread_create(thread, attributes, run_thread, start);
    if (error) {
        end_thread(start);
    }
    return error;
}
