// What scripts get for `fopen` in an export: it reads the project's files from the pack.
#include "runtime/assets/assets.h"
#include "runtime/base/script_memory.h"

#include <stdio.h>
#include <string.h>

// Outside assets/, a file that the game has written takes the place of the packed one.
WRAPPER FILE *WRAP(fopen)(const char *path, const char *mode) {
    bool only_reads = mode[0] == 'r' && !strchr(mode, '+') && *path && *path != '/';
    AssetBytes packed = only_reads ? asset_packed_bytes(path) : (AssetBytes){0};
    bool is_asset =
        packed.bytes && strncmp(asset_tidy_path(path), "assets/", strlen("assets/")) == 0;
    FILE *file = is_asset ? NULL : os_open_file(path, mode);
    return file || !packed.bytes ? file : os_open_bytes(packed.bytes, packed.size);
}
