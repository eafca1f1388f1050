// A map as the editor paints in it: its tile layers, its tilesets and their terrain sets.
#pragma once

#include "editor/model/tiles/map_text.h"
#include "tools/project/project.h"
#include "tools/scene/tiled/tmx.h"

typedef struct {
    const char *name; // Interned.
    LtVec2 offset;    // From the TileMap.
    const TileGrid *grid;
} MapLayer;

typedef struct {
    const char *name; // Interned.
    VEC(uint32_t) gids;
    int columns;
} MapTileset;

// A tile's terrains, from 1, or 0 for none: at its top, and on clockwise by corners and edges.
typedef struct {
    uint32_t gid;
    uint8_t terrains[8];
    float probability;
} WangTile;

typedef struct {
    const char *name; // Interned.
    uint32_t gid;     // That stands for it, or zero.
} Terrain;

typedef struct {
    const char *name; // Interned.
    bool has_corners, has_edges;
    VEC(Terrain) terrains;
    VEC(WangTile) tiles;
} TerrainSet;

typedef struct {
    const char *path; // Absolute and interned.
    SyntaxTree *tree;
    Tmx *tmx;
    VEC(MapLayer) layers; // The bottom one first.
    VEC(MapTileset) tilesets;
    VEC(TerrainSet) terrain_sets;
} OpenMap;

// Reads its draft, or else its file. `path` is from the project's folder. NULL after adding errors.
OpenMap *open_map_read(const Project *project, const char *path, Problems *problems);
void open_map_free(OpenMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenMap, open_map_free)

// The cells that a fill may reach: all of a map with an edge, or else those around what it holds.
CellRange open_map_bounds(const OpenMap *map);
