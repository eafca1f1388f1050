// Paths and flow fields, from places in the world to a search and back.
#include "runtime/base/fingerprint.h"
#include "runtime/physics/paths/search.h"

enum { FIELDS_KEPT = 8, LONGEST_SHORTCUT = 64 };

static LtVec2 vec2_of(Spot spot) {
    return lt_vec2((float)spot.x, (float)spot.y);
}

static bool is_same(Spot a, Spot b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_free(PathGrid *grid, int x, int y) {
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height &&
           path_grid_cost(grid, x, y) != PATH_BLOCKED;
}

static Spot spot_at(const PathGrid *grid, LtVec2 place) {
    LtVec2 at = path_grid_locate(grid, place);
    return (Spot){(int)floorf(lt_clamp(at.x, -1e6f, 1e6f) + 0.5f),
                  (int)floorf(lt_clamp(at.y, -1e6f, 1e6f) + 0.5f)};
}

// One that stands by a wall may be in a cell that counts as blocked. It takes the nearest free
// spot, but not one on the other side of that wall.
static bool find_room(PathGrid *grid, LtVec2 place, Spot *spot) {
    Spot own = *spot = spot_at(grid, place);
    if (is_free(grid, own.x, own.y)) {
        return true;
    }
    int reach = 1 + (grid->span[0] > grid->span[1] ? grid->span[0] : grid->span[1]);
    float least = INFINITY;
    for (int y = own.y - reach; reach <= LONGEST_SHORTCUT && y <= own.y + reach; y++) {
        for (int x = own.x - reach; x <= own.x + reach; x++) {
            LtVec2 there = path_grid_place(grid, vec2_of((Spot){x, y}));
            float distance = lt_vec2_distance(there, place);
            if (distance < least && is_free(grid, x, y) &&
                !lt_ray_cast(.from = place, .to = there, .mask = grid->query.mask,
                             .ignore = grid->query.ignore)
                     .node) {
                least = distance;
                *spot = (Spot){x, y};
            }
        }
    }
    return least < INFINITY;
}

// Whether every spot within `reach` of a line, on both axes, costs `cost`.
static bool is_clear(PathGrid *grid, LtVec2 from, LtVec2 to, float reach, uint8_t cost) {
    LtVec2 left = from.x < to.x ? from : to, right = from.x < to.x ? to : from;
    float slope = right.x - left.x > 1e-3f ? (right.y - left.y) / (right.x - left.x) : INFINITY;
    if (fabsf(to.x - from.x) + fabsf(to.y - from.y) > LONGEST_SHORTCUT ||
        min_float(left.x, min_float(from.y, to.y)) < 0) {
        return false;
    }
    for (int x = (int)(left.x - reach + 1); (float)x < right.x + reach; x++) {
        float one =
            isinf(slope) ? left.y : left.y + slope * (max_float((float)x - reach, left.x) - left.x);
        float other = isinf(slope)
                          ? right.y
                          : left.y + slope * (min_float((float)x + reach, right.x) - left.x);
        for (int y = (int)(min_float(one, other) - reach + 1);
             (float)y < max_float(one, other) + reach; y++) {
            if (x >= grid->width || y >= grid->height || path_grid_cost(grid, x, y) != cost) {
                return false;
            }
        }
    }
    return true;
}

// How near the middle of a spot must be to an agent for it to be in the way, in cells.
static float reach_of(const PathGrid *grid) {
    float spare = min_float((float)grid->span[0] - grid->query.size / grid->cell.x,
                            (float)grid->span[1] - grid->query.size / grid->cell.y);
    return lt_clamp(0.99f - spare / 2, 0.6f, 0.99f);
}

static bool is_finite(const LtPathQuery *query) {
    return isfinite(query->from.x + query->from.y + query->to.x + query->to.y + query->size +
                    query->cell_size);
}

int lt_path_find_with(LtVec2 *out, int capacity, LtPathQuery query) {
    static Search search;
    PathGrid *grid = capacity > 0 && is_finite(&query) ? path_grid_for(&query, true) : NULL;
    Spot start, goal;
    if (!grid || !find_room(grid, query.from, &start) || !find_room(grid, query.to, &goal)) {
        return 0;
    }
    search_begin(&search, grid, goal, &start);
    if (!search_reach(&search, grid, start)) {
        return 0;
    }
    // It goes straight past each corner that it need not touch.
    bool ends_at_to = is_same(goal, spot_at(grid, query.to));
    LtVec2 anchor = path_grid_locate(grid, query.from);
    Spot spot = is_same(start, spot_at(grid, query.from)) ? search_next(&search, start) : start;
    uint8_t cost = path_grid_cost(grid, start.x, start.y);
    int count = 0;
    while (!is_same(spot, goal) && count < capacity) {
        Spot next = search_next_corner(&search, spot);
        LtVec2 way = lt_vec2_sub(vec2_of(next), vec2_of(spot)),
               gone = lt_vec2_sub(vec2_of(spot), anchor);
        bool is_in_line = fabsf(vec2_cross(way, gone)) < 1e-3f && lt_vec2_dot(way, gone) > 0;
        bool is_round_wall =
            count && gone.x * gone.y == 0 && way.x * way.y == 0 && // As most are.
            grid->costs[(spot.y + (int)(lt_sign(way.y) - lt_sign(gone.y))) * grid->width + spot.x +
                        (int)(lt_sign(way.x) - lt_sign(gone.x))] == PATH_BLOCKED;
        if (!is_in_line && (is_round_wall || !is_clear(grid, anchor, vec2_of(next),
                                                       count ? 0.99f : reach_of(grid), cost))) {
            anchor = vec2_of(spot);
            cost = path_grid_cost(grid, spot.x, spot.y);
            out[count++] = path_grid_place(grid, anchor);
        }
        spot = next;
    }
    LtVec2 last = path_grid_place(grid, vec2_of(goal));
    bool is_direct =
        ends_at_to &&
        (is_same(start, goal) || lt_vec2_distance(last, query.to) < 0.01f ||
         is_clear(grid, anchor, path_grid_locate(grid, query.to), reach_of(grid), cost));
    if (!is_direct && count < capacity) {
        out[count++] = last;
    }
    if (ends_at_to && count < capacity) {
        out[count++] = query.to;
    }
    return count;
}

static Search *field_for(const PathGrid *grid, Spot goal) {
    static struct {
        uint64_t key, last_use;
        Search search;
    } fields[FIELDS_KEPT];
    static uint64_t uses;
    uint64_t key = FINGERPRINT(grid->fingerprint, goal);
    __auto_type field = fields;
    for (__auto_type each = fields; each < fields + FIELDS_KEPT && field->key != key; each++) {
        field = each->key == key || each->last_use < field->last_use ? each : field;
    }
    if (field->key != key) {
        search_begin(&field->search, grid, goal, NULL);
    }
    field->key = key;
    field->last_use = ++uses;
    return &field->search;
}

LtPathFlow lt_path_flow_with(LtPathQuery query) {
    enum { LOOK_AHEAD = 4 };
    PathGrid *grid = is_finite(&query) ? path_grid_for(&query, false) : NULL;
    Spot start, goal;
    if (!grid || !find_room(grid, query.from, &start) || !find_room(grid, query.to, &goal)) {
        return (LtPathFlow){0};
    }
    Search *search = field_for(grid, goal);
    if (!search_reach(search, grid, start)) {
        return (LtPathFlow){0};
    }
    Spot spot = is_same(start, spot_at(grid, query.from)) ? search_next(search, start) : start;
    for (int i = 0; i < LOOK_AHEAD && !is_same(spot, goal); i++) {
        Spot next = search_next(search, spot);
        if (!is_clear(grid, path_grid_locate(grid, query.from), vec2_of(next), reach_of(grid),
                      path_grid_cost(grid, start.x, start.y))) {
            break;
        }
        spot = next;
    }
    bool is_near =
        is_same(start, goal) ||
        (is_same(spot, goal) &&
         is_clear(grid, path_grid_locate(grid, query.from), path_grid_locate(grid, query.to),
                  reach_of(grid), path_grid_cost(grid, start.x, start.y)));
    LtVec2 way = lt_vec2_sub(is_near ? query.to : path_grid_place(grid, vec2_of(spot)), query.from);
    bool has_arrived = is_near && lt_vec2_length(way) < grid->cell.x / 4;
    return (LtPathFlow){true, has_arrived ? (LtVec2){0} : lt_vec2_normalize(way),
                        is_near ? lt_vec2_length(way) * path_grid_cost(grid, start.x, start.y) /
                                      PATH_PLAIN
                                : search_cost(search, start)};
}
