// A snapshot can set any pointer, so a recording's are restored only if this copy of the project
// wrote them. Each has a seal: a keyed digest of its line.
#pragma once

#include <glib.h>

// Interned. The key lies in the project's .lathe/, and is made when it is first needed.
const char *seal_of(const char *project_folder, const char *line, size_t length);
