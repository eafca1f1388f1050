// Finding, reading and writing files: a project's, and Lathe's own.
#pragma once

#include "tools/syntax/file_bytes.h"

#include <glib.h>
#include <stdbool.h>

// Adds the paths of the files under a folder to `files` and those of it and its subfolders to
// `folders`, by name. Either may be NULL. Hidden names are passed over, and so are the backups and
// lock files of text editors. A folder that links lead to twice is read once. A link to nothing
// counts as a file, so that its reader reports it.
void files_list(const char *folder, GPtrArray *files, GPtrArray *folders);
GPtrArray *files_under(const char *folder); // Its files alone, in a new array.

bool files_is_hidden(const char *name);
const char *files_extension(const char *path); // From its dot, or else the end of the path.

int files_compare(const void *a, const void *b); // For sorting an array of names, byte by byte.

#define FILES_ANY_SIZE G_MAXINT64

GBytes *files_map(const char *path); // Without a copy, or NULL. The file must not shrink meanwhile.

char *files_digest(GBytes *content); // NULL, for a missing file, has one too.

// Replaces a file in one move, and makes its folder if need be.
bool files_write(const char *path, GBytes *content, GError **error);

void files_remove(const char *path); // With all that it holds. Links are not followed.

// A path in the project's .lathe/, absolute. For a project that cannot be written to, the same in a
// folder of its own in the user's cache.
char *files_private(const char *project_folder, const char *relative);

// A path under the prefix that Lathe is installed or built in, such as "include".
char *files_installed(const char *relative);

// A copy of lathe.h and its parts. The prefix's own `include` may be /usr/include, which would give
// Emscripten the wrong libc, and whose changes compilers do not report.
#define INSTALLED_HEADERS "share/lathe/include"

#define files_read(path, most)                                                                     \
    file_bytes(path, most, NULL) // NULL, without the reason, if it cannot.
