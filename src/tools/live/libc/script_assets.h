// The project's files as scripts see them under the tools: only those that an export would hold,
// and with what lt_asset_read gives as input and as part of the game's state.
#pragma once

#include "runtime/assets/assets.h"
#include "tools/link/region.h"
#include "tools/project/project.h"

void script_assets_open(const Project *project); // NULL when it closes.
Extent script_assets_state(void);
AssetBytes script_assets_read(const char *path); // The host's `read_asset`.

// The file that `fopen` is to read for a script's path, for the caller to free.
char *script_assets_locate(const char *path);
void script_assets_note_written(const char *file);
