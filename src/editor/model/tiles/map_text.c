#include "editor/model/tiles/map_text.h"

#include "runtime/base/text.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/scene/write/rewriter.h"
#include "tools/syntax/json_writer.h"

#include <math.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

uint32_t tile_grid_cell(const TileGrid *grid, LtCell at) {
    const TileChunk *chunk =
        chunk_find(grid->chunks.items, grid->chunks.count, chunk_of(at.column), chunk_of(at.row));
    return chunk ? chunk->cells[place_in_chunk(at.column, at.row)] : 0;
}

bool map_text_is_infinite(const SyntaxTree *map) {
    const Syntax *flag = tmx_source_value(map->root, "infinite");
    return flag && (flag->kind == SYNTAX_BOOL ? flag->boolean
                                              : tmx_source_number(map->root, "infinite", 0) != 0);
}

static int whole(const Syntax *holder, const char *key, int otherwise) {
    return (int)tmx_source_number(holder, key, otherwise);
}

// Counts `*left` down over the tile layers, and gives the one at which it is zero.
static const Syntax *find_layer(const Syntax *group, uint32_t *left) {
    const Syntax *list = group->kind == SYNTAX_ELEMENT ? group : syntax_get(group, "layers");
    for (const Syntax *item = list ? list->first : NULL; item; item = item->next) {
        const char *type = item->kind == SYNTAX_ELEMENT ? item->key : tmx_source_text(item, "type");
        const Syntax *found =
            g_str_equal(type, "group") ? find_layer(item, left)
            : (g_str_equal(type, "layer") || g_str_equal(type, "tilelayer")) && !(*left)-- ? item
                                                                                           : NULL;
        if (found) {
            return found;
        }
    }
    return NULL;
}

// Where an element's content starts, and where it ends. An empty <tag/> has none.
static const char *content_start(const Rewriter *rewriter, const Syntax *element) {
    const char *at = rewriter_start(rewriter, element);
    SYNTAX_EACH (element, item) {
        at = item->kind == SYNTAX_TEXT ? rewriter_end(rewriter, item) : at;
    }
    return strchr(at, '>') + 1;
}

static const char *content_end(const Rewriter *rewriter, const Syntax *element) {
    const char *at = rewriter_end(rewriter, element) - 1;
    while (*at != '<') {
        at--;
    }
    return at;
}

// After the last child of an element or the last item of a list, or else as its first.
static void append(Rewriter *rewriter, const Syntax *holder, const Syntax *last, const char *text) {
    const char *start = rewriter_start(rewriter, holder), *end = rewriter_end(rewriter, holder);
    g_autoptr(GString) lines = g_string_new(text);
    const char *outer = rewriter_indent(rewriter, start);
    const char *indent = last && rewriter_starts_line(rewriter, rewriter_start(rewriter, last))
                             ? rewriter_indent(rewriter, rewriter_start(rewriter, last))
                             : rewriter_format(rewriter, "%s ", outer);
    g_string_prepend(lines, last && holder->kind == SYNTAX_ARRAY ? ",\n" : "\n");
    g_string_replace(lines, "\n", rewriter_format(rewriter, "%s%s", rewriter->newline, indent), 0);
    text = rewriter_format(rewriter, "%s", lines->str);
    if (last || holder->kind == SYNTAX_ARRAY) {
        rewriter_insert(rewriter, last ? rewriter_end(rewriter, last) : start + 1, text);
    } else {
        bool is_bare = end[-2] == '/';
        rewriter_splice(rewriter, is_bare ? end - 2 : content_start(rewriter, holder), end,
                        rewriter_format(rewriter, "%s%s%s%s</%s>", is_bare ? ">" : "", text,
                                        rewriter->newline, outer, holder->key));
    }
}

static const Syntax *last_of(const Syntax *holder, const char *tag) {
    const Syntax *last = NULL;
    SYNTAX_EACH (holder, item) {
        last = item->kind != SYNTAX_TEXT && (!tag || !item->key || g_str_equal(item->key, tag))
                   ? item
                   : last;
    }
    return last;
}

// Cells.

// A layer's <data>, or a chunk of that, with the cells that it is to hold.
typedef struct {
    const Syntax *holder; // NULL for a chunk that is new.
    int x, y, width, height;
    uint32_t *cells; // NULL until one changes.
    bool *changed;
} Block;
typedef VEC(Block) Blocks;

typedef struct {
    Rewriter *rewriter;
    const char *encoding, *compression;
    bool is_xml;
} Format;

static char *pack(const Format *format, const Block *block) {
    size_t count = (size_t)block->width * block->height, size = count * sizeof(uint32_t);
    g_autofree uint32_t *raw = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        raw[i] = GUINT32_TO_LE(block->cells[i]);
    }
    bool is_gzip = g_str_equal(format->compression, "gzip");
    size_t room = ZSTD_compressBound(size) + compressBound(size);
    g_autofree uint8_t *packed = g_malloc(room);
    if (g_str_equal(format->compression, "zstd")) {
        return g_base64_encode(packed, ZSTD_compress(packed, room, raw, size, ZSTD_CLEVEL_DEFAULT));
    }
    if (!is_gzip && !g_str_equal(format->compression, "zlib")) {
        return g_base64_encode((uint8_t *)raw, size);
    }
    z_stream stream = {
        .next_in = (uint8_t *)raw, .avail_in = size, .next_out = packed, .avail_out = room};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (is_gzip ? 16 : 0), 8,
                 Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return g_base64_encode(packed, stream.total_out);
}

// All of a block's cells, as its content in XML or as its "data" in JSON.
static char *spell(const Format *format, const Block *block) {
    bool is_packed = g_str_equal(format->encoding, "base64");
    bool has_elements = format->is_xml && !is_packed && !g_str_equal(format->encoding, "csv");
    GString *out = g_string_new(format->is_xml ? "\n" : is_packed ? "\"" : "[");
    g_autofree char *packed = is_packed ? pack(format, block) : NULL;
    g_string_append(out, is_packed ? packed : "");
    for (int i = 0, count = block->width * block->height; !is_packed && i < count; i++) {
        g_string_append_printf(out, has_elements ? "<tile gid=\"%u\"/>%s" : "%u%s", block->cells[i],
                               i + 1 == count           ? ""
                               : has_elements           ? "\n"
                               : (i + 1) % block->width ? ","
                                                        : ",\n");
    }
    return g_string_free(g_string_append(out, format->is_xml ? "\n"
                                              : is_packed    ? "\""
                                                             : "]"),
                         FALSE);
}

static const char *number_at(Rewriter *rewriter, const Block *block, int i) {
    return rewriter_format(rewriter, "%u", block->cells[i]);
}

static void rewrite_block(const Format *format, const Block *block) {
    Rewriter *rewriter = format->rewriter;
    const Syntax *data = format->is_xml ? block->holder : syntax_get(block->holder, "data");
    int count = block->width * block->height, i = 0;
    if (g_str_equal(format->encoding, "base64")) {
        const char *start =
            format->is_xml ? content_start(rewriter, data) : rewriter_start(rewriter, data) + 1;
        const char *end =
            format->is_xml ? content_end(rewriter, data) : rewriter_end(rewriter, data) - 1;
        start += strspn(start, BLANKS LINE_ENDS);
        rewriter_splice(rewriter, start, MAX(start, rewriter_back(rewriter, end, BLANKS LINE_ENDS)),
                        rewriter_keep(rewriter, pack(format, block)));
    } else if (!format->is_xml) {
        SYNTAX_EACH (data, item) {
            if (i < count && block->changed[i++]) {
                rewriter_splice(rewriter, rewriter_start(rewriter, item),
                                rewriter_end(rewriter, item), number_at(rewriter, block, i - 1));
            }
        }
    } else if (g_str_equal(format->encoding, "csv")) {
        const char *at = content_start(rewriter, data);
        for (; i < count; i++, at += strspn(at, "0123456789")) {
            while (*(at += strcspn(at, "0123456789<&")) == '&' || g_str_has_prefix(at, "<!--")) {
                at = *at == '&' ? strchr(at, ';') : strstr(at, "-->");
            }
            at += strcspn(at, "0123456789");
            if (block->changed[i]) {
                rewriter_splice(rewriter, at, at + strspn(at, "0123456789"),
                                number_at(rewriter, block, i));
            }
        }
    } else {
        TMX_SOURCE_EACH (data, tile, "tile", "") {
            if (i < count && block->changed[i++]) {
                rewriter_splice(
                    rewriter, rewriter_start(rewriter, tile), rewriter_end(rewriter, tile),
                    block->cells[i - 1]
                        ? rewriter_format(rewriter, "<tile gid=\"%u\"/>", block->cells[i - 1])
                        : "<tile/>");
            }
        }
    }
}

static bool holds(const Block *block, LtCell at) {
    return at.column >= block->x && at.column < block->x + block->width && at.row >= block->y &&
           at.row < block->y + block->height;
}

static void change_block(Block *block, const TileGrid *grid, const CellChange *change) {
    if (!block->cells) {
        size_t count = (size_t)block->width * block->height;
        block->cells = g_new(uint32_t, count);
        block->changed = g_new0(bool, count);
        for (int i = 0; i < block->width * block->height; i++) {
            block->cells[i] = tile_grid_cell(
                grid, (LtCell){block->x + i % block->width, block->y + i / block->width});
        }
    }
    int i = (change->at.row - block->y) * block->width + change->at.column - block->x;
    block->cells[i] = change->cell;
    block->changed[i] = true;
}

// A new chunk is the size of the others, so that it overlaps none.
static Block new_chunk(const Blocks *blocks, LtCell at) {
    Block like =
        blocks->count ? blocks->items[0] : (Block){.width = CHUNK_SIDE, .height = CHUNK_SIDE};
    return (Block){NULL,
                   like.x + (int)floor((double)(at.column - like.x) / like.width) * like.width,
                   like.y + (int)floor((double)(at.row - like.y) / like.height) * like.height,
                   .width = like.width, .height = like.height};
}

static void add_chunk(GString *out, const Format *format, const Block *block) {
    g_autofree char *cells = spell(format, block);
    g_string_append(out, !out->len ? "" : format->is_xml ? "\n" : ",\n");
    format->is_xml
        ? g_string_append_printf(out,
                                 "<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">%s</chunk>",
                                 block->x, block->y, block->width, block->height, cells)
        : g_string_append_printf(out,
                                 "{\"data\":%s,\n \"height\":%d, \"width\":%d, \"x\":%d, \"y\":%d}",
                                 cells, block->height, block->width, block->x, block->y);
}

GBytes *map_text_set_cells(const SyntaxTree *map, uint32_t layer_number, const TileGrid *grid,
                           const CellChanges *changes) {
    g_autoptr(Rewriter) rewriter = rewriter_open(map);
    bool is_xml = map->language == LANGUAGE_XML;
    const Syntax *layer = find_layer(map->root, &layer_number);
    const Syntax *data = layer && is_xml ? tmx_source_next(layer, NULL, "data", "") : layer;
    const Syntax *chunks = is_xml || !data ? data : syntax_get(data, "chunks");
    Format format = {rewriter, tmx_source_text(data, "encoding"),
                     tmx_source_text(data, "compression"), is_xml};
    SCOPED_VEC Blocks blocks = {0};
    TMX_SOURCE_EACH (data, chunk, "chunk", "chunks") {
        vec_push(blocks,
                 (Block){chunk, whole(chunk, "x", 0), whole(chunk, "y", 0),
                         .width = whole(chunk, "width", 0), .height = whole(chunk, "height", 0)});
    }
    bool grows = chunks &&
                 (blocks.count || (map_text_is_infinite(map) && cell_range_is_empty(grid->bounds)));
    if (!grows && data && (is_xml || syntax_get(data, "data"))) {
        vec_push(blocks,
                 (Block){data, .width = grid->bounds.end[0], .height = grid->bounds.end[1]});
    }
    Block *last = NULL;
    VEC_EACH (*changes, change) {
        if (change->cell == tile_grid_cell(grid, change->at)) {
            continue;
        }
        last = last && holds(last, change->at) ? last
                                               : vec_find(blocks, each, holds(each, change->at));
        if (!last && grows) {
            vec_push(blocks, new_chunk(&blocks, change->at));
            last = &blocks.items[blocks.count - 1];
        }
        if (last) {
            change_block(last, grid, change);
        }
    }
    g_autoptr(GString) added = g_string_new(NULL);
    VEC_EACH (blocks, block) {
        if (block->cells) {
            block->holder ? rewrite_block(&format, block) : add_chunk(added, &format, block);
        }
        g_free(block->cells);
        g_free(block->changed);
    }
    if (chunks && added->len) {
        append(rewriter, chunks, last_of(chunks, NULL), added->str);
    }
    return rewriter_result(rewriter);
}

// Layers and tilesets.

static char *quote(const char *text, bool is_xml) {
    if (is_xml) {
        return g_markup_printf_escaped("\"%s\"", text);
    }
    GString *out = g_string_new(NULL);
    json_add_string(out, text);
    return g_string_free(out, FALSE);
}

static char *layer_text(bool is_xml, int id, const char *name, int width, int height,
                        bool is_infinite, bool is_solid) {
    g_autofree char *quoted = quote(name, is_xml);
    g_autofree uint32_t *cells = is_infinite ? NULL : g_new0(uint32_t, (gsize)width * height);
    g_autofree char *data = is_infinite
                                ? g_strdup(is_xml ? "" : "[]")
                                : spell(&(Format){NULL, "csv", "", is_xml},
                                        &(Block){.width = width, .height = height, .cells = cells});
    if (is_xml) {
        return g_strdup_printf("<layer id=\"%d\" name=%s width=\"%d\" height=\"%d\">\n%s <data "
                               "encoding=\"csv\">%s</data>\n</layer>",
                               id, quoted, width, height,
                               is_solid ? " <properties>\n  <property name=\"solid\" type=\"bool\" "
                                          "value=\"true\"/>\n </properties>\n"
                                        : "",
                               data);
    }
    return g_strdup_printf(
        "{\"%s\":%s,\n \"height\":%d, \"id\":%d, \"name\":%s, \"opacity\":1,\n%s"
        " \"type\":\"tilelayer\", \"visible\":true, \"width\":%d, \"x\":0, \"y\":0}",
        is_infinite ? "chunks" : "data", data, height, id, quoted,
        is_solid ? " \"properties\":[{\"name\":\"solid\", \"type\":\"bool\", \"value\":true}],\n"
                 : "",
        width);
}

GBytes *map_text_add_layer(const SyntaxTree *map, const char *name, bool is_solid) {
    g_autoptr(Rewriter) rewriter = rewriter_open(map);
    bool is_xml = map->language == LANGUAGE_XML;
    const Syntax *root = map->root, *next = tmx_source_value(root, "nextlayerid");
    const Syntax *layers = is_xml ? root : syntax_get(root, "layers");
    int id = whole(root, "nextlayerid", 0);
    g_autofree char *text =
        layer_text(is_xml, id, name, whole(root, "width", 1), whole(root, "height", 1),
                   map_text_is_infinite(map), is_solid);
    if (next) {
        const char *start = rewriter_start(rewriter, next);
        start += strcspn(start, "0123456789");
        rewriter_splice(rewriter, start, start + strspn(start, "0123456789"),
                        rewriter_format(rewriter, "%d", id + 1));
    }
    if (layers) {
        append(rewriter, layers, last_of(layers, NULL), text);
    }
    return rewriter_result(rewriter);
}

GBytes *map_text_add_tileset(const SyntaxTree *map, const char *source, uint32_t first_gid) {
    g_autoptr(Rewriter) rewriter = rewriter_open(map);
    bool is_xml = map->language == LANGUAGE_XML;
    const Syntax *list = is_xml ? map->root : syntax_get(map->root, "tilesets");
    const Syntax *last = list ? last_of(list, "tileset") : NULL, *first = list ? list->first : NULL;
    g_autofree char *quoted = quote(source, is_xml);
    const char *text = rewriter_format(rewriter,
                                       is_xml ? "<tileset firstgid=\"%u\" source=%s/>"
                                              : "{\"firstgid\":%u, \"source\":%s}",
                                       first_gid, quoted);
    while (first && first->kind == SYNTAX_TEXT) {
        first = first->next;
    }
    if (is_xml && !last && first) { // Tiled wants it before the layers.
        const char *at = rewriter_start(rewriter, first);
        rewriter_insert(rewriter, at,
                        rewriter_format(rewriter, "%s%s%s", text, rewriter->newline,
                                        rewriter_indent(rewriter, at)));
    } else if (list) {
        append(rewriter, list, last, text);
    }
    return rewriter_result(rewriter);
}

int new_tileset_count(const NewTileset *tileset, bool is_vertical) {
    return ((is_vertical ? tileset->height : tileset->width) - tileset->margin + tileset->spacing) /
           ((is_vertical ? tileset->tile_height : tileset->tile_width) + tileset->spacing);
}

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

GBytes *map_text_new_tileset(const NewTileset *tileset) {
    int columns = new_tileset_count(tileset, false);
    char *text = g_markup_printf_escaped(
        XML_HEAD "<tileset version=\"1.8\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" "
                 "spacing=\"%d\" margin=\"%d\" tilecount=\"%d\" columns=\"%d\">\n"
                 " <image source=\"%s\" width=\"%d\" height=\"%d\"/>\n</tileset>\n",
        tileset->name, tileset->tile_width, tileset->tile_height, tileset->spacing, tileset->margin,
        columns * new_tileset_count(tileset, true), columns, tileset->picture, tileset->width,
        tileset->height);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *map_text_new_map(const NewTileset *tileset, const char *source, LtVec2 screen) {
    int width = (int)ceilf(screen.x / (float)tileset->tile_width),
        height = (int)ceilf(screen.y / (float)tileset->tile_height);
    g_autofree char *quoted = quote(source, true);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                    "width=\"%d\" height=\"%d\" "
                    "tilewidth=\"%d\" tileheight=\"%d\" infinite=\"1\" nextlayerid=\"3\" "
                    "nextobjectid=\"1\">\n<tileset firstgid=\"1\" source=%s/>",
                    width, height, tileset->tile_width, tileset->tile_height, quoted);
    for (int id = 1; id <= 2; id++) {
        g_autofree char *layer =
            layer_text(true, id, id == 1 ? "Background" : "Solid", width, height, true, id == 2);
        g_string_append_printf(text, "\n%s", layer);
    }
    g_string_replace(text, "\n", "\n ", 0);
    return g_string_free_to_bytes(g_string_append(g_string_prepend(text, XML_HEAD), "\n</map>\n"));
}
