// For LD_PRELOAD: counts the calls that ask the C library or the kernel for memory, and prints
// "allocations: N" when the program ends.
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

// glibc's own names for its allocator. Looking them up with dlsym would allocate.
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static atomic_long calls;

static void *counted(void *block) {
    calls++;
    return block;
}

#pragma GCC visibility push(default)

void *malloc(size_t size) {
    return counted(real_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return counted(real_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    return counted(real_realloc(block, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return counted(real_memalign(alignment, size));
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    return counted((void *)syscall(SYS_mmap, address, size, protection, flags, file, offset));
}

#pragma GCC visibility pop

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "allocations: %ld\n", (long)calls);
}
