// Reading a whole file that a user has named, which may be anything.
#pragma once

#include "runtime/base/problems.h"

#include <glib.h>

// NULL unless it is an ordinary file of at most `most` bytes: a pipe or a device is never opened.
// The bytes have a NUL after them. `problems` is optional, and gets the reason.
GBytes *file_bytes(const char *path, size_t most, Problems *problems);

// False, with an error, if the size is over `most`, which is a whole number of MiB.
bool file_check_size(const char *path, uint64_t size, size_t most, Problems *problems);
