// The project's files as scripts see them under the tools: only those that an export would hold,
// and with what lt_asset_read gives as input and as part of the game's state.
#pragma once

#include "link/region.h"

struct Workshop;

void script_assets_open(const struct Workshop *workshop); // NULL when it closes.
Extent script_assets_state(void);

// The file that `fopen` is to read for a script's path, for the caller to free.
char *script_assets_locate(const char *path);
void script_assets_note_written(const char *file);
