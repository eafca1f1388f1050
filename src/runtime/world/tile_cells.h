// A TileLayer's cells: those of its file, under those that scripts have changed. The changes lie in
// the layer itself, so they rewind.
#pragma once

#include "runtime/assets/tile_map.h"

// It is good until the layer changes.
typedef struct {
    const TileMapData *map;
    const TileGrid *grid; // NULL if no file gives it cells.
    const TileChunk *changes;
    uint32_t change_count;
    CellRange bounds; // Holds all that are not empty.
    Box reach;        // As a grid's.
    Solidity solidity;

    // The chunk that was last read.
    int x, y;
    const TileChunk *written, *changed;
} TileCells;

// In a changed chunk, zero is "as in the file".
#define CELL_CLEARED CELL_GID

// False if it has no tiles to show.
bool tile_cells_open(TileCells *cells, const LtTileLayer *layer);

static inline bool tile_cells_may_be_solid(const TileCells *cells) {
    return cells->solidity == SOLID_YES ||
           (cells->solidity == SOLID_UNSAID && cells->map->has_solid_tiles);
}

void tile_cells_seek(TileCells *cells, int chunk_x, int chunk_y);

static inline uint32_t tile_cells_at(TileCells *cells, int column, int row) {
    if (chunk_of(column) != cells->x || chunk_of(row) != cells->y) {
        tile_cells_seek(cells, chunk_of(column), chunk_of(row));
    }
    int at = place_in_chunk(column, row);
    uint32_t changed = cells->changed ? cells->changed->cells[at] : 0;
    return changed          ? (changed == CELL_CLEARED ? 0 : changed)
           : cells->written ? cells->written->cells[at]
                            : 0;
}

// Of the chunks that a layer has, whatever a snapshot has said.
uint32_t tile_layer_chunk_count(const LtTileLayer *layer);

// `change` is as it is kept.
void tile_layer_change(LtTileLayer *layer, int column, int row, uint32_t change);
void tile_layer_undo_changes(LtTileLayer *layer);
