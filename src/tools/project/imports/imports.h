// Turns the files that a game cannot read as they are into forms that it can.
#pragma once

#include "runtime/assets/assets.h"
#include "runtime/base/host.h"

#include <glib.h>

// The host's `import`. With no `visit`, it is for a file that has been loaded, and gives no
// warning.
Imported imports_load(const char *folder, const char *path, LtAsset kind, FileVisitor *visit,
                      void *user);

// Starts to import, beside the game, what a saved file has put out of date and is slow to import.
// True once none is left to wait for, and asset_reload will be quick.
bool imports_prepare(const char *file);

bool imports_begin(const char *folder, const char *path,
                   LtAsset kind); // The host's `begin_import`.
