#include "tools/syntax/file_bytes.h"

#include "runtime/base/text.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_check_size(const char *path, uint64_t size, size_t most, Problems *problems) {
    if (size > most) {
        problems_error(problems, (Place){text_intern(path), 1, 1},
                       "the file is larger than %zu MiB; split it up", most >> 20);
    }
    return size <= most;
}

GBytes *file_bytes(const char *path, size_t most, Problems *problems) {
    struct stat info;
    bool is_readable = stat(path, &info) == 0 && access(path, R_OK) == 0;
    int reason = errno;
    char *bytes = NULL;
    size_t size = 0;
    g_autoptr(GError) error = NULL;
    if (is_readable && S_ISREG(info.st_mode) && (uint64_t)info.st_size <= most &&
        g_file_get_contents(path, &bytes, &size, &error)) {
        return g_bytes_new_take(bytes, size);
    }
    if (!problems) {
        return NULL;
    }
    Place place = {text_intern(path), 1, 1};
    if (!is_readable && (reason == ENOENT || reason == ENOTDIR)) {
        problems_error(problems, place, "there is no such file; check its name and folder");
    } else if (!is_readable) {
        problems_error(problems, place, "the file cannot be read (%s); check its permissions",
                       g_strerror(reason));
    } else if (!S_ISREG(info.st_mode)) {
        problems_error(problems, place, "this is %s, not a file; name a file instead",
                       S_ISDIR(info.st_mode) ? "a folder" : "a device or pipe");
    } else if (error) {
        problems_error(problems, place, "the file cannot be read (%s); try again", error->message);
    } else {
        file_check_size(path, info.st_size, most, problems);
    }
    return NULL;
}
