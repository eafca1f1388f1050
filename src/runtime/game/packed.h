// How the entries of a pack are spelt. Each function writes or reads, as its stream does. What is
// read goes into a value that is all zero, is checked as it comes, and can be freed even if the
// stream has failed.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/assets/tile_map.h"
#include "runtime/world/input/frame.h"
#include "runtime/world/settings.h"

typedef struct {
    Settings settings;
    const char *scene;  // The first one's path.
    const char *code;   // A digest of the scripts that it was made for.
    const char *replay; // Optional: a recording, which is played before any live input.
} GameStart;

void packed_start(Stream *stream, GameStart *start);
void packed_blueprint(Stream *stream, Blueprint *blueprint); // All but its `file`.
void packed_map(Stream *stream, TileMapData *map);           // All but its `path` and `serial`.
