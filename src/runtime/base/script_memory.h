// What scripts get for malloc and its relatives: a call to one of these names goes to the same name
// after `__wrap_`, so that what they allocate is part of the game's state. So is the state of
// `rand` (runtime/world/world.c). `qsort` is stable, the clocks are recorded, and a failed `assert`
// is a fault like any other. The tools wrap more names.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define WRAP(name) __wrap_##name
#ifdef _WIN32
#define WRAPPER
#else
#define WRAPPER __attribute__((visibility("default"), used))
#endif

#define SCRIPT_MEMORY_WRAPPED                                                                      \
    "malloc", "calloc", "realloc", "reallocarray", "free", "strdup", "strndup", "aligned_alloc",   \
        "posix_memalign", "getline", "getdelim", "__getdelim", "asprintf", "vasprintf",            \
        "__asprintf_chk", "__vasprintf_chk", "realpath", "rand", "srand", "random", "srandom",     \
        "qsort", "clock_gettime", "timespec_get", "gettimeofday", "clock", "time", "getpid",       \
        "getrandom", "getentropy", "arc4random", "arc4random_buf", "arc4random_uniform",           \
        "__assert_fail"

// Only this thread's allocations go to the world. Any other's go to libc.
void script_memory_claim_thread(void);

// Shows all memory in which scripts can keep a pointer, but for nodes and the stack. False if they
// have some that is out of sight.
typedef void MemoryVisitor(const void *start, size_t size);
bool script_memory_visit(MemoryVisitor *visit);

// For an exported game whose scripts keep nothing in a library's memory, a mapping or a thread.
void script_memory_vouch_for_sight(void);

// Where scripts' blocks lie. That is the world's heap, unless the tools give one that can be
// checked. `caller` is an address in the code that asked.
typedef struct ScriptHeap {
    bool (*is_open)(void); // For new blocks, on the game's thread. They are libc's otherwise.
    bool (*contains)(const void *address);
    void *(*allocate)(size_t size, size_t alignment, const void *caller); // Zeroed, or NULL.
    void *(*resize)(void *block, size_t size, const void *caller);
    void (*release)(void *block);
    size_t (*size_of)(const void *block);
    bool (*visit_all)(MemoryVisitor *visit);
} ScriptHeap;

// What the wrapped functions are made of. Each sets errno as it fails.
void *script_memory_allocate(size_t size, size_t alignment, const void *caller);
void *script_memory_resize(void *block, size_t size, const void *caller);
void *script_memory_resize_array(void *block, size_t count, size_t size, const void *caller);

#ifdef __EMSCRIPTEN__
#define CALLER NULL // It would be worked out from a stack trace.
#else
#define CALLER __builtin_return_address(0)
#endif

// For a built-in kind's own array. It lies in the world's heap, out of the reach of an overrun, but
// is carried through reloads as a script's block is, and a snapshot may bring it back as one.
void *script_memory_resize_own(void *block, size_t size);
size_t script_memory_size_of_own(const void *block);
void script_memory_free_own(void *block);
