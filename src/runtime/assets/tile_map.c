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
        vec_free(tile->pieces);
    }
    VEC_EACH (map->grids, grid) {
        VEC_EACH (grid->chunks, chunk) {
            free(chunk->cells);
        }
        vec_free(grid->chunks);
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

Transform tile_in_cell(const TileMapData *map, const Tile *tile, uint32_t cell) {
    bool turns = map->layout.orientation == LAYOUT_HEXAGONAL;
    Transform transform =
        tile_transform(tile, turns ? cell & ~CELL_FLIP_DIAGONAL : cell, tile->size);
    if (turns && cell & (CELL_FLIP_DIAGONAL | CELL_TURN_120)) {
        Point middle = transform_apply(&transform, tile->source.width / 2, tile->source.height / 2);
        Transform turn = transform_make(
            middle, (cell & CELL_FLIP_DIAGONAL ? 60 : 0) + (cell & CELL_TURN_120 ? 120 : 0), 1, 1);
        transform.origin = (Point){transform.origin.x - middle.x, transform.origin.y - middle.y};
        transform = transform_join(&turn, &transform);
    }
    transform.origin.y += layout_cell_size(&map->layout).y;
    return transform;
}

bool tile_is_solid(const Tile *tile, Solidity around) {
    return tile->solidity != SOLID_NO && around != SOLID_NO &&
           (tile->pieces.count || tile->solidity == SOLID_YES || around == SOLID_YES);
}

TilePiece tile_piece_transformed(const TilePiece *piece, const Transform *transform) {
    const Transform *t = transform;
    bool is_box = piece->is_box && ((t->xy == 0 && t->yx == 0) || (t->xx == 0 && t->yy == 0));
    Convex convex = convex_transformed(&piece->convex, t);
    return (TilePiece){
        is_box, is_box ? box_transformed(t, piece->box) : convex_bounds(&convex, (Point){0, 0}),
        convex};
}

void tile_add_pieces(TilePieces *pieces, const Tile *tile, Solidity around,
                     const Transform *transform) {
    if (!tile_is_solid(tile, around)) {
        return;
    }
    VEC_EACH (tile->pieces, piece) {
        vec_push(*pieces, tile_piece_transformed(piece, transform));
    }
    if (!tile->pieces.count) {
        LtVec2 half = {tile->source.width / 2, tile->source.height / 2};
        vec_push(*pieces, tile_piece_transformed(
                              &(TilePiece){true, tile_box(tile), convex_rectangle(half, half, 0)},
                              transform));
    }
}

uint32_t chunk_place(const TileChunk *chunks, uint32_t count, int x, int y) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (chunks[middle].y != y ? chunks[middle].y < y : chunks[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const TileChunk *chunk_find(const TileChunk *chunks, uint32_t count, int x, int y) {
    uint32_t at = chunk_place(chunks, count, x, y);
    return at < count && chunks[at].x == x && chunks[at].y == y ? &chunks[at] : NULL;
}

static Box reach_of(const TileMapData *map, const Tile *tile, uint32_t cell) {
    Transform transform = tile_in_cell(map, tile, cell);
    Box box = tile_box(tile);
    VEC_EACH (tile->pieces, piece) {
        box = box_union(box, piece->box);
    }
    return box_transformed(&transform, box);
}

// With any flips.
static Box widest_reach_of(const TileMapData *map, const Tile *tile) {
    Box box = reach_of(map, tile, 0);
    bool is_even = map->layout.orientation != LAYOUT_HEXAGONAL && !tile->pieces.count &&
                   tile->size.x == tile->size.y;
    for (uint32_t flips = 1; !is_even && flips < 16; flips++) {
        box = box_union(box, reach_of(map, tile, flips << 28));
    }
    return box;
}

void tile_map_measure(TileMapData *map) {
    LtVec2 size = layout_cell_size(&map->layout);
    const Box cell_box = map->reach = (Box){{0, 0}, {size.x, size.y}};
    VEC_EACH (map->tiles, tile) {
        if (tile->sheet.path) {
            map->reach = box_union(map->reach, widest_reach_of(map, tile));
            map->has_solid_tiles |= tile_is_solid(tile, SOLID_UNSAID);
            map->has_tile_properties |= tile->properties.count > 0;
        }
    }
    VEC_EACH (map->grids, grid) {
        grid->reach = cell_box;
        uint32_t known = 0;
        for (size_t i = 0;
             !box_equals(&grid->reach, &map->reach) && i < (size_t)grid->chunks.count * CHUNK_CELLS;
             i++) {
            uint32_t cell = grid->chunks.items[i / CHUNK_CELLS].cells[i % CHUNK_CELLS];
            if (cell != known && tile_map_tile(map, cell)) {
                grid->reach =
                    box_union(grid->reach, reach_of(map, tile_map_tile(map, cell), known = cell));
            }
        }
    }
}

const TileMapData *tile_map_of_sheet(const char *texture, LtVec2 cell_size) {
    enum { SHEETS_KEPT = 64 };
    static struct Sheet {
        TileMapData *map;
        int width, height;
    } sheets[SHEETS_KEPT];
    static uint32_t made;
    const Image *image = texture && *texture ? asset_image(texture) : NULL;
    if (!image || !(cell_size.x >= 1 && cell_size.y >= 1 && cell_size.x <= IMAGE_MAX_SIDE &&
                    cell_size.y <= IMAGE_MAX_SIDE)) {
        return NULL;
    }
    for (const struct Sheet *each = sheets; each < sheets + SHEETS_KEPT && each->map; each++) {
        if (each->width == image->width && each->height == image->height &&
            each->map->layout.cell_size.x == cell_size.x &&
            each->map->layout.cell_size.y == cell_size.y && strcmp(each->map->path, texture) == 0) {
            return each->map;
        }
    }
    TileMapData *map = tile_map_create(texture);
    map->layout.cell_size = cell_size;
    vec_push(map->tiles, (Tile){0});
    for (int i = 0, count = image_frame_count(image, cell_size); i < count && i < TILE_MOST_GIDS;
         i++) {
        vec_push(map->tiles, (Tile){{map->path, {0}},
                                    image_frame(image, cell_size, i),
                                    cell_size,
                                    .id = i,
                                    .solidity = SOLID_YES});
    }
    tile_map_measure(map);
    struct Sheet *sheet = &sheets[made++ % SHEETS_KEPT];
    tile_map_free(sheet->map);
    *sheet = (struct Sheet){map, image->width, image->height};
    return map;
}
