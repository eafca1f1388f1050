#include "runtime/physics/2d/manifold.h"

#include "runtime/physics/2d/separation.h"

// Two sides that share less than this meet corner to corner, and hold nothing.
static const float least_shared = 0.02f;

static inline int side_facing(const Convex *convex, LtVec2 way, float *facing) {
    BestSide best = {-INFINITY, 0};
    for (int half = 0; 4 * half < convex->count; half++) {
        const ConvexFour *own = (const ConvexFour *)&convex->fours[half];
        best = convex_four_best(best, own[2] * way.x + own[3] * way.y, 4 * half);
    }
    *facing = best.distance;
    return best.side;
}

// Cuts the side of `other` that faces a side of `own` down to the length of that. `offset` is the
// other's origin from own's. The points are left on the other's core, from own's origin.
__attribute__((always_inline)) static inline bool
clip_to_side(Manifold *manifold, const Convex *own, int side, const Convex *other, LtVec2 offset) {
    LtVec2 normal = convex_normal(own, side), along = vec2_perpendicular(normal);
    LtVec2 start = convex_corner(own, side);
    int facing = side_facing(other, vec2_negate(normal), &(float){0});
    LtVec2 high = lt_vec2_add(convex_corner(other, facing), offset);
    LtVec2 low = lt_vec2_add(convex_corner(other, convex_next(other, facing)), offset);
    float length =
        lt_vec2_dot(lt_vec2_sub(convex_corner(own, convex_next(own, side)), start), along);
    float from = lt_vec2_dot(lt_vec2_sub(low, start), along),
          to = lt_vec2_dot(lt_vec2_sub(high, start), along);
    const float ends[] = {max_float(from, 0), min_float(to, length)};
    if (!(ends[1] - ends[0] > least_shared)) {
        return false;
    }
    LtVec2 way = lt_vec2_scale(lt_vec2_sub(high, low), 1 / (to - from));
    manifold->count = 2;
    manifold->normal = normal;
    for (int i = 0; i < 2; i++) {
        manifold->points[i] = vec2_along(low, way, ends[i] - from);
        manifold->gaps[i] = lt_vec2_dot(lt_vec2_sub(manifold->points[i], start), normal) -
                            own->radius - other->radius;
    }
    return true;
}

__attribute__((always_inline)) static inline bool clip(Manifold *manifold, const Convex *a,
                                                       const Convex *b, LtVec2 offset,
                                                       bool side_is_of_a, int side) {
    if (side_is_of_a ? !clip_to_side(manifold, a, side, b, offset)
                     : !clip_to_side(manifold, b, side, a, vec2_negate(offset))) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        manifold->points[i] = side_is_of_a ? vec2_along(manifold->points[i], manifold->normal,
                                                        -manifold->gaps[i] - b->radius)
                                           : vec2_along(lt_vec2_add(manifold->points[i], offset),
                                                        manifold->normal, -a->radius);
    }
    manifold->normal = side_is_of_a ? manifold->normal : vec2_negate(manifold->normal);
    return true;
}

static inline bool keep_near(Manifold *manifold, float margin) {
    manifold->count -= manifold->count == 2 && manifold->gaps[1] > margin;
    if (manifold->gaps[0] > margin && --manifold->count) {
        manifold->points[0] = manifold->points[1];
        manifold->gaps[0] = manifold->gaps[1];
    }
    return manifold->count > 0;
}

static bool find_rounded(Manifold *manifold, const Convex *a, const Convex *b, LtVec2 offset,
                         float margin) {
    Separation nearest = convex_separation(a, b, offset);
    if (!(nearest.distance <= margin)) {
        return false;
    }
    if (a->count > 1 && b->count > 1) {
        float of_a = 0, of_b = 0;
        int a_side = side_facing(a, nearest.normal, &of_a),
            b_side = side_facing(b, vec2_negate(nearest.normal), &of_b);
        bool is_a = of_a + 1e-5f >= of_b;
        if (max_float(of_a, of_b) > 0.9999f &&
            clip(manifold, a, b, offset, is_a, is_a ? a_side : b_side) &&
            min_float(manifold->gaps[0], manifold->gaps[1]) < nearest.distance + 0.05f) {
            return keep_near(manifold, margin);
        }
    }
    *manifold = (Manifold){1, nearest.normal, {nearest.point}, {nearest.distance}};
    return true;
}

bool manifold_find(Manifold *manifold, const Convex *a, const Convex *b, LtVec2 offset,
                   float margin) {
    if (a->count < 3 || b->count < 3 || a->radius + b->radius > 0) {
        return find_rounded(manifold, a, b, offset, margin);
    }
    BestSide of_a = convex_best_side(a, b, offset);
    if (of_a.distance > margin) {
        return false;
    }
    BestSide of_b = convex_best_side(b, a, vec2_negate(offset));
    bool is_a = of_a.distance + 0.01f >= of_b.distance; // So that rounding does not swap them.
    return of_b.distance <= margin &&
           clip(manifold, a, b, offset, is_a, is_a ? of_a.side : of_b.side) &&
           keep_near(manifold, margin);
}
