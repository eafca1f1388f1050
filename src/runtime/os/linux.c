#include "runtime/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void *os_reserve(size_t size) {
    void *range = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return range == MAP_FAILED ? NULL : range;
}

void os_discard(void *start, size_t size) {
    const size_t page = (size_t)getpagesize(), skipped = -(uintptr_t)start % page;
    if (size >= 16 * page) {
        madvise((char *)start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
    }
}

void os_keep_freed_memory(void) {
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
}

const void *os_program_variables(size_t *size) {
    extern char first[] __asm__("__data_start"), past[] __asm__("_end");
    *size = (size_t)(past - first);
    return first;
}

int os_map_file(const char *path, size_t *size, const void **bytes) {
    struct stat info = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    *bytes = file < 0 || fstat(file, &info) != 0 ? MAP_FAILED
             : info.st_size ? mmap(NULL, info.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                            : "";
    int error = *bytes == MAP_FAILED ? errno : 0;
    if (file >= 0) {
        close(file);
    }
    *size = (size_t)info.st_size;
    return error;
}

int os_program_folder(char *path) {
    ssize_t length = readlink("/proc/self/exe", path, OS_LONGEST_PATH);
    char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    *(slash ? slash : path) = '\0';
    return slash ? 0 : ENOENT;
}

bool os_is_stderr_read(void) {
    struct stat info = {0};
    fstat(STDERR_FILENO, &info);
    return isatty(STDERR_FILENO) || S_ISFIFO(info.st_mode) || S_ISREG(info.st_mode);
}

struct OsThread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

static void *run_thread(void *thread) {
    ((OsThread *)thread)->run(((OsThread *)thread)->user);
    return NULL;
}

OsThread *os_start_thread(void (*run)(void *user), void *user) {
    OsThread *thread = malloc(sizeof *thread);
    if (thread) {
        *thread = (OsThread){.run = run, .user = user};
    }
    if (thread && pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        free(thread);
        return NULL;
    }
    return thread;
}

void os_join_thread(OsThread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}
