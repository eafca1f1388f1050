// Rewriting a map's text, in XML or in JSON, and writing new ones. All that is not changed stays to
// the byte, apart from the base64 of a layer or chunk that is painted in.
#pragma once

#include "runtime/assets/tile_map.h"
#include "tools/syntax/syntax.h"

typedef struct {
    LtCell at;
    uint32_t cell; // As in a TileGrid.
} CellChange;
typedef VEC(CellChange) CellChanges;

// Each takes a tree from tmx_parse, of a map that tmx_read accepts.

// `layer` counts the tile layers in the file's order, and `grid` is what it holds now. An infinite
// map gains chunks as it needs them; any other passes over cells that are outside it.
GBytes *map_text_set_cells(const SyntaxTree *map, uint32_t layer, const TileGrid *grid,
                           const CellChanges *changes);
GBytes *map_text_add_layer(const SyntaxTree *map, const char *name, bool is_solid); // On top.
GBytes *map_text_add_tileset(const SyntaxTree *map, const char *source, uint32_t first_gid);
bool map_text_is_infinite(const SyntaxTree *map);

// Paths are from the folder of the file that is written.
typedef struct {
    const char *name, *picture;
    int width, height; // Of the picture.
    int tile_width, tile_height, margin, spacing;
} NewTileset;
int new_tileset_count(const NewTileset *tileset, bool is_vertical); // Of its columns, or its rows.
GBytes *map_text_new_tileset(const NewTileset *tileset);
// An infinite one, with a layer for the background and a solid one above that.
GBytes *map_text_new_map(const NewTileset *tileset, const char *source, LtVec2 screen);

uint32_t tile_grid_cell(const TileGrid *grid, LtCell at);
