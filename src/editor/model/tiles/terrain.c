// Choosing tiles from a terrain set.
//
// A set of corners, or one that mixes several terrains, blends at the points where cells meet: a
// painted cell takes the terrain all over, and its neighbours take it where they touch that cell. A
// set of edges, or a mixed one of a single terrain, joins cells instead: a cell of the terrain has
// it at an edge or a corner where all the cells that meet there are of it too.
#include "editor/model/tiles/stroke.h"

#include <string.h>

static const LtCell ways[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                               {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

typedef struct {
    const TerrainSet *set;
    const TileGrid *grid;
    uint32_t terrain;
    GHashTable *painted; // Of cell_key.
    GHashTable *tiles;   // The set's, by gid.
} Painting;

static LtCell beside(LtCell at, int way) {
    return (LtCell){at.column + ways[way % 8].column, at.row + ways[way % 8].row};
}

static bool is_painted(const Painting *painting, LtCell at) {
    return g_hash_table_contains(painting->painted, cell_key(at));
}

static bool is_used(const TerrainSet *set, int way) {
    return way % 2 ? set->has_corners : set->has_edges;
}

// What the cell has now, as it is flipped. False for a tile that is not of the set.
static bool terrains_at(const Painting *painting, LtCell at, uint8_t terrains[8]) {
    uint32_t cell = tile_grid_cell(painting->grid, at);
    const WangTile *tile = g_hash_table_lookup(painting->tiles, GUINT_TO_POINTER(cell & CELL_GID));
    for (int way = 0; way < 8; way++) {
        int to = cell & CELL_FLIP_DIAGONAL ? (14 - way) % 8 : way;
        to = cell & CELL_FLIP_X ? (8 - to) % 8 : to;
        to = cell & CELL_FLIP_Y ? (12 - to) % 8 : to;
        terrains[to] = tile ? tile->terrains[way] : 0;
    }
    return tile || !cell;
}

static bool is_of(const Painting *painting, LtCell at, uint32_t terrain) {
    uint8_t terrains[8];
    terrains_at(painting, at, terrains);
    return is_painted(painting, at) ? painting->terrain == terrain
                                    : memchr(terrains, (int)terrain, 8) != NULL;
}

// Of the other cells that meet at an edge or a corner.
static bool any_is_painted(const Painting *painting, LtCell at, int way) {
    return is_painted(painting, beside(at, way)) ||
           (way % 2 && (is_painted(painting, beside(at, way - 1)) ||
                        is_painted(painting, beside(at, way + 1))));
}

static bool all_are_of(const Painting *painting, LtCell at, int way, uint32_t terrain) {
    return is_of(painting, beside(at, way), terrain) &&
           (way % 2 == 0 || (is_of(painting, beside(at, way - 1), terrain) &&
                             is_of(painting, beside(at, way + 1), terrain)));
}

static bool joins_cells(const TerrainSet *set) {
    return !set->has_corners || (set->has_edges && set->terrains.count == 1);
}

// Makes `terrains` what the cell should have.
static void want(const Painting *painting, LtCell at, uint8_t terrains[8]) {
    const TerrainSet *set = painting->set;
    uint32_t terrain = painting->terrain;
    bool joins = joins_cells(set), is_own = is_painted(painting, at);
    bool takes_part = !joins || !terrain || is_of(painting, at, terrain);
    for (int way = 0; takes_part && way < 8; way++) {
        if (!is_used(set, way) || !(is_own || any_is_painted(painting, at, way))) {
            continue;
        }
        bool is_joined = !joins || !terrain || all_are_of(painting, at, way, terrain);
        terrains[way] = is_joined ? (uint8_t)terrain : terrains[way];
    }
}

// The nearest there is. Among equals, the cell's place decides as dice would.
static uint32_t choose(const Painting *painting, LtCell at, const uint8_t wanted[8]) {
    guint32 dice = (guint32)at.column * 2654435761U ^ (guint32)at.row * 2246822519U;
    uint32_t best = 0;
    int least = G_MAXINT;
    float total = 0;
    VEC_EACH (painting->set->tiles, tile) {
        int faults = 0;
        for (int way = 0; way < 8; way++) {
            faults +=
                is_used(painting->set, way) && tile->terrains[way] != wanted[way] ? 3 - way % 2 : 0;
        }
        bool lacks_terrain = painting->terrain && is_painted(painting, at) &&
                             !memchr(tile->terrains, (int)painting->terrain, 8);
        faults += lacks_terrain ? 100 : 0;
        total = faults < least ? 0 : total;
        if (faults <= least) {
            total += tile->probability;
            dice = (dice ^ dice >> 15) * 747796405U + 2891336453U;
            best = faults < least || (float)(dice >> 8) / (1 << 24) * total < tile->probability
                       ? tile->gid
                       : best;
            least = faults;
        }
    }
    return best;
}

static void paint_cell(const Painting *painting, LtCell at, CellChanges *changes) {
    uint8_t old[8], wanted[8];
    bool is_known = terrains_at(painting, at, old), is_own = is_painted(painting, at);
    memcpy(wanted, old, sizeof old);
    want(painting, at, wanted);
    bool is_same = memcmp(old, wanted, sizeof old) == 0,
         is_bare = memcmp(wanted, (uint8_t[8]){0}, 8) == 0;
    if (is_own && !painting->terrain) {
        vec_push(*changes, (CellChange){at, 0});
    } else if (is_own ? !is_same || is_bare : is_known && !is_same) {
        vec_push(*changes, (CellChange){at, is_bare && !is_own && !joins_cells(painting->set)
                                                ? 0
                                                : choose(painting, at, wanted)});
    }
}

void terrain_paint(const TerrainSet *set, uint32_t terrain, const TileGrid *grid,
                   CellChanges *cells) {
    g_autoptr(GHashTable) painted = g_hash_table_new(NULL, NULL),
                          tiles = g_hash_table_new(NULL, NULL), done = g_hash_table_new(NULL, NULL);
    VEC_EACH (*cells, cell) {
        g_hash_table_add(painted, cell_key(cell->at));
    }
    VEC_EACH (set->tiles, tile) {
        g_hash_table_insert(tiles, GUINT_TO_POINTER(tile->gid), tile);
    }
    Painting painting = {set, grid, terrain, painted, tiles};
    CellChanges changes = {0};
    VEC_EACH (*cells, cell) {
        for (int way = 0; way <= 8; way++) {
            LtCell at = way < 8 ? beside(cell->at, way) : cell->at;
            if (g_hash_table_add(done, cell_key(at))) {
                paint_cell(&painting, at, &changes);
            }
        }
    }
    vec_free(*cells);
    *cells = changes;
}
