// Hertel and Mehlhorn's way to convex pieces: triangles, joined again wherever that stays convex.
#include "runtime/base/polygon.h"

// One side of a triangle. Those of a piece form a ring.
typedef struct {
    uint32_t from, to, previous, next, piece;
    bool is_gone;
} Side;

typedef struct {
    uint32_t low, high, side;
} Key;

static VEC(Side) sides;
static VEC(uint32_t) sizes; // By piece.

static int compare_keys(const void *left, const void *right) {
    const Key *a = left, *b = right;
    return COMPARE(a->low, b->low) ?: COMPARE(a->high, b->high);
}

// Of the way from one side on to the next: positive if it is clockwise.
static double turn(const LtVec2 *points, const Side *one, const Side *next) {
    LtVec2 p = points[one->from], q = points[one->to], r = points[next->to];
    return ((double)q.x - p.x) * ((double)r.y - q.y) - ((double)q.y - p.y) * ((double)r.x - q.x);
}

static void join_if_convex(const LtVec2 *points, Side *a, Side *b) {
    Side *all = sides.items;
    uint32_t size = sizes.items[a->piece] + sizes.items[b->piece] - 2;
    if (a->from != b->to || a->piece == b->piece || size > POLYGON_PIECE_CORNERS ||
        turn(points, &all[a->previous], &all[b->next]) < 0 ||
        turn(points, &all[b->previous], &all[a->next]) < 0) {
        return;
    }
    for (Side *each = &all[b->next]; each != b; each = &all[each->next]) {
        each->piece = a->piece;
    }
    sizes.items[a->piece] = size;
    all[a->previous].next = b->next;
    all[b->next].previous = a->previous;
    all[b->previous].next = a->next;
    all[a->next].previous = b->previous;
    a->is_gone = b->is_gone = true;
}

static void add_triangle(const LtVec2 *points, Triangle triangle) {
    const uint32_t *at = triangle.corners;
    double area = polygon_area((LtVec2[]){points[at[0]], points[at[1]], points[at[2]]}, 3);
    uint32_t first = sides.count, corners[] = {at[0], at[area < 0 ? 2 : 1], at[area < 0 ? 1 : 2]};
    for (uint32_t i = 0; area != 0 && i < 3; i++) {
        vec_push(sides, (Side){corners[i], corners[(i + 1) % 3], first + (i + 2) % 3,
                               first + (i + 1) % 3, sizes.count, false});
    }
    vec_push(sizes, 3);
}

void polygon_split_convex(const LtVec2 *points, uint32_t count, PolygonPieces *pieces) {
    static Triangles triangles;
    static VEC(Key) keys;
    polygon_triangulate(points, count, &triangles);
    sides.count = sizes.count = keys.count = pieces->count = 0;
    VEC_EACH (triangles, triangle) {
        add_triangle(points, *triangle);
    }
    VEC_EACH (sides, side) {
        bool rises = side->from < side->to;
        vec_push(keys,
                 (Key){rises ? side->from : side->to, rises ? side->to : side->from, keys.count});
    }
    vec_sort(keys, compare_keys);
    for (uint32_t i = 0; i + 1 < keys.count; i++) {
        Side *a = &sides.items[keys.items[i].side], *b = &sides.items[keys.items[i + 1].side];
        if (!compare_keys(&keys.items[i], &keys.items[i + 1]) && !a->is_gone) {
            join_if_convex(points, a, b);
        }
    }
    VEC_EACH (sides, first) {
        PolygonPiece piece = {0};
        for (Side *side = first; !side->is_gone; side = &sides.items[side->next]) {
            side->is_gone = true;
            if (turn(points, &sides.items[side->previous], side) != 0) {
                piece.corners[piece.count++] = side->from;
            }
        }
        if (piece.count) {
            vec_push(*pieces, piece);
        }
    }
}

static bool are_astride(LtVec2 a, LtVec2 b, LtVec2 one, LtVec2 other) {
    return polygon_area((LtVec2[]){a, b, one}, 3) * polygon_area((LtVec2[]){a, b, other}, 3) < 0;
}

bool polygon_crosses_itself(const LtVec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = i + 2; k < count; k++) {
            LtVec2 a = points[i], b = points[i + 1], c = points[k], d = points[(k + 1) % count];
            if (are_astride(a, b, c, d) && are_astride(c, d, a, b)) {
                return true;
            }
        }
    }
    return false;
}
