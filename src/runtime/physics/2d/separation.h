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

static inline BestSide convex_best_side(const Convex *a, const Convex *b, LtVec2 offset) {
    typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
    typedef int32_t Bits __attribute__((vector_size(16)));
    BestSide best = {-INFINITY, 0};
    for (int half = 0; 4 * half < a->count; half++) {
        const Floats *own = (const Floats *)&a->fours[half];
        Floats least = own[2] * b->fours[0].x[0] + own[3] * b->fours[0].y[0];
        for (int i = 1; i < b->count; i++) {
            Floats each = own[2] * convex_corner(b, i).x + own[3] * convex_corner(b, i).y;
            Bits is_less = each < least;
            least = (Floats)(((Bits)each & is_less) | ((Bits)least & ~is_less));
        }
        least += own[2] * (offset.x - own[0]) + own[3] * (offset.y - own[1]);
        for (int i = 0; i < 4; i++) {
            best.side = least[i] > best.distance ? 4 * half + i : best.side;
            best.distance = max_float(least[i], best.distance);
        }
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
