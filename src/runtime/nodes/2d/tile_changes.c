// Changing cells, and those changes as text for a save game.
//
// The text is "tiles1", and then ";X,Y:" and 256 cells for each chunk that has changes. X and Y
// count chunks, and the cells go by rows with commas between. Each is a gid with its flips in
// decimal, or 0 for one that is cleared, or nothing for one that is as in the file. "*N" after it
// repeats it N times.
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/base/text_buffer.h"
#include "runtime/world/tile_cells.h"
#include "runtime/world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char heading[] = "tiles1";

void lt_tile_set(LtTileLayer *layer, int column, int row, uint32_t gid) {
    TileCells cells;
    if (!layer || !world_may_change("lt_tile_set")) {
        return;
    }
    gid = gid & CELL_GID ? gid : 0;
    if (!tile_cells_open(&cells, layer)) {
        log_warn_once(
            "'%s' has no tiles to set; give it a texture, or the map of a TileMap in this scene",
            lt_node_name(&layer->node));
    } else if (gid && !tile_map_tile(cells.map, gid)) {
        log_warn_once("lt_tile_set: '%s' has no tile with that gid; they go from 1 to %u",
                      lt_node_name(&layer->node), cells.map->tiles.count - 1);
    } else if (column < -FARTHEST_CELL || column >= FARTHEST_CELL || row < -FARTHEST_CELL ||
               row >= FARTHEST_CELL) {
        log_warn_once("lt_tile_set: a column or a row must be within %d of zero", FARTHEST_CELL);
    } else {
        cells.change_count = 0;
        if (!layer->chunks_ && !layer->id) {
            lt_group_add(LT_TILE_LAYERS, &layer->node);
        }
        tile_layer_change(layer, column, row,
                          gid == tile_cells_at(&cells, column, row) ? 0
                          : gid                                     ? gid
                                                                    : CELL_CLEARED);
    }
}

static void append_chunk(TextBuffer *text, const TileChunk *chunk) {
    text_add(text, ";%d,%d:", chunk->x, chunk->y);
    for (int at = 0, end = 0; at < CHUNK_CELLS; at = end) {
        uint32_t cell = chunk->cells[at];
        while (end < CHUNK_CELLS && chunk->cells[end] == cell) {
            end++;
        }
        text_add(text, "%s", at ? "," : "");
        if (cell) {
            text_add(text, "%u", cell == CELL_CLEARED ? 0 : cell);
        }
        if (end - at > 1) {
            text_add(text, "*%d", end - at);
        }
    }
}

const char *lt_tile_layer_changes(const LtTileLayer *layer) {
    SCOPED_VEC TextBuffer text = {0};
    TileCells cells = {0};
    if (layer) {
        tile_cells_open(&cells, layer);
    }
    text_add(&text, "%s", heading);
    for (uint32_t i = 0; i < cells.change_count; i++) {
        tile_cells_seek(&cells, cells.changes[i].x, cells.changes[i].y);
        if (cells.changed && cells.changed->fingerprint) {
            append_chunk(&text, cells.changed);
        }
    }
    return text_intern(text.items);
}

// Reads one after the mark `before`, if there is that.
static bool read_number(const char **text, char before, long long least, long long most,
                        long long *number) {
    char *end = NULL;
    if (before && *(*text)++ != before) {
        return false;
    }
    *number = strtoll(*text, &end, 10);
    bool is_one = end > *text && *number >= least && *number <= most;
    *text = end;
    return is_one;
}

// With no layer it only checks.
static bool read_chunk(const char **text, LtTileLayer *layer) {
    const int farthest = FARTHEST_CELL / CHUNK_SIDE;
    long long x = 0, y = 0;
    if (!read_number(text, ';', -farthest, farthest - 1, &x) ||
        !read_number(text, ',', -farthest, farthest - 1, &y)) {
        return false;
    }
    for (int at = 0; at < CHUNK_CELLS;) {
        long long cell = -1, times = 1;
        if (*(*text)++ != (at ? ',' : ':') ||
            (**text >= '0' && **text <= '9' && !read_number(text, 0, 0, UINT32_MAX, &cell)) ||
            (**text == '*' && !read_number(text, '*', 1, CHUNK_CELLS - at, &times))) {
            return false;
        }
        for (; times--; at++) {
            if (layer && cell >= 0) {
                tile_layer_change(layer, (int)x * CHUNK_SIDE + at % CHUNK_SIDE,
                                  (int)y * CHUNK_SIDE + at / CHUNK_SIDE,
                                  cell & CELL_GID ? (uint32_t)cell : CELL_CLEARED);
            }
        }
    }
    return true;
}

static bool read_changes(const char *text, LtTileLayer *layer) {
    if (!text || !*text) {
        return true;
    }
    bool is_good = text_starts_with(text, heading);
    for (text += is_good ? strlen(heading) : 0; is_good && *text;) {
        is_good = read_chunk(&text, layer);
    }
    return is_good;
}

bool lt_tile_layer_restore(LtTileLayer *layer, const char *changes) {
    if (!layer || !world_may_change("lt_tile_layer_restore")) {
        return false;
    }
    if (!read_changes(changes, NULL)) {
        log_warn_once("lt_tile_layer_restore: '%s' is left as it is, as that text is not from "
                      "lt_tile_layer_changes",
                      lt_node_name(&layer->node));
        return false;
    }
    tile_layer_undo_changes(layer);
    if (!layer->id) {
        lt_group_add(LT_TILE_LAYERS, &layer->node);
    }
    return read_changes(changes, layer);
}
