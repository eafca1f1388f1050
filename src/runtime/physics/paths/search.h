// The cheapest ways to one spot of a grid: A* toward a start, or else Dijkstra's flood, which goes
// only as far as it has been asked about. Costs are whole numbers, so its queue is a ring of
// buckets.
#pragma once

#include "runtime/physics/paths/path_grid.h"

enum { SEARCH_BUCKETS = 4096 }; // More than any one step can add.

typedef struct {
    int x, y;
} Spot;

typedef struct {
    uint16_t x, y;
    uint32_t mark, next;
} QueuedSpot;

typedef struct {
    int width, height;
    uint32_t
        *marks; // By spot: zero, or else its cost plus one, above three bits for its next step.
    int first_row, end_row; // That have marks.
    uint32_t lengths[3];    // Of a step across, down and aslant.
    float pixels;           // For each unit of cost.
    bool is_aimed;
    Spot aim;

    uint32_t level, queued, first_free;
    uint32_t buckets[SEARCH_BUCKETS];
    uint64_t filled[SEARCH_BUCKETS / 64]; // A bit for each.
    VEC(QueuedSpot) queue;
} Search;

// `start` is optional. With it, the search is good for that spot alone.
void search_begin(Search *search, const PathGrid *grid, Spot goal, const Spot *start);

// Goes on until the way from that spot is known. False if there is none.
bool search_reach(Search *search, PathGrid *grid, Spot spot);

// For a spot that has been reached. The first two give the goal itself at the goal.
Spot search_next(const Search *search, Spot spot);
Spot search_next_corner(const Search *search, Spot spot);
float search_cost(const Search *search, Spot spot); // In pixels.
