// Where two convex shapes touch, or soon may: at one point, or at the two ends of a shared side.
#pragma once

#include "runtime/base/convex.h"

typedef struct {
    int count;
    LtVec2 normal;    // From a toward b.
    LtVec2 points[2]; // On a's edge, from a's origin.
    float gaps[2];    // Negative where they overlap.
} Manifold;

// `offset` is b's origin from a's. False if they are more than `margin` apart.
bool manifold_find(Manifold *manifold, const Convex *a, const Convex *b, LtVec2 offset,
                   float margin);
