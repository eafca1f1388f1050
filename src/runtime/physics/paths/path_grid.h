// Where an agent has room to stand, and what it costs there: a grid over the tiles and the solids.
// It is filled in as a search reaches each part, and a part is forgotten once anything in it has
// changed. So it is no game state.
#pragma once

#include "runtime/physics/2d/tile_solids.h"

enum { PATH_UNKNOWN = 0, PATH_PLAIN = 4, PATH_BLOCKED = 255 }; // Costs are in quarters.
enum { PATH_MOST_CELLS = 4200 * 4200 };

// A spot is where the agent stands with its top left in one cell. Those along the edge are blocked.
typedef struct {
    uint64_t key;         // Of the options that it is for.
    uint64_t fingerprint; // Of those, and of all that is in it.
    Point origin;         // The place of the first spot.
    LtVec2 cell;
    int span[2]; // The cells that the agent takes up.
    int width, height;
    uint8_t *costs;

    LtPathQuery query;
    TileLayers layers;   // Not its own.
    VEC(uint64_t) parts; // The fingerprint of each.
    Solids solids;       // Of nodes.
    bool keeps_to_cells;
    uint64_t moment, bodies_revision, last_use;
} PathGrid;

// NULL, with a warning, if it would be too large. With `is_exact` false, solid nodes count as they
// were when it was first asked for in this step. Good until the next call.
PathGrid *path_grid_for(const LtPathQuery *query, bool is_exact);

uint8_t path_grid_fill(PathGrid *grid, int x, int y);

static inline uint8_t path_grid_cost(PathGrid *grid, int x, int y) {
    uint8_t cost = grid->costs[y * grid->width + x];
    return cost ? cost : path_grid_fill(grid, x, y);
}

// In spots, with fractions.
static inline LtVec2 path_grid_locate(const PathGrid *grid, LtVec2 place) {
    LtVec2 local = point_from(grid->origin, point_of(place));
    return (LtVec2){local.x / grid->cell.x, local.y / grid->cell.y};
}

static inline LtVec2 path_grid_place(const PathGrid *grid, LtVec2 spot) {
    return point_to_vec2((Point){grid->origin.x + (double)spot.x * grid->cell.x,
                                 grid->origin.y + (double)spot.y * grid->cell.y});
}
