#include "runtime/base/polygon.h"

// Those that have not been cut off form a ring.
typedef struct {
    uint32_t previous, next;
    bool is_reflex;
} Corner;

typedef struct {
    const LtVec2 *points;
    double winding; // 1 or -1.
    VEC(Corner) corners;
    VEC(uint32_t) reflex; // Only these can lie in an ear. Some may have become convex.
} Ring;

double polygon_area(const LtVec2 *points, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        LtVec2 a = points[i], b = points[(i + 1) % count];
        sum += (double)a.x * b.y - (double)b.x * a.y;
    }
    return sum / 2;
}

// Positive where the way from a through b to c turns as the polygon does.
static double turn(const Ring *ring, uint32_t a, uint32_t b, uint32_t c) {
    LtVec2 p = ring->points[a], q = ring->points[b], r = ring->points[c];
    return ring->winding *
           (((double)q.x - p.x) * ((double)r.y - p.y) - ((double)q.y - p.y) * ((double)r.x - p.x));
}

static void classify(const Ring *ring, uint32_t at) {
    Corner *corner = &ring->corners.items[at];
    corner->is_reflex = turn(ring, corner->previous, at, corner->next) <= 0;
}

static bool coincide(const Ring *ring, uint32_t a, uint32_t b) {
    return ring->points[a].x == ring->points[b].x && ring->points[a].y == ring->points[b].y;
}

static bool is_ear(const Ring *ring, uint32_t b) {
    uint32_t a = ring->corners.items[b].previous, c = ring->corners.items[b].next;
    double own = turn(ring, a, b, c);
    if (own <= 0) {
        return own == 0; // It has no area, and is only in the way.
    }
    return !vec_find(ring->reflex, each,
                     ring->corners.items[*each].is_reflex && turn(ring, a, b, *each) >= 0 &&
                         turn(ring, b, c, *each) >= 0 && turn(ring, c, a, *each) >= 0 &&
                         !coincide(ring, *each, a) && !coincide(ring, *each, b) &&
                         !coincide(ring, *each, c));
}

void polygon_triangulate(const LtVec2 *points, uint32_t count, Triangles *triangles) {
    static Ring ring;
    ring.points = points;
    ring.winding = polygon_area(points, count) < 0 ? -1 : 1;
    ring.corners.count = ring.reflex.count = triangles->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec_push(ring.corners, (Corner){(i + count - 1) % count, (i + 1) % count, false});
        classify(&ring, i);
        if (ring.corners.items[i].is_reflex) {
            vec_push(ring.reflex, i);
        }
    }
    bool is_tangled = false; // It has run out of ears, so it crosses itself.
    for (uint32_t at = 0, left = count, passed = 0; left >= 3;) {
        Corner corner = ring.corners.items[at];
        is_tangled |= passed > left;
        if (left > 3 && !is_tangled && !is_ear(&ring, at)) {
            at = corner.next;
            passed++;
            continue;
        }
        vec_push(*triangles, (Triangle){{corner.previous, at, corner.next}});
        ring.corners.items[corner.previous].next = corner.next;
        ring.corners.items[corner.next].previous = corner.previous;
        ring.corners.items[at].is_reflex = false;
        classify(&ring, corner.previous);
        classify(&ring, corner.next);
        at = ring.corners.items[corner.next].next; // Passing one over avoids a fan of slivers.
        left--;
        passed = 0;
    }
}
