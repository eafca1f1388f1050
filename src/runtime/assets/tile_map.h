// A map's tiles, ready to draw and to collide with. The tools make them; they live outside the
// world, which names them by path. All of their texts are interned.
#pragma once

#include "runtime/assets/assets.h"
#include "runtime/base/transform.h"

// A cell is a tile's gid, or 0, with these bits. The diagonal flip is applied first.
#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_GID 0x0fffffffU

typedef struct {
    const char *name, *text;
    float number; // NaN if it is none.
} TileProperty;

typedef VEC(TileProperty) TileProperties;

typedef struct {
    const char *path; // Of an image.
    LtColor key;      // The colour that is transparent, unless this is all zero.
} TileSheet;

typedef struct {
    uint32_t gid;
    uint32_t ends; // Milliseconds from the start of the loop.
} TileFrame;

typedef struct {
    TileSheet sheet; // Has no path where no tile has this gid.
    LtRect source;
    LtVec2 size, offset; // As drawn in a layer.
    int id;
    const char *type; // Optional.
    TileProperties properties;
    VEC(TileFrame) frames;
} Tile;

typedef struct {
    Box box; // In the layer.
    bool one_way;
} TileSolid;

typedef struct {
    int id, columns, rows;
    uint32_t *cells; // By rows.
    Box reach;       // Holds every tile's picture, from the top left of its cell.
    VEC(TileSolid) solids;
} TileGrid;

typedef struct {
    const char *path;
    uint32_t serial; // No other has had it.
    int columns, rows;
    LtVec2 cell_size;
    bool leftward, upward; // The order in which cells are drawn.
    LtColor background;
    TileProperties properties;
    VEC(Tile) tiles;     // By gid.
    VEC(TileGrid) grids; // Bottom first.
} TileMapData;

TileMapData *tile_map_create(const char *path);
void tile_map_free(TileMapData *map);

// Makes `map`, which may be NULL, what `path` names. Takes it, and gives the caller the one before.
TileMapData *tile_map_exchange(const char *path, TileMapData *map);

// Each takes NULL, and gives NULL where there is no such thing.
const TileMapData *tile_map_find(const char *path);
const TileGrid *tile_map_grid(const TileMapData *map, int id);
const Tile *tile_map_tile(const TileMapData *map, uint32_t cell);
const TileProperty *tile_property(const TileProperties *properties, const char *name);

// The tile whose picture `tile` shows at that time.
const Tile *tile_frame(const TileMapData *map, const Tile *tile, double seconds);

// The sheet's picture with its transparent colour taken out, or NULL.
const Image *tile_sheet_image(TileSheet sheet);

// From a tile's own pixels to where it is drawn at `size`, flipped as `cell` says, standing on the
// origin by its bottom left corner.
Transform tile_transform(const Tile *tile, uint32_t cell, LtVec2 size);

static inline Box tile_box(const Tile *tile) {
    return (Box){{0, 0}, {tile->source.width, tile->source.height}};
}
