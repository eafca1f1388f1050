// Tile maps, from Tiled or from code. Their layers and objects are nodes. The cells that scripts
// change are part of the game's state.
#pragma once

// A map from Tiled, with its top left corner at the node. Its layers and objects become its first
// children when its scene is read, so to spawn one from code, put it in a component.
typedef struct {
    LtNode node;
    const char *map; // A .tmx or .tmj file.
    double time;     // Seconds that its tiles have been animating.
} LtTileMap;

// The engine's store of 16 by 16 cells.
struct LtTileChunk {
    int x, y;
    uint64_t fingerprint;
    uint32_t *cells;
};

// A layer of tiles, in the group LT_TILE_LAYERS. Its `body` starts solid, and applies to its solid
// tiles: LT_BODY_TRIGGER lets everything through them.
//
// One that you make starts empty. Its tiles are those of `map`, which a TileMap in the scene must
// show; or else the frames of `texture`, which are all solid and whose gids count from 1.
typedef struct {
    LtNode node;
    const char *map;
    int id;                 // The layer's, in Tiled.
    const char *normal_map; // Laid out as its tileset's picture is. Optional.
    const char *texture;
    LtVec2 cell_size; // Of the frames of `texture`. Default: 16 by 16.
    float cost;       // For paths, of each tile that has none of its own. Zero is none.

    struct LtTileChunk *chunks_;
    uint32_t chunk_count_;
    int first_[2], end_[2];
    uint64_t fingerprint_;
} LtTileLayer;

#define LT_TILE_LAYERS "tile_layers"

// One tile of a map's tilesets, centred on the node.
typedef struct {
    LtNode node;
    const char *map;
    int gid;     // Tiled's global tile id, without the flip bits.
    LtVec2 size; // A part that has never been other than zero is the tile's.
    bool flip_x, flip_y;

    uint16_t given_;
} LtTileObject;

// A tile in a layer. All zero where there is none.
typedef struct {
    LtTileLayer *layer;
    int column, row;
    LtRect rect;      // Around its cell, in the world.
    int gid, id;      // Among all of the map's tiles, from 1; and in its tileset, from 0.
    const char *type; // Its class in Tiled, or "".
    uint32_t flips;
} LtTile;

// Bits to add to a gid. The diagonal flip comes first; with one other, it makes a quarter turn.
#define LT_TILE_FLIP_X 0x80000000U
#define LT_TILE_FLIP_Y 0x40000000U
#define LT_TILE_FLIP_DIAGONAL 0x20000000U

// The topmost tile whose cell holds a place in the world, hidden or not. `within` is a map, a group
// or a layer; NULL is the whole scene.
LtTile lt_tile_at(const LtNode *within, LtVec2 place);

LtTile lt_tile_get(const LtTileLayer *layer, int column, int row);

// Changes a cell, which may be outside the map. Zero clears it. Drawing, solids, rays and paths
// follow at once.
void lt_tile_set(LtTileLayer *layer, int column, int row, uint32_t gid);

// The gid of the first tile of that class in the layer's tilesets, or zero.
int lt_tile_gid(const LtTileLayer *layer, const char *type);

typedef struct {
    int column, row;
} LtCell;

// Between a layer's cells, empty or not, and places in the world.
LtCell lt_tile_cell_at(const LtTileLayer *layer, LtVec2 place);
LtVec2 lt_tile_cell_center(const LtTileLayer *layer, int column, int row);

// In the world, around all of its tiles, also in an infinite map: as for a camera's limits.
LtRect lt_tile_layer_bounds(const LtTileLayer *layer);

// All that scripts have changed in a layer, as text for a saved variable. It is interned, so ask
// only when you save.
const char *lt_tile_layer_changes(const LtTileLayer *layer);

// Makes those the layer's only changes; NULL or "" undoes them all. Gives false, with a warning and
// no change, for any other text.
bool lt_tile_layer_restore(LtTileLayer *layer, const char *changes);

// A custom property of a tile. The first gives NULL where there is no such property or no tile; the
// second gives `otherwise` then, and for one that is no number. A bool is 1 or 0.
const char *lt_tile_text(LtTile tile, const char *property);
float lt_tile_number(LtTile tile, const char *property, float otherwise);

// The same for a custom property of the map itself.
const char *lt_tile_map_text(const LtTileMap *map, const char *property);
float lt_tile_map_number(const LtTileMap *map, const char *property, float otherwise);

// Of the whole map and of one cell, in pixels before the node's scale. Zero with no map.
LtVec2 lt_tile_map_size(const LtTileMap *map);
LtVec2 lt_tile_map_cell_size(const LtTileMap *map);
