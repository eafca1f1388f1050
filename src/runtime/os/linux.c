#include "runtime/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

void *os_reserve(size_t size) {
    void *range = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return range == MAP_FAILED ? NULL : range;
}

// Asking for the pages at once is quicker than a fault for each. An older kernel ignores it.
bool os_commit(void *start, size_t size) {
    madvise(start, size, MADV_POPULATE_WRITE);
    return true;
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

char **os_begin(int *count, char **words) { // NOLINT(readability-non-const-parameter)
    (void)count;
    setvbuf(stdout, NULL, _IOLBF, 0);
    return words;
}

int os_run_self(const char *const *words, bool in_place_of_this) {
    char *all[8] = {"game"};
    for (int i = 0; words[i] && i < 6; i++) {
        all[i + 1] = (char *)words[i];
    }
    pid_t child = 0;
    int status = 0;
    if (in_place_of_this) {
        return execv("/proc/self/exe", all);
    }
    bool ok = posix_spawn(&child, "/proc/self/exe", NULL, NULL, all, environ) == 0 &&
              TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && WIFEXITED(status);
    return ok ? WEXITSTATUS(status) : -1;
}

static void (*crash_handler)(const char *what);

static void on_signal(int number) {
    crash_handler(number == SIGFPE    ? "a division by zero"
                  : number == SIGABRT ? "a failed assert, or a call to abort"
                  : number == SIGILL  ? "a bad instruction"
                                      : "a bad pointer, or a stack overflow");
}

void os_catch_crashes(void (*handler)(const char *what)) {
    static char stack[128 << 10];
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    crash_handler = handler;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        sigaction(signals[i], &action, NULL);
    }
}

// The C library has had a function for this only since 2.25.
void os_random_bytes(void *into, size_t size) {
    for (long count = 0, done = 0; (size_t)done < size && count >= 0; done += count) {
        count =
            TEMP_FAILURE_RETRY(syscall(SYS_getrandom, (char *)into + done, size - (size_t)done, 0));
    }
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
