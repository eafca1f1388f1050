#pragma once

#include <stdint.h>

// Changes when the file is written or replaced. Zero if it is missing.
uint64_t file_stamp(const char *path);

// Takes a file that has been read, by its interned path, with its stamp at the time.
typedef void FileVisitor(void *user, const char *path, uint64_t stamp);
