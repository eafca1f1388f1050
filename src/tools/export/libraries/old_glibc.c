// For a Linux game: what its C library would otherwise have to be recent for.
#include <fcntl.h>
#include <stddef.h>
#include <sys/syscall.h>

long syscall(long number, ...);

#define OWN __attribute__((visibility("hidden")))

typedef void Constructor(int count, char **words, char **environment);

static void construct(int count, char **words, char **environment) {
    extern Constructor *__init_array_start[], *__init_array_end[];
    for (Constructor **each = __init_array_start; each < __init_array_end; each++) {
        (*each)(count, words, environment);
    }
}

// Before 2.34, a program hands over the function that runs its constructors.
int old_start(void *main, int count, char **words, Constructor *init, void *fini, void *end,
              void *stack);
__asm__(".symver old_start, __libc_start_main@GLIBC_2.2.5");

OWN int __libc_start_main(void *main, int count, char **words, void *init, void *fini, void *end,
                          void *stack) {
    (void)init;
    return old_start(main, count, words, construct, fini, end, stack);
}

// These became functions in 2.33. On x86-64, the kernel's struct is the library's.
#define FORWARD(name, ...)                                                                         \
    OWN int own_##name(long first, long second) __asm__(#name);                                    \
    int own_##name(long first, long second) {                                                      \
        return (int)syscall(__VA_ARGS__);                                                          \
    }                                                                                              \
    OWN int own_##name##64(long, long)__asm__(#name "64") __attribute__((alias(#name)));

FORWARD(stat, SYS_newfstatat, AT_FDCWD, first, second, 0)
FORWARD(lstat, SYS_newfstatat, AT_FDCWD, first, second, AT_SYMLINK_NOFOLLOW)
FORWARD(fstat, SYS_fstat, first, second)
