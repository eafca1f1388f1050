#include "tools/live/libc/script_libc.h"

#include "runtime/base/script_memory.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"
#include "tools/live/libc/script_files.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

double script_drand48(void) WRAPS("drand48");
long script_lrand48(void) WRAPS("lrand48");
long script_mrand48(void) WRAPS("mrand48");
void script_srand48(long seed) WRAPS("srand48");
char *script_strtok(char *text, const char *separators) WRAPS("strtok");
void *script_memalign(size_t alignment, size_t size) WRAPS("memalign");
size_t script_usable_size(void *block) WRAPS("malloc_usable_size");
void *script_mmap(void *wanted, size_t size, int protection, int flags, int file, off_t offset)
    WRAPS("mmap");
int script_munmap(void *start, size_t size) WRAPS("munmap");
int script_mprotect(void *start, size_t size, int protection) WRAPS("mprotect");
int script_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) WRAPS("pthread_create");
void *script_aligned_alloc(size_t alignment, size_t size) WRAPS("aligned_alloc");

static struct {
    unsigned short seed[3];
    char *rest_of_text;
} state;

Extent script_libc_state(void) {
    return (Extent){(char *)&state, sizeof state};
}

double script_drand48(void) {
    return erand48(state.seed);
}

long script_lrand48(void) {
    return nrand48(state.seed);
}

long script_mrand48(void) {
    return jrand48(state.seed);
}

void script_srand48(long seed) {
    state.seed[0] = 0x330e; // As POSIX says.
    state.seed[1] = (unsigned short)seed;
    state.seed[2] = (unsigned short)(seed >> 16);
}

char *script_strtok(char *text, const char *separators) {
    return strtok_r(text, separators, &state.rest_of_text);
}

void *script_memalign(size_t alignment, size_t size) {
    return script_aligned_alloc(alignment, size);
}

size_t script_usable_size(void *block) {
    return script_heap_contains(block) ? script_heap_block_at(block).size
                                       : malloc_usable_size(block);
}

// An arena reserves much and makes it usable bit by bit, by mprotect or by mapping over it. A file
// is read in, unless what is written there is to reach it.
void *script_mmap(void *wanted, size_t size, int protection, int flags, int file, off_t offset) {
    bool is_anonymous = flags & MAP_ANONYMOUS;
    if (flags & MAP_FIXED && is_anonymous && script_heap_contains(wanted)) {
        script_mprotect(wanted, size, protection);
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
        script_pread(file, start, size, offset);
    }
    return start ? start : mmap(wanted, size, protection, flags, file, offset);
}

int script_munmap(void *start, size_t size) {
    if (!script_heap_contains(start)) {
        return munmap(start, size);
    }
    ScriptBlock block = script_heap_block_at(start);
    if (block.start == start && size + PAGE_BYTES > block.size) { // Not a part of it.
        script_heap_free(start);
    }
    return 0;
}

int script_mprotect(void *start, size_t size, int protection) {
    if (!script_heap_contains(start)) {
        return mprotect(start, size, protection);
    }
    if (protection) {
        script_heap_make_usable(start, size);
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

int script_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    ThreadStart *start = g_memdup2(&(ThreadStart){run, argument}, sizeof *start);
    threads++;
    int error = pthread_create(thread, attributes, run_thread, start);
    if (error) {
        end_thread(start);
    }
    return error;
}
