// Finding the way round solid tiles and bodies, as seen from above.
#pragma once

typedef struct {
    LtVec2 from, to;      // In the world.
    float size;           // How wide the agent is. It takes up at least one cell.
    uint32_t mask;        // The collision layers that are in its way. Default: all.
    const LtNode *ignore; // Optional.
    const char *cost;     // The tile property that says how slow a tile is. Default: "cost".
    LtRect area;          // That it must keep within. Default: that of the tile layers.
    float cell_size;      // Of the grid that is searched. Default: the first tile layer's, or 16.
} LtPathQuery;

// The places to walk to, one after the other, of which the last is `to`, or the nearest place to it
// that has room. Stores the first `capacity` of them in `out`, and gives how many it stored. That
// is zero if there is no way.
#define lt_path_find(out, capacity, ...)                                                           \
    lt_path_find_with(out, capacity, LT_OPTIONS(LtPathQuery, __VA_ARGS__))
int lt_path_find_with(LtVec2 *out, int capacity, LtPathQuery query);

typedef struct {
    bool found;
    LtVec2 direction; // At length 1, or zero within a quarter of a cell of `to`, or with no way.
    float cost;       // Of the rest of the way: its length in pixels, times its tiles' costs.
} LtPathFlow;

// Which way to go now. All who ask for the same `to` and options share one flow field, so a crowd
// costs little more than one agent.
#define lt_path_flow(...) lt_path_flow_with(LT_OPTIONS(LtPathQuery, __VA_ARGS__))
LtPathFlow lt_path_flow_with(LtPathQuery query);
