// What one use of a painting tool does to a layer's cells.
#pragma once

#include "editor/model/tiles/open_map.h"

enum { STROKE_MAX_CELLS = 1 << 20 };

typedef enum { PAINT_BRUSH, PAINT_RECTANGLE, PAINT_FILL, PAINT_ERASE, PAINT_PICK } PaintTool;

// A block of cells, by rows. An empty one among them leaves what is under it.
typedef struct {
    int columns, rows;
    VEC(uint32_t) cells;
} Stamp;

void stamp_pick(Stamp *stamp, const TileGrid *grid, CellRange range);
void stamp_flip(Stamp *stamp, bool is_vertical);
void stamp_turn(Stamp *stamp); // A quarter, clockwise.

typedef struct {
    Stamp stamp;
    // In place of that, if `terrain` is not zero: of the map's terrain sets, and from 1 in that.
    uint32_t terrain_set, terrain;
} Brush;

typedef struct {
    const OpenMap *map;
    const TileGrid *grid;
    const Brush *brush;
    PaintTool tool;
    LtCell start, last;
    VEC(LtCell) trail; // The cells that the pointer has crossed.
} Stroke;

void stroke_begin(Stroke *stroke, const OpenMap *map, uint32_t layer, const Brush *brush,
                  PaintTool tool, LtCell at);
bool stroke_go_to(Stroke *stroke, LtCell at); // In a straight line. False if it is there already.
CellRange stroke_range(const Stroke *stroke); // From its start to where it is.
CellChanges stroke_changes(const Stroke *stroke); // Each cell once. The caller frees them.
void stroke_free(Stroke *stroke);

// terrain.c: gives those cells that terrain, or with 0 none, and mends the tiles around them.
void terrain_paint(const TerrainSet *set, uint32_t terrain, const TileGrid *grid,
                   CellChanges *cells);

// For a set of cells in a GHashTable of plain pointers. Its low half is the hash.
static inline void *cell_key(LtCell at) {
    return GSIZE_TO_POINTER((gsize)(uint32_t)at.row << 32 |
                            ((uint32_t)at.column + (uint32_t)at.row * 40503U));
}
