// A layer's cells, in each of the ways that Tiled can write them. Nothing is ever unpacked beyond
// the layer's own size.
#include "runtime/base/log.h"
#include "runtime/base/text_damage.h"
#include "tools/scene/tiled/tmx_reader.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define SPACES " \t\r\n"

typedef enum { PACKED_NONE, PACKED_GZIP, PACKED_ZLIB, PACKED_ZSTD } Packing;

// The readers give how many cells or bytes they found, or one of these.
static const size_t too_many = SIZE_MAX, damaged = SIZE_MAX - 1;

static size_t read_elements(TmxReader *reader, const Syntax *data, uint32_t *cells, size_t wanted) {
    size_t count = 0;
    TMX_EACH (data, tile, "tile") {
        if (count == wanted || tmx_gives_up(reader)) {
            return count == wanted ? too_many : damaged;
        }
        cells[count++] = tmx_whole(reader, tile, "gid", 0, 0, UINT32_MAX);
    }
    return count;
}

static size_t read_csv(const char *text, uint32_t *cells, size_t wanted) {
    size_t count = 0;
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
        const char *start = text;
        uint64_t cell = 0;
        while (g_ascii_isdigit(*text) && cell <= UINT32_MAX) {
            cell = cell * 10 + (*text++ - '0');
        }
        bool is_number = text > start && cell <= UINT32_MAX;
        text += strspn(text, SPACES);
        if (!is_number || (*text && *text++ != ',')) {
            return damaged;
        }
        if (count == wanted) {
            return too_many;
        }
        cells[count++] = cell;
    }
    return count;
}

static size_t unpack_zlib(uint8_t *from, size_t size, void *to, size_t room) {
    z_stream stream = {.next_in = from, .avail_in = size, .next_out = to, .avail_out = room};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) { // The 32 takes either header.
        return damaged;
    }
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        return stream.total_out;
    }
    return status == Z_BUF_ERROR && !stream.avail_out && stream.avail_in ? too_many : damaged;
}

static size_t unpack(Packing packing, uint8_t *from, size_t size, void *to, size_t room) {
    if (packing == PACKED_NONE) {
        memcpy(to, from, MIN(size, room));
        return size > room ? too_many : size;
    }
    if (packing != PACKED_ZSTD) {
        return unpack_zlib(from, size, to, room);
    }
    size_t result = ZSTD_decompress(to, room, from, size);
    if (ZSTD_isError(result)) {
        return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? too_many : damaged;
    }
    return result;
}

static size_t read_base64(const char *text, Packing packing, uint32_t *cells, size_t wanted) {
    static const char allowed[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=" SPACES;
    if (text[strspn(text, allowed)]) {
        return damaged;
    }
    gsize size = 0;
    g_autofree uint8_t *bytes = g_base64_decode(text, &size);
    size_t found = size ? unpack(packing, bytes, size, cells, wanted * sizeof *cells) : 0;
    if (found >= damaged || found % sizeof *cells) {
        return MAX(found, damaged);
    }
    for (size_t i = 0; i < found / sizeof *cells; i++) {
        cells[i] = GUINT32_FROM_LE(cells[i]);
    }
    return found / sizeof *cells;
}

static uint32_t *chunk_for(TileGrid *grid, int x, int y) {
    uint32_t at = chunk_place(grid->chunks.items, grid->chunks.count, x, y);
    if (at == grid->chunks.count || grid->chunks.items[at].x != x ||
        grid->chunks.items[at].y != y) {
        vec_resize(grid->chunks, grid->chunks.count + 1);
        memmove(grid->chunks.items + at + 1, grid->chunks.items + at,
                (grid->chunks.count - 1 - at) * sizeof(TileChunk));
        grid->chunks.items[at] =
            (TileChunk){x, y, 0, or_die(calloc(CHUNK_CELLS, sizeof(uint32_t)))};
    }
    return grid->chunks.items[at].cells;
}

static void store_cells(TmxReader *reader, const Syntax *data, TileGrid *grid, CellRange range,
                        const uint32_t *cells) {
    for (int row = range.first[1]; row < range.end[1]; row++) {
        uint32_t *chunk = NULL;
        for (int column = range.first[0]; column < range.end[0]; column++, cells++) {
            uint32_t gid = *cells & CELL_GID;
            chunk = column % CHUNK_SIDE ? chunk : NULL;
            if (gid && !tile_map_tile(reader->map, gid)) {
                tmx_fail(reader, data,
                         "the cell at %d, %d holds tile %u, which no tileset has; erase it, or "
                         "mend the tileset",
                         column, row, gid);
                return;
            }
            if (gid) {
                chunk = chunk ? chunk : chunk_for(grid, chunk_of(column), chunk_of(row));
                chunk[place_in_chunk(column, row)] = *cells;
            }
        }
    }
}

// Expat refuses the first marker of a conflict, but the others are text to it.
static bool has_conflict_marker(const char *text) {
    while (text && !text_is_conflict_marker(text += *text == '\n')) {
        text = strchr(text, '\n');
    }
    return text != NULL;
}

// `data` is the layer's <data>, or one <chunk> of that.
static void read_range(TmxReader *reader, const Syntax *data, int encoding, Packing packing,
                       CellRange range, TileGrid *grid) {
    int columns = range.end[0] - range.first[0], rows = range.end[1] - range.first[1];
    size_t wanted = (size_t)columns * rows;
    g_autofree uint32_t *cells = g_new0(uint32_t, wanted);
    const char *text = data->content ? data->content : "";
    size_t count = encoding == 0   ? read_elements(reader, data, cells, wanted)
                   : encoding == 1 ? read_csv(text, cells, wanted)
                                   : read_base64(text, packing, cells, wanted);
    if (count != wanted && has_conflict_marker(text)) {
        tmx_fail(reader, data,
                 "this layer's data holds a merge-conflict marker; keep one side of the conflict "
                 "and remove the markers");
    } else if (count == damaged) {
        tmx_fail(reader, data, "this layer's data is damaged; restore the file, or save it again");
    } else if (count != wanted) {
        tmx_fail(reader, data,
                 "this layer's data holds %s cells than its %d by %d; restore the file, or save it "
                 "again",
                 count == too_many ? "more" : "fewer", columns, rows);
    } else {
        store_cells(reader, data, grid, range, cells);
    }
}

// Of a <layer> or a <chunk>. False after an error.
static bool read_bounds(TmxReader *reader, const Syntax *element, bool is_chunk, CellRange *range) {
    const TileLayout *layout = &reader->map->layout;
    int errors = reader->problems->errors;
    uint64_t cells = 1; // That it takes room for.
    for (int axis = 0; axis < 2; axis++) {
        range->first[axis] = is_chunk ? tmx_whole(reader, element, axis ? "y" : "x", TMX_REQUIRED,
                                                  -FARTHEST_CELL, FARTHEST_CELL - TMX_MAX_SIDE)
                                      : 0;
        range->end[axis] =
            range->first[axis] + tmx_whole(reader, element, axis ? "height" : "width",
                                           is_chunk ? TMX_REQUIRED
                                           : axis   ? layout->rows
                                                    : layout->columns,
                                           1, TMX_MAX_SIDE);
        cells *= is_chunk ? (chunk_of(range->end[axis] - 1) + 1 - chunk_of(range->first[axis])) *
                                CHUNK_SIDE
                          : range->end[axis];
    }
    return reader->problems->errors == errors &&
           tmx_count(reader, element, &reader->cells, cells, TMX_MAX_CELLS, "cells in the layers");
}

void tmx_read_cells(TmxReader *reader, const Syntax *layer, TileGrid *grid) {
    const Syntax *data = tmx_child(layer, "data");
    int errors = reader->problems->errors;
    int encoding = tmx_choice(reader, data, "encoding", TMX_CHOICES("xml", "csv", "base64"));
    Packing packing =
        tmx_choice(reader, data, "compression", TMX_CHOICES("none", "gzip", "zlib", "zstd"));
    bool has_text = data && data->content && data->content[strspn(data->content, SPACES)];
    bool has_chunks =
        tmx_child(data, "chunk") || (reader->is_infinite && !has_text && !tmx_child(data, "tile"));
    CellRange range;
    if (!has_chunks && reader->problems->errors == errors &&
        read_bounds(reader, layer, false, &range)) {
        grid->bounds = range;
        if (data) {
            read_range(reader, data, encoding, packing, range, grid);
        }
    }
    TMX_EACH (data, chunk, "chunk") {
        if (reader->problems->errors == errors && read_bounds(reader, chunk, true, &range)) {
            grid->bounds = cell_range_union(grid->bounds, range);
            read_range(reader, chunk, encoding, packing, range, grid);
        }
    }
}
