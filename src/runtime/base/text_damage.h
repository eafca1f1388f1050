// What editors and version control leave in files, so that every reader can name it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DAMAGE_CONFLICT                                                                            \
    "this is a merge-conflict marker; keep one side of the conflict and remove the markers"
#define DAMAGE_LFS_POINTER "is a Git LFS pointer, not the file itself; run `git lfs pull`"

bool text_is_conflict_marker(const char *line);
bool text_is_lfs_pointer(const void *bytes, size_t size);

// Whether a character shows as nothing, or passes for a plain space. Tabs and line ends do not.
bool text_is_invisible(uint32_t character);
