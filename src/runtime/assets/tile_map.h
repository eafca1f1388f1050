// A map's tiles, ready to draw and to collide with. The tools make them; they live outside the
// world, which names them by path. All of their texts are interned.
#pragma once

#include "runtime/assets/assets.h"
#include "runtime/assets/tile_layout.h"

// A cell is a tile's gid, or 0, with these bits. The diagonal flip is applied first.
// In a hexagonal map it turns the tile by 60 degrees instead, and the next bit by 120.
#define CELL_FLIP_X LT_TILE_FLIP_X
#define CELL_FLIP_Y LT_TILE_FLIP_Y
#define CELL_FLIP_DIAGONAL LT_TILE_FLIP_DIAGONAL
#define CELL_TURN_120 0x10000000U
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

// The `solid` property. What is not said is left to the layer or the tile.
typedef enum { SOLID_UNSAID, SOLID_NO, SOLID_YES } Solidity;

enum { TILE_MOST_SHAPES = 32, TILE_MOST_GIDS = 500000 };

typedef struct {
    bool is_box; // It is all of `box`.
    Box box;
    Convex convex;
} TilePiece;

typedef VEC(TilePiece) TilePieces;

typedef struct {
    TileSheet sheet; // Has no path where no tile has this gid.
    LtRect source;
    LtVec2 size, offset; // As drawn in a layer.
    int id;
    const char *type; // Optional.
    TileProperties properties;
    VEC(TileFrame) frames;
    TilePieces pieces; // Of its collision shapes, in its own pixels.
    Solidity solidity;
    bool one_way;
} Tile;

// Cells lie in square chunks, by rows; and so do the chunks that are not empty.
enum { CHUNK_SIDE = 16, CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE };

typedef struct LtTileChunk TileChunk;

static inline int chunk_of(int cell) {
    return cell >> 4;
}

static inline int place_in_chunk(int column, int row) {
    return (row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (column & (CHUNK_SIDE - 1));
}

uint32_t chunk_place(const TileChunk *chunks, uint32_t count, int x,
                     int y); // Where it is, or would go.
const TileChunk *chunk_find(const TileChunk *chunks, uint32_t count, int x, int y);

typedef struct {
    int id;
    CellRange bounds;
    VEC(TileChunk) chunks;
    Box reach; // Holds every tile's picture and shapes, from the corner of its cell.
    Solidity solidity;
} TileGrid;

typedef struct {
    const char *path;
    uint32_t serial; // No other has had it.
    TileLayout layout;
    LtColor background;
    TileProperties properties;
    VEC(Tile) tiles;     // By gid.
    VEC(TileGrid) grids; // Bottom first.

    // From tile_map_measure.
    Box reach; // Of all its tiles, used or not.
    bool has_solid_tiles, has_tile_properties;
} TileMapData;

TileMapData *tile_map_create(const char *path);
void tile_map_free(TileMapData *map);
void tile_map_measure(TileMapData *map); // Once it has its tiles and its cells.

// A map with no layers, whose tiles are the frames of a picture, all solid. NULL if there is none.
const TileMapData *tile_map_of_sheet(const char *texture, LtVec2 cell_size);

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

// From its own pixels to where it is in a layer, from the corner of its cell.
Transform tile_in_cell(const TileMapData *map, const Tile *tile, uint32_t cell);

// In a layer or an object that says `around`.
bool tile_is_solid(const Tile *tile, Solidity around);

// Adds what is solid of it: its shapes, or else all of it.
void tile_add_pieces(TilePieces *pieces, const Tile *tile, Solidity around,
                     const Transform *transform);
TilePiece tile_piece_transformed(const TilePiece *piece, const Transform *transform);
