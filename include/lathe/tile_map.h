// Maps made in Tiled. Their layers and objects are nodes; their tiles are an asset, and read-only.
#pragma once

// An orthogonal map, with its top left corner at the node. Its layers and objects become its first
// children when its scene is read, so to spawn one from code, put it in a component.
typedef struct {
    LtNode node;
    const char *map; // A .tmx file.
    double time;     // Seconds that its tiles have been animating.
} LtTileMap;

// One tile layer of a map, in the group LT_TILE_LAYERS. Its `body` starts solid, and applies to its
// solid tiles: LT_BODY_TRIGGER lets movers and rays through them.
typedef struct {
    LtNode node;
    const char *map;
    int id;                 // The layer's, in Tiled.
    const char *normal_map; // Laid out as its tileset's picture is. Optional.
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
    LtRect rect;      // Of its cell, in the world.
    int gid, id;      // Among all of the map's tiles, from 1; and in its tileset, from 0.
    const char *type; // Its class in Tiled, or "".
} LtTile;

// The topmost tile whose cell holds a place in the world, hidden or not. `within` is a map, a group
// or a layer; NULL is the whole scene.
LtTile lt_tile_at(const LtNode *within, LtVec2 place);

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
