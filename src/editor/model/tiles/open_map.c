#include "editor/model/tiles/open_map.h"

#include "runtime/base/text.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/syntax/file_bytes.h"

#include <math.h>
#include <string.h>

static const char *file_of(void *project, const char *path) {
    g_autofree char *whole = project_path(project, path);
    return text_intern(whole);
}

static SyntaxTree *read_tree(const char *path, Problems *problems) {
    g_autoptr(GBytes) text = unsaved_bytes(path);
    text = text ? text : file_bytes(path, SYNTAX_MAX_BYTES, problems);
    return text ? tmx_parse(path, text, problems) : NULL;
}

static void list_layers(OpenMap *map, const TmxItem *group, LtVec2 offset) {
    VEC_EACH (group->children, item) {
        LtVec2 at = lt_vec2_add(offset, item->position);
        if (item->kind == TMX_TILE_LAYER) {
            vec_push(map->layers, (MapLayer){item->name ? item->name : "Layer", at,
                                             tile_map_grid(map->tmx->data, item->id)});
        } else if (item->kind == TMX_GROUP) {
            list_layers(map, item, at);
        }
    }
}

// In XML it is a text with commas.
static void read_wang_id(const Syntax *tile, uint32_t terrain_count, uint8_t terrains[8]) {
    const Syntax *list = tile->kind == SYNTAX_TABLE ? syntax_get(tile, "wangid") : NULL;
    const Syntax *item = list && list->kind == SYNTAX_ARRAY ? list->first : NULL;
    const char *text = tmx_source_text(tile, "wangid");
    for (int i = 0; i < 8; i++) {
        double number =
            item ? (item->kind == SYNTAX_NUMBER ? item->number : 0) : g_ascii_strtod(text, NULL);
        terrains[i] = number >= 0 && number <= terrain_count ? (uint8_t)number : 0;
        text += strcspn(text, ",") + (strchr(text, ',') != NULL);
        item = item ? item->next : NULL;
    }
}

static uint32_t gid_of(const OpenMap *map, const Syntax *holder, const char *key, uint32_t first) {
    double id = tmx_source_number(holder, key, -1);
    return id >= 0 && id < TMX_MAX_GID && tile_map_tile(map->tmx->data, first + (uint32_t)id)
               ? first + (uint32_t)id
               : 0;
}

static void read_terrain_set(OpenMap *map, const Syntax *tileset, const Syntax *written,
                             uint32_t first) {
    const char *type = tmx_source_text(written, "type");
    TerrainSet set = {text_intern(tmx_source_text(written, "name")), !g_str_equal(type, "edge"),
                      .has_edges = !g_str_equal(type, "corner")};
    TMX_SOURCE_EACH (written, color, "wangcolor", "colors") {
        if (set.terrains.count < UINT8_MAX) {
            vec_push(set.terrains, (Terrain){text_intern(tmx_source_text(color, "name")),
                                             gid_of(map, color, "tile", first)});
        }
    }
    g_autoptr(GHashTable) described = g_hash_table_new(NULL, NULL);
    TMX_SOURCE_EACH (tileset, tile, "tile", "tiles") {
        g_hash_table_insert(described, GUINT_TO_POINTER(gid_of(map, tile, "id", first)),
                            (void *)tile);
    }
    TMX_SOURCE_EACH (written, tile, "wangtile", "wangtiles") {
        WangTile wang = {.gid = gid_of(map, tile, "tileid", first)};
        wang.probability = (float)tmx_source_number(
            g_hash_table_lookup(described, GUINT_TO_POINTER(wang.gid)), "probability", 1);
        read_wang_id(tile, set.terrains.count, wang.terrains);
        if (wang.gid) {
            vec_push(set.tiles, wang);
        }
    }
    for (uint32_t i = 0; i < set.terrains.count; i++) { // The tile that has the most of it.
        int most = set.terrains.items[i].gid ? 8 : 0;
        VEC_EACH (set.tiles, tile) {
            int count = 0;
            for (int k = 0; k < 8; k++) {
                count += tile->terrains[k] == i + 1;
            }
            set.terrains.items[i].gid = count > most ? tile->gid : set.terrains.items[i].gid;
            most = MAX(most, count);
        }
    }
    vec_push(map->terrain_sets, set);
}

static void read_tileset(OpenMap *map, const Syntax *entry, const Syntax *next) {
    const TileMapData *data = map->tmx->data;
    g_autofree char *folder = g_path_get_dirname(map->path);
    g_autofree char *source = g_strdelimit(g_strdup(tmx_source_text(entry, "source")), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(source, folder);
    SCOPED_PROBLEMS reported = {0};
    g_autoptr(SyntaxTree) own = *source ? read_tree(path, &reported) : NULL;
    const Syntax *written = own ? own->root : entry;
    uint32_t first = (uint32_t)tmx_source_number(entry, "firstgid", 1);
    uint32_t end =
        MIN((uint32_t)tmx_source_number(next, "firstgid", data->tiles.count), data->tiles.count);
    MapTileset set = {.name = text_intern(tmx_source_text(written, "name"))};
    for (uint32_t gid = first; gid < end; gid++) {
        const Tile *tile = tile_map_tile(data, gid),
                   *head = tile_map_tile(data, set.gids.count ? set.gids.items[0] : gid);
        if (tile) {
            vec_push(set.gids, gid);
            set.columns += tile->sheet.path == head->sheet.path && tile->source.y == head->source.y;
        }
    }
    if (!tmx_source_next(written, NULL, "image", "") &&
        !*tmx_source_text(written, "image")) { // Each has a picture of its own.
        set.columns = (int)ceil(sqrt(4.0 * set.gids.count));
    }
    vec_push(map->tilesets, set);
    const Syntax *sets =
        written->kind == SYNTAX_ELEMENT ? tmx_source_next(written, NULL, "wangsets", "") : written;
    TMX_SOURCE_EACH (sets, each, "wangset", "wangsets") {
        if (data->layout.orientation <= LAYOUT_ISOMETRIC) { // Other cells have other neighbours.
            read_terrain_set(map, written, each, first);
        }
    }
}

OpenMap *open_map_read(const Project *project, const char *path, Problems *problems) {
    g_autoptr(OpenMap) map = g_new0(OpenMap, 1);
    map->path = listing_absolute(file_of((void *)project, path));
    map->tmx = tmx_read(text_intern(path), (Place){0},
                        (TmxFiles){file_of, (void *)project, unsaved_bytes}, problems);
    map->tree = map->tmx ? read_tree(map->path, problems) : NULL;
    if (!map->tree) {
        return NULL;
    }
    list_layers(map, &map->tmx->top, (LtVec2){0});
    TMX_SOURCE_EACH (map->tree->root, entry, "tileset", "tilesets") {
        read_tileset(map, entry, tmx_source_next(map->tree->root, entry, "tileset", "tilesets"));
    }
    return g_steal_pointer(&map);
}

void open_map_free(OpenMap *map) {
    if (map) {
        VEC_EACH (map->tilesets, set) {
            vec_free(set->gids);
        }
        VEC_EACH (map->terrain_sets, set) {
            vec_free(set->terrains);
            vec_free(set->tiles);
        }
        vec_free(map->tilesets);
        vec_free(map->terrain_sets);
        vec_free(map->layers);
        syntax_free(map->tree);
        tmx_free(map->tmx);
        g_free(map);
    }
}

CellRange open_map_bounds(const OpenMap *map) {
    const TileLayout *layout = &map->tmx->data->layout;
    CellRange bounds = {{0, 0}, {layout->columns, layout->rows}};
    VEC_EACH (map->layers, layer) {
        for (uint32_t i = 0;
             map_text_is_infinite(map->tree) && i < layer->grid->chunks.count * CHUNK_CELLS; i++) {
            const TileChunk *chunk = &layer->grid->chunks.items[i / CHUNK_CELLS];
            int column = chunk->x * CHUNK_SIDE + (int)(i % CHUNK_SIDE),
                row = chunk->y * CHUNK_SIDE + (int)(i % CHUNK_CELLS / CHUNK_SIDE);
            bounds =
                chunk->cells[i % CHUNK_CELLS]
                    ? cell_range_union(bounds, (CellRange){{column, row}, {column + 1, row + 1}})
                    : bounds;
        }
    }
    return bounds;
}
