#include "runtime/world/tile_cells.h"

#include "runtime/base/fingerprint.h"
#include "runtime/base/script_memory.h"

#include <limits.h>

uint32_t tile_layer_chunk_count(const LtTileLayer *layer) {
    size_t room =
        layer->chunks_ ? script_memory_size_of_own(layer->chunks_) / sizeof(TileChunk) : 0;
    return layer->chunk_count_ < room ? layer->chunk_count_ : (uint32_t)room;
}

static bool is_whole(const TileChunk *chunk) {
    return chunk->cells &&
           script_memory_size_of_own(chunk->cells) >= CHUNK_CELLS * sizeof *chunk->cells;
}

bool tile_cells_open(TileCells *cells, const LtTileLayer *layer) {
    const TileMapData *map = layer->map && *layer->map
                                 ? tile_map_find(layer->map)
                                 : tile_map_of_sheet(layer->texture, layer->cell_size);
    const TileGrid *grid = tile_map_grid(map, layer->id);
    *cells = (TileCells){map, grid, layer->chunks_, tile_layer_chunk_count(layer), .x = INT_MIN};
    if (grid) {
        cells->bounds = grid->bounds;
        cells->reach = grid->reach;
        cells->solidity = grid->solidity;
    }
    if (map && cells->change_count) {
        CellRange changed;
        for (int axis = 0; axis < 2; axis++) {
            changed.first[axis] =
                layer->first_[axis] > -FARTHEST_CELL ? layer->first_[axis] : -FARTHEST_CELL;
            changed.end[axis] =
                layer->end_[axis] < FARTHEST_CELL ? layer->end_[axis] : FARTHEST_CELL;
        }
        cells->bounds = cell_range_union(cells->bounds, changed);
        cells->reach = map->reach;
    }
    return map != NULL;
}

void tile_cells_seek(TileCells *cells, int chunk_x, int chunk_y) {
    cells->x = chunk_x;
    cells->y = chunk_y;
    cells->written = cells->grid ? chunk_find(cells->grid->chunks.items, cells->grid->chunks.count,
                                              chunk_x, chunk_y)
                                 : NULL;
    cells->changed = chunk_find(cells->changes, cells->change_count, chunk_x, chunk_y);
    cells->changed = cells->changed && is_whole(cells->changed) ? cells->changed : NULL;
}

static TileChunk *add_chunk(LtTileLayer *layer, int x, int y) {
    uint32_t count = tile_layer_chunk_count(layer), at = chunk_place(layer->chunks_, count, x, y);
    if (!layer->chunks_ ||
        (count + 1) * sizeof(TileChunk) > script_memory_size_of_own(layer->chunks_)) {
        layer->chunks_ =
            script_memory_resize_own(layer->chunks_, (count + 1 + count / 2) * sizeof(TileChunk));
    }
    memmove(layer->chunks_ + at + 1, layer->chunks_ + at, (count - at) * sizeof(TileChunk));
    layer->chunk_count_ = count + 1;
    layer->chunks_[at] = (TileChunk){x, y, 0, NULL};
    return &layer->chunks_[at];
}

static uint64_t fingerprint_of(int column, int row, uint32_t change) {
    return change
               ? fingerprint_word(
                     fingerprint_word(0, (uint64_t)(uint32_t)column << 32 | (uint32_t)row), change)
               : 0;
}

void tile_layer_change(LtTileLayer *layer, int column, int row, uint32_t change) {
    TileChunk *chunk = (TileChunk *)chunk_find(layer->chunks_, tile_layer_chunk_count(layer),
                                               chunk_of(column), chunk_of(row));
    if (!chunk && !change) {
        return;
    }
    chunk = chunk ? chunk : add_chunk(layer, chunk_of(column), chunk_of(row));
    if (!is_whole(chunk)) {
        chunk->cells = script_memory_resize_own(chunk->cells, CHUNK_CELLS * sizeof *chunk->cells);
    }
    uint32_t *cell = &chunk->cells[place_in_chunk(column, row)];
    uint64_t difference = fingerprint_of(column, row, *cell) ^ fingerprint_of(column, row, change);
    *cell = change;
    chunk->fingerprint ^= difference;
    layer->fingerprint_ ^= difference;
    if (change && change != CELL_CLEARED) {
        CellRange all = cell_range_union(
            (CellRange){{layer->first_[0], layer->first_[1]}, {layer->end_[0], layer->end_[1]}},
            (CellRange){{column, row}, {column + 1, row + 1}});
        memcpy(layer->first_, all.first, sizeof all.first);
        memcpy(layer->end_, all.end, sizeof all.end);
    }
}

void tile_layer_undo_changes(LtTileLayer *layer) {
    for (uint32_t i = 0, count = tile_layer_chunk_count(layer); i < count; i++) {
        script_memory_free_own(layer->chunks_[i].cells);
    }
    script_memory_free_own(layer->chunks_);
    layer->chunks_ = NULL;
    layer->chunk_count_ = 0;
    layer->fingerprint_ = 0;
    layer->first_[0] = layer->first_[1] = layer->end_[0] = layer->end_[1] = 0;
}
