// Finding files: a project's, and Lathe's own.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Adds the paths of the files under a folder to `files` and those of it and its subfolders to
// `folders`, by name. Either may be NULL. Hidden names are passed over, and so are the backups and
// lock files of text editors. A folder that links lead to twice is read once.
void files_list(const char *folder, GPtrArray *files, GPtrArray *folders);

bool files_is_hidden(const char *name);

// A path under the prefix that Lathe is installed or built in, such as "include".
char *files_installed(const char *relative);

// A copy of lathe.h and its parts. The prefix's own `include` may be /usr/include, which would give
// Emscripten the wrong libc, and whose changes compilers do not report.
#define INSTALLED_HEADERS "share/lathe/include"
