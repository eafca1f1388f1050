// How far apart two convex shapes are, and when one that moves meets the other. In each call
// `offset` is b's origin from a's, and places are from a's origin. That keeps floats exact enough
// far from the world's origin.
#pragma once

#include "runtime/base/convex.h"

typedef struct {
    float distance; // Negative where they overlap.
    LtVec2 normal;  // From a toward b.
    LtVec2 point;   // On a's edge, nearest to b or deepest in it.
} Separation;

Separation convex_separation(const Convex *a, const Convex *b, LtVec2 offset);

// The side of a's core that b's core lies farthest outside, or least far inside.
typedef struct {
    float distance;
    int side;
} BestSide;

typedef float ConvexFour __attribute__((vector_size(16), aligned(4), may_alias));

static inline ConvexFour convex_four_lesser(ConvexFour a, ConvexFour b) {
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    typedef int32_t Bits __attribute__((vector_size(16)));
    Bits is_less = a < b;
    return (ConvexFour)(((Bits)a & is_less) | ((Bits)b & ~is_less));
#endif
}

// How far behind each of four normals the deepest of four corners lies.
static inline ConvexFour convex_four_deepest(const ConvexFour *sides, const float *x,
                                             const float *y) {
    return convex_four_lesser(
        convex_four_lesser(sides[2] * x[0] + sides[3] * y[0], sides[2] * x[1] + sides[3] * y[1]),
        convex_four_lesser(sides[2] * x[2] + sides[3] * y[2], sides[2] * x[3] + sides[3] * y[3]));
}

// The first of the greatest of four that beats `best`.
static inline BestSide convex_four_best(BestSide best, ConvexFour distances, int first) {
    float low = max_float(distances[1], distances[0]), high = max_float(distances[3], distances[2]);
    int side = high > low ? 2 + (distances[3] > distances[2]) : distances[1] > distances[0];
    float most = max_float(high, low);
    return most > best.distance ? (BestSide){most, first + side} : best;
}

static inline BestSide convex_best_side(const Convex *a, const Convex *b, LtVec2 offset) {
    BestSide best = {-INFINITY, 0};
    for (int half = 0; 4 * half < a->count; half++) {
        const ConvexFour *own = (const ConvexFour *)&a->fours[half];
        ConvexFour least = convex_four_deepest(own, b->fours[0].x, b->fours[0].y);
        if (b->count > 4) {
            least =
                convex_four_lesser(least, convex_four_deepest(own, b->fours[1].x, b->fours[1].y));
        }
        least += own[2] * (offset.x - own[0]) + own[3] * (offset.y - own[1]);
        best = convex_four_best(best, least, 4 * half);
    }
    return best;
}

// The share of `motion` by which b can move before they are only `distance` apart, or INFINITY if
// that is more than all of it. `there` is how they then lie. It is zero if they start any nearer.
float convex_cast(const Convex *a, const Convex *b, LtVec2 offset, LtVec2 motion, float distance,
                  Separation *there);

// The shares of `motion` between which a point that moves from `from` is within the shape. The
// first is negative if it starts inside, and greater than the second if it misses.
typedef struct {
    double enters, leaves;
    LtVec2 normal; // Where it enters.
} RaySpan;

RaySpan convex_ray(const Convex *convex, Point from, Point motion);
