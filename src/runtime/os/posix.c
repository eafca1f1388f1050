// What Linux and Emscripten do alike.
#include "runtime/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int error_unless(bool ok) {
    return ok ? 0 : errno;
}

OsFileInfo os_file_info(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return (OsFileInfo){OS_MISSING, .error = errno};
    }
    uint64_t changed = (uint64_t)info.st_ctim.tv_sec * 1000000000 + (uint64_t)info.st_ctim.tv_nsec;
    uint64_t size = (uint64_t)info.st_size;
    return (OsFileInfo){S_ISREG(info.st_mode)   ? OS_FILE
                        : S_ISDIR(info.st_mode) ? OS_FOLDER
                                                : OS_DEVICE,
                        .size = size, .stamp = (changed * 1000003 + info.st_ino) * 1000003 + size};
}

int os_read_file(const char *path, size_t *size, char **bytes) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    char *all = malloc(*size + 1);
    int error = all ? 0 : ENOMEM;
    size_t done = 0;
    for (ssize_t got = 1; got && !error; done += got > 0 ? (size_t)got : 0) {
        got = read(file, all + done, *size - done);
        error = error_unless(got >= 0 || errno == EINTR);
    }
    close(file);
    if (error) {
        free(all);
        return error;
    }
    all[done] = '\0';
    *bytes = all;
    *size = done;
    return 0;
}

FILE *os_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

// Some C libraries refuse a size of zero, so an empty file is a stream that is at its end.
FILE *os_open_bytes(const void *bytes, size_t size) {
    FILE *file = size ? fmemopen((void *)bytes, size, "rb") : fopen("/dev/null", "r");
    return file || size ? file : fmemopen(NULL, 1, "w+");
}

int os_write_file(const char *path, const char *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t put = write(file, bytes + done, size - done);
        error = error_unless(put >= 0 || errno == EINTR);
        done += put > 0 ? (size_t)put : 0;
    }
    error = error ? error : error_unless(fsync(file) == 0);
    return close(file) != 0 && !error ? errno : error;
}

int os_rename(const char *from, const char *to) {
    return error_unless(rename(from, to) == 0);
}

int os_link(const char *from, const char *to) {
    return error_unless(link(from, to) == 0);
}

int os_remove(const char *path) {
    return error_unless(unlink(path) == 0);
}

int os_make_folders(const char *path) {
    char part[OS_LONGEST_PATH];
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] == '/' || !path[length]) {
            snprintf(part, sizeof part, "%.*s", (int)length, path);
            int error = error_unless(mkdir(part, 0700) == 0);
            if (error && !os_file_info(part).kind) {
                return error;
            }
        }
    }
    return 0;
}

int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *entries = opendir(path);
    if (!entries) {
        return errno;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        visit(user, entry->d_name);
    }
    closedir(entries);
    return 0;
}

OsFolderLock os_lock_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (OsFolderLock){folder, folder >= 0 && flock(folder, LOCK_EX) == 0};
}

void os_unlock_folder(OsFolderLock lock) {
    if (lock.handle >= 0) {
        fsync(lock.handle);
        close(lock.handle);
    }
}

int os_data_folder(char *path) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data = data && data[0] == '/';
    if (!has_data && (!home || !*home)) {
        return ENOENT;
    }
    int length = snprintf(path, OS_LONGEST_PATH, "%s%s", has_data ? data : home,
                          has_data ? "" : "/.local/share");
    return length < OS_LONGEST_PATH ? 0 : ENAMETOOLONG;
}

void *os_allocate_aligned(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

int os_read_clock(int clock, int64_t *nanoseconds) {
    struct timespec now = {0};
    int error = error_unless(clock_gettime(clock, &now) == 0);
    *nanoseconds = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    return error;
}

int os_process_id(void) {
    return (int)getpid();
}

static pthread_mutex_t locks[OS_LOCKS] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

void os_lock(OsLock lock) {
    pthread_mutex_lock(&locks[lock]);
}

void os_unlock(OsLock lock) {
    pthread_mutex_unlock(&locks[lock]);
}

static locale_t plain_locale(void) {
    static locale_t plain;
    return plain = plain ? plain : newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

double os_parse_double(const char *text, char **end) {
    return strtod_l(text, end, plain_locale());
}

void os_print_double(char *text, size_t size, int digits, double number) {
    locale_t outer = uselocale(plain_locale());
    snprintf(text, size, "%.*g", digits, number);
    uselocale(outer);
}
