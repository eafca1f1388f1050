// A game in a browser has no program folder and no terminal, so nothing calls those functions.
#include "runtime/os/os.h"

#include <stdlib.h>
#include <unistd.h>

// Emscripten's mmap would touch every page.
void *os_reserve(size_t size) {
    return aligned_alloc(4096, size);
}

// WebAssembly's memory never shrinks.
bool os_commit(void *start, size_t size) {
    (void)start, (void)size;
    return true;
}

void os_discard(void *start, size_t size) {
    (void)start, (void)size;
}

const void *os_program_variables(size_t *size) {
    extern char first[] __asm__("__global_base"), past[] __asm__("__data_end");
    *size = (size_t)(past - first);
    return first;
}

// They would need special headers from the server.
OsThread *os_start_thread(void (*run)(void *user), void *user) {
    (void)run, (void)user;
    return NULL;
}

void os_join_thread(OsThread *thread) {
    (void)thread;
}

void os_random_bytes(void *into, size_t size) {
    for (size_t done = 0; done < size; done += 256) {
        getentropy((char *)into + done, size - done < 256 ? size - done : 256);
    }
}
