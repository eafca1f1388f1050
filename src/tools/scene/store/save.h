// Replacing the text of files without ever losing any.
#pragma once

#include "runtime/base/problems.h"

#include <glib.h>

typedef struct {
    const char *path;
    GBytes *before, *after; // What it must hold now, and what it is to hold. NULL is no file.
} FileWrite;
typedef VEC(FileWrite) FileWrites;

// Writes all of the files, or none and adds an error. Each is replaced in one move, through any
// symbolic links, and keeps its permissions. One that is read-only, or that no longer holds
// `before`, is refused. If the process is killed, the project's next save or opening
// finishes or undoes the work (journal.h).
bool save_files(const char *project_folder, const FileWrite *files, uint32_t count,
                Problems *problems);
