#include "runtime/physics/paths/search.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_STEP = 10, DEAREST = (1 << 29) - SEARCH_BUCKETS };

// Each slanting way lies between two straight ones: the one four before it, and the next.
static const Spot ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static uint32_t cost_in(uint32_t mark) {
    return (mark >> 3) - 1;
}

static inline uint32_t estimate(const Search *search, int x, int y) {
    uint32_t across = (uint32_t)abs(x - search->aim.x), down = (uint32_t)abs(y - search->aim.y);
    uint32_t aslant = across < down ? across : down;
    return search->is_aimed ? aslant * search->lengths[2] + (across - aslant) * search->lengths[0] +
                                  (down - aslant) * search->lengths[1]
                            : 0;
}

static inline void enqueue(Search *search, int x, int y, uint32_t cost, int way) {
    uint32_t mark = (cost + 1) << 3 | (uint32_t)way, at = search->first_free;
    uint32_t level = (cost + estimate(search, x, y)) % SEARCH_BUCKETS,
             *bucket = &search->buckets[level];
    search->filled[level / 64] |= UINT64_C(1) << level % 64;
    if (at) {
        search->first_free = search->queue.items[at].next;
    } else {
        at = search->queue.count;
        vec_resize(search->queue, at + 1);
    }
    search->marks[y * search->width + x] = mark;
    search->queue.items[at] = (QueuedSpot){(uint16_t)x, (uint16_t)y, mark, *bucket};
    *bucket = at;
    search->queued++;
}

void search_begin(Search *search, const PathGrid *grid, Spot goal, const Spot *start) {
    if (search->width != grid->width || search->height != grid->height) {
        free(search->marks);
        search->marks =
            or_die(calloc((size_t)grid->width * (size_t)grid->height, sizeof *search->marks));
        search->width = grid->width;
        search->height = grid->height;
    } else {
        size_t first = search->first_row > 0 ? (size_t)search->first_row : 0,
               width = (size_t)search->width;
        size_t end = (size_t)(search->end_row < search->height ? search->end_row : search->height);
        memset(search->marks + first * width, 0, (end - first) * width * sizeof *search->marks);
    }
    search->pixels = min_float(grid->cell.x, grid->cell.y) / SHORT_STEP;
    const float lengths[] = {grid->cell.x, grid->cell.y, lt_vec2_length(grid->cell)};
    for (int i = 0; i < 3; i++) {
        search->lengths[i] = (uint32_t)(lengths[i] / search->pixels + 0.5f);
    }
    search->first_row = goal.y;
    search->end_row = goal.y + 1;
    search->is_aimed = start;
    search->aim = start ? *start : goal;
    search->level = estimate(search, goal.x, goal.y);
    search->queued = search->first_free = 0;
    memset(search->buckets, 0, sizeof search->buckets);
    memset(search->filled, 0, sizeof search->filled);
    vec_resize(search->queue, 1);
    enqueue(search, goal.x, goal.y, 0, 0);
}

// A bit for each way that leads on. It cuts no corner, and does not go back the way that it came.
static inline unsigned ways_on(PathGrid *grid, int x, int y, uint32_t mark) {
    const uint8_t *own = &grid->costs[y * grid->width + x];
    if (!own[1] | !own[grid->width] | !own[-1] | !own[-grid->width]) {
        for (int way = 0; way < 4; way++) {
            path_grid_cost(grid, x + ways[way].x, y + ways[way].y);
        }
    }
    unsigned open = (own[1] != PATH_BLOCKED) | (own[grid->width] != PATH_BLOCKED) << 1 |
                    (own[-1] != PATH_BLOCKED) << 2 | (own[-grid->width] != PATH_BLOCKED) << 3;
    open &= ~((unsigned)(cost_in(mark) > 0)
              << ((mark & 7) ^ 2)); // What is beside that way has been seen from there.
    return open | (open & (open >> 1 | open << 3)) << 4;
}

static inline uint32_t cost_of_step(const Search *search, int way, uint32_t from, uint32_t to) {
    return search->lengths[way < 4 ? way & 1 : 2] * (from + to) / (2 * PATH_PLAIN);
}

// Along a corridor there is nothing to choose, so it runs ahead of the queue.
static inline void spread(Search *search, PathGrid *grid, int x, int y, uint32_t mark) {
    enum { LONGEST_RUN = 256 }; // In cost. The estimate may grow by as much again.
    const uint32_t last = cost_in(mark) + LONGEST_RUN;
    const int width = grid->width;
    unsigned open = ways_on(grid, x, y, mark);
    search->first_row = y - LONGEST_RUN / SHORT_STEP - 2 < search->first_row
                            ? y - LONGEST_RUN / SHORT_STEP - 2
                            : search->first_row;
    search->end_row = y + LONGEST_RUN / SHORT_STEP + 3 > search->end_row
                          ? y + LONGEST_RUN / SHORT_STEP + 3
                          : search->end_row;
    while (open && !(open & (open - 1))) {
        int way = __builtin_ctz(open), at = y * width + x,
            to = at + ways[way].y * width + ways[way].x;
        uint32_t total =
            cost_in(mark) + cost_of_step(search, way, grid->costs[at], grid->costs[to]);
        if (total > last || total >= cost_in(search->marks[to])) {
            break;
        }
        x += ways[way].x;
        y += ways[way].y;
        search->marks[to] = mark = (total + 1) << 3 | (uint32_t)way;
        open = ways_on(grid, x, y, mark);
    }
    for (; open; open &= open - 1) {
        int way = __builtin_ctz(open), to_x = x + ways[way].x, to_y = y + ways[way].y;
        uint32_t there = path_grid_cost(grid, to_x, to_y);
        uint32_t total =
            cost_in(mark) + cost_of_step(search, way, grid->costs[y * width + x], there);
        if (there != PATH_BLOCKED && total < cost_in(search->marks[to_y * width + to_x]) &&
            total < DEAREST) {
            enqueue(search, to_x, to_y, total, way);
        }
    }
}

bool search_reach(Search *search, PathGrid *grid, Spot spot) {
    const uint32_t *wanted = &search->marks[spot.y * search->width + spot.x];
    while (search->queued && cost_in(*wanted) > search->level) {
        uint64_t ahead = search->filled[search->level % SEARCH_BUCKETS / 64] >> search->level % 64;
        if (!ahead) {
            search->level = (search->level | 63) + 1;
            continue;
        }
        search->level += (uint32_t)__builtin_ctzll(ahead);
        uint32_t *bucket = &search->buckets[search->level % SEARCH_BUCKETS];
        uint32_t at = *bucket;
        QueuedSpot next = search->queue.items[at];
        *bucket = next.next;
        search->filled[search->level % SEARCH_BUCKETS / 64] ^= (uint64_t)!next.next
                                                               << search->level % 64;
        search->queue.items[at].next = search->first_free;
        search->first_free = at;
        search->queued--;
        if (next.mark == search->marks[next.y * search->width + next.x]) {
            spread(search, grid, next.x, next.y, next.mark);
        }
    }
    return *wanted;
}

Spot search_next(const Search *search, Spot spot) {
    uint32_t mark = search->marks[spot.y * search->width + spot.x];
    return cost_in(mark) ? (Spot){spot.x - ways[mark & 7].x, spot.y - ways[mark & 7].y} : spot;
}

Spot search_next_corner(const Search *search, Spot spot) {
    const uint32_t *mark = &search->marks[spot.y * search->width + spot.x], way = *mark & 7;
    for (; cost_in(*mark) && (*mark & 7) == way;
         mark -= ways[way].y * search->width + ways[way].x) {
        spot = (Spot){spot.x - ways[way].x, spot.y - ways[way].y};
    }
    return spot;
}

float search_cost(const Search *search, Spot spot) {
    return (float)cost_in(search->marks[spot.y * search->width + spot.x]) * search->pixels;
}
