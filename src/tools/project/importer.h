// Gets models through `lathe-import`, a child process, and keeps them in the project's .lathe/.
#pragma once

#include "runtime/assets/assets.h"

#include <glib.h>

// The host's `import_model`.
const char *importer_load(const char *folder, const char *path, FileVisitor *visit, void *user,
                          Model **model);

// Starts to import, beside the game, the models that a saved file has put out of date. True once
// none is left to wait for, and asset_reload will be quick.
bool importer_prepare(const char *file);

// A model as runtime/assets/model_file.h reads it, or NULL.
GBytes *importer_model_bytes(const char *folder, const char *path);
