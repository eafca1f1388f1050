#undef _FORTIFY_SOURCE
#include "io_failure.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((typeof(name) *)dlsym(RTLD_NEXT, #name))

// Under a name of its own in C, as libc's headers have declared the other.
#define REPLACE(type, name, ...)                                                                   \
    __attribute__((visibility("default"))) type replaced_##name(__VA_ARGS__) __asm__(#name);       \
    type replaced_##name(__VA_ARGS__)

typedef enum { NEEDS_NO_ROOM, NEEDS_ROOM } Need;

static IoFailure *io_failure;

IoFailure *io_failure_open(const char *path) {
    int file = REAL(open)(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || REAL(ftruncate)(file, sizeof *io_failure) != 0) {
        abort();
    }
    io_failure = mmap(NULL, sizeof *io_failure, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return io_failure;
}

__attribute__((constructor)) static void join(void) {
    const char *path = getenv(IO_FAILURE_VARIABLE);
    if (path) {
        io_failure_open(path);
    }
}

// A relative path starts from the descriptor `from`. With no path, that is the file.
static bool is_watched(int from, const char *path) {
    if (!io_failure || io_failure->kind == IO_FAILURE_NONE) {
        return false;
    }
    char link[64] = "/proc/self/cwd", start[PATH_MAX] = "";
    if (from != AT_FDCWD) {
        snprintf(link, sizeof link, "/proc/self/fd/%d", from);
    }
    bool is_whole = path && path[0] == '/';
    return (is_whole || readlink(link, start, sizeof start - 1) > 0) &&
           strncmp(is_whole ? path : start, io_failure->folder, strlen(io_failure->folder)) == 0;
}

// Counts the call, and gives the error that it is to meet, or 0.
static int fate(int from, const char *path, Need need) {
    if (!is_watched(from, path) || (io_failure->kind == IO_FAILURE_FULL && need == NEEDS_NO_ROOM)) {
        return 0;
    }
    int left = io_failure->calls_left--;
    switch ((IoFailureKind)io_failure->kind) {
    case IO_FAILURE_FULL:
        return left <= 0 ? ENOSPC : 0;
    case IO_FAILURE_READ_ONLY:
        return left <= 0 ? EROFS : 0;
    default:
        return left == 0 ? EIO : 0;
    }
}

static bool strike(int error) {
    if (error && io_failure->kind == IO_FAILURE_KILL) {
        raise(SIGKILL);
    }
    errno = error ? error : errno;
    return error != 0;
}

static bool fails(int from, const char *path, Need need) {
    return strike(fate(from, path, need));
}

static int open_file(int from, const char *path, int flags, va_list rest) {
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    bool is_new = flags & O_CREAT && faccessat(from, path, F_OK, 0) != 0;
    return (flags & O_ACCMODE) != O_RDONLY && fails(from, path, is_new ? NEEDS_ROOM : NEEDS_NO_ROOM)
               ? -1
               : REAL(openat)(from, path, flags, mode);
}

#define REPLACE_OPEN(name, from, ...)                                                              \
    REPLACE(int, name, __VA_ARGS__, int flags, ...) {                                              \
        va_list rest;                                                                              \
        va_start(rest, flags);                                                                     \
        int file = open_file(from, path, flags, rest);                                             \
        va_end(rest);                                                                              \
        return file;                                                                               \
    }

REPLACE_OPEN(open, AT_FDCWD, const char *path)
REPLACE_OPEN(open64, AT_FDCWD, const char *path)
REPLACE_OPEN(openat, from, int from, const char *path)

REPLACE(ssize_t, write, int file, const void *bytes, size_t size) {
    int error = fate(file, NULL, NEEDS_ROOM);
    if (error && size > 1 && io_failure->calls_left == -1 && io_failure->kind != IO_FAILURE_ERROR) {
        ssize_t half = REAL(write)(file, bytes, size / 2);
        strike(error);
        return half;
    }
    return strike(error) ? -1 : REAL(write)(file, bytes, size);
}

// stdio's own calls cannot be reached, so a stream that is to fail writes to a device that is full.
static FILE *open_stream(const char *path, const char *mode) {
    if (mode[0] != 'r' && fails(AT_FDCWD, path, NEEDS_ROOM)) {
        return NULL;
    }
    FILE *stream = REAL(fopen)(path, mode);
    if (stream && mode[0] != 'r' && fails(AT_FDCWD, path, NEEDS_ROOM)) {
        int full = REAL(open)("/dev/full", O_RDWR);
        dup2(full, fileno(stream));
        close(full);
    }
    return stream;
}

REPLACE(FILE *, fopen, const char *path, const char *mode) {
    return open_stream(path, mode);
}

REPLACE(FILE *, fopen64, const char *path, const char *mode) {
    return open_stream(path, mode);
}

REPLACE(int, fsync, int file) {
    return fails(file, NULL, NEEDS_ROOM) ? -1 : 0; // No test cuts the power, so none need wait.
}

REPLACE(int, ftruncate, int file, off_t size) {
    return fails(file, NULL, NEEDS_NO_ROOM) ? -1 : REAL(ftruncate)(file, size);
}

REPLACE(int, fchmod, int file, mode_t mode) {
    return fails(file, NULL, NEEDS_NO_ROOM) ? -1 : REAL(fchmod)(file, mode);
}

REPLACE(int, mkdir, const char *path, mode_t mode) {
    bool is_new = faccessat(AT_FDCWD, path, F_OK, 0) != 0;
    return is_new && fails(AT_FDCWD, path, NEEDS_ROOM) ? -1 : REAL(mkdir)(path, mode);
}

REPLACE(int, link, const char *from, const char *to) {
    return fails(AT_FDCWD, to, NEEDS_ROOM) ? -1 : REAL(link)(from, to);
}

REPLACE(int, rename, const char *from, const char *to) {
    return fails(AT_FDCWD, to, NEEDS_NO_ROOM) ? -1 : REAL(rename)(from, to);
}

REPLACE(int, renameat, int from_folder, const char *from, int to_folder, const char *to) {
    return fails(to_folder, to, NEEDS_NO_ROOM) ? -1
                                               : REAL(renameat)(from_folder, from, to_folder, to);
}

REPLACE(int, unlink, const char *path) {
    return fails(AT_FDCWD, path, NEEDS_NO_ROOM) ? -1 : REAL(unlink)(path);
}

REPLACE(int, unlinkat, int folder, const char *path, int flags) {
    return fails(folder, path, NEEDS_NO_ROOM) ? -1 : REAL(unlinkat)(folder, path, flags);
}

REPLACE(int, access, const char *path, int mode) {
    int result = REAL(access)(path, mode);
    bool is_refused = result == 0 && mode & W_OK && is_watched(AT_FDCWD, path) &&
                      io_failure->kind == IO_FAILURE_READ_ONLY;
    return strike(is_refused ? EROFS : 0) ? -1 : result;
}
