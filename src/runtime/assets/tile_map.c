#include "runtime/assets/tile_map.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

// A copy of an image, with one colour taken out.
typedef struct {
    TileSheet sheet;
    Image *image;
    uint32_t from_id, from_revision;
} Keyed;

static VEC(TileMapData *) maps;
static VEC(Keyed) keyed_images;

TileMapData *tile_map_create(const char *path) {
    static uint32_t last_serial;
    TileMapData *map = or_die(malloc(sizeof *map));
    *map = (TileMapData){.path = text_intern(path), .serial = ++last_serial};
    return map;
}

void tile_map_free(TileMapData *map) {
    if (!map) {
        return;
    }
    VEC_EACH (map->tiles, tile) {
        vec_free(tile->properties);
        vec_free(tile->frames);
    }
    VEC_EACH (map->grids, grid) {
        free(grid->cells);
        vec_free(grid->solids);
    }
    vec_free(map->properties);
    vec_free(map->tiles);
    vec_free(map->grids);
    free(map);
}

TileMapData *tile_map_exchange(const char *path, TileMapData *map) {
    TileMapData *before = (TileMapData *)tile_map_find(path);
    vec_filter(maps, each, *each != before);
    if (map) {
        vec_push(maps, map);
    }
    return before;
}

const TileMapData *tile_map_find(const char *path) {
    for (uint32_t i = 0; path && i < maps.count; i++) {
        if (strcmp(maps.items[i]->path, path) == 0) {
            return maps.items[i];
        }
    }
    return NULL;
}

const TileGrid *tile_map_grid(const TileMapData *map, int id) {
    for (uint32_t i = 0; map && i < map->grids.count; i++) {
        if (map->grids.items[i].id == id) {
            return &map->grids.items[i];
        }
    }
    return NULL;
}

const Tile *tile_map_tile(const TileMapData *map, uint32_t cell) {
    uint32_t gid = cell & CELL_GID;
    bool exists = map && gid < map->tiles.count && map->tiles.items[gid].sheet.path;
    return exists ? &map->tiles.items[gid] : NULL;
}

const TileProperty *tile_property(const TileProperties *properties, const char *name) {
    for (uint32_t i = 0; properties && name && i < properties->count; i++) {
        if (strcmp(properties->items[i].name, name) == 0) {
            return &properties->items[i];
        }
    }
    return NULL;
}

const Tile *tile_frame(const TileMapData *map, const Tile *tile, double seconds) {
    uint32_t length = tile->frames.count ? tile->frames.items[tile->frames.count - 1].ends : 0;
    if (!length) {
        return tile;
    }
    double at = fmod(seconds * 1000, length);
    at += at < 0 ? length : 0;
    VEC_EACH (tile->frames, frame) {
        if (at < frame->ends) {
            return &map->tiles.items[frame->gid];
        }
    }
    return tile;
}

static Keyed *keyed_for(TileSheet sheet) {
    VEC_EACH (keyed_images, keyed) {
        if (keyed->sheet.path == sheet.path &&
            memcmp(&keyed->sheet.key, &sheet.key, sizeof sheet.key) == 0) {
            return keyed;
        }
    }
    vec_push(keyed_images, (Keyed){.sheet = sheet, .image = image_create(0, 0, NULL)});
    return &keyed_images.items[keyed_images.count - 1];
}

const Image *tile_sheet_image(TileSheet sheet) {
    const Image *from = asset_image(sheet.path);
    if (!from || !sheet.key.a) {
        return from;
    }
    Keyed *keyed = keyed_for(sheet);
    Image *image = keyed->image;
    if (keyed->from_id != from->id || keyed->from_revision != from->revision) {
        size_t size = (size_t)from->width * from->height * sizeof sheet.key;
        uint8_t *pixels = memcpy(or_die(realloc(image->pixels, size)), from->pixels, size);
        for (size_t at = 0; at < size; at += sizeof sheet.key) {
            pixels[at + 3] *= memcmp(pixels + at, &sheet.key, sizeof sheet.key) != 0;
        }
        *image = (Image){from->width, from->height, pixels, .id = image->id, image->revision + 1};
        *keyed = (Keyed){sheet, image, from->id, from->revision};
    }
    return image;
}

Transform tile_transform(const Tile *tile, uint32_t cell, LtVec2 size) {
    bool flip_x = cell & CELL_FLIP_X, flip_y = cell & CELL_FLIP_Y;
    bool diagonal = cell & CELL_FLIP_DIAGONAL;
    double scale_x = (double)size.x / tile->source.width, sign_x = flip_x ? -1 : 1;
    double scale_y = (double)size.y / tile->source.height, sign_y = flip_y ? -1 : 1;
    double width = diagonal ? size.y : size.x, height = diagonal ? size.x : size.y;
    Point origin = {tile->offset.x * scale_x + (flip_x ? width : 0),
                    tile->offset.y * scale_y - (flip_y ? 0 : height)};
    return diagonal ? (Transform){0, sign_y * scale_x, sign_x * scale_y, 0, origin}
                    : (Transform){sign_x * scale_x, 0, 0, sign_y * scale_y, origin};
}
