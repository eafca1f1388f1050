#include "core/file_stamp.h"

#include <sys/stat.h>

uint64_t file_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return 0;
    }
    uint64_t changed = (uint64_t)info.st_ctim.tv_sec * 1000000000 + (uint64_t)info.st_ctim.tv_nsec;
    return (changed * 1000003 + info.st_ino) * 1000003 + (uint64_t)info.st_size;
}
