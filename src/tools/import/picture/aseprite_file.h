// An Aseprite file's layers, cels, tilesets and tags, as its published format gives them.
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>

typedef struct {
    bool is_shown, is_background; // The first counts the groups that it is in, as does its opacity.
    float opacity;
    int depth, blend;
    uint32_t tileset;
} AseLayer;

typedef struct {
    int layer, x, y, z;
    float opacity;
    int width, height; // In tiles, for a tile map.
    const uint8_t *data;
    bool is_tile_map;
    uint32_t tile_masks[4]; // Of a tile's number, and of its flips in x, y and the diagonal.
} AseCel;

typedef struct {
    VEC(AseCel) cels;
    float seconds;
    const LtColor *palette; // 256 colours.
} AseFrame;

typedef struct {
    uint32_t id, count;
    int width, height;
    const uint8_t *pixels; // One tile under another.
} AseTileset;

typedef struct {
    const char *name;
    int first, last, repeat; // The last is zero for ever.
    bool is_reversed, turns_back;
} AseTag;

// Every layer and frame that it names exists, and all its pixels are there.
typedef struct {
    int width, height, pixel_size, transparent_index;
    VEC(AseLayer) layers;
    VEC(AseFrame) frames;
    VEC(AseTileset) tilesets;
    VEC(AseTag) tags;
} AseFile;

bool aseprite_file_read(AseFile *file, const uint8_t *bytes,
                        size_t size); // False if it is damaged.
