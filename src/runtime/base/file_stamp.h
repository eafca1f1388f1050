// A stamp is a cheap way to tell that a file has changed, without reading it.
#pragma once

#include "runtime/os/os.h"

// Changes when the file is written or replaced. Zero if it is missing.
static inline uint64_t file_stamp(const char *path) {
    return os_file_info(path).stamp;
}

// Takes a file that has been read, by its interned path, with its stamp at the time.
typedef void FileVisitor(void *user, const char *path, uint64_t stamp);
