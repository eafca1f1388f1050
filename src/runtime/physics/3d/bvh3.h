// A bounding volume hierarchy over 3D boxes, built whole. Its nodes are floats, two to a cache
// line.
#pragma once

#include "runtime/base/matrix.h"
#include "runtime/base/vec.h"

enum { BVH3_MAX_DEPTH = 80 };

typedef struct {
    Box3 box;
    uint32_t id;
} Bvh3Item;

typedef struct {
    LtVec3 center;
    uint32_t first; // A leaf's first item, or the first of a branch's two children.
    LtVec3 half;
    uint32_t count; // Of a leaf's items. A branch has none.
} Bvh3Node;

typedef struct {
    VEC(Bvh3Item) items; // Fill these with sound boxes, then build. Building reorders them.
    VEC(Bvh3Node) nodes;
} Bvh3;

void bvh3_build(Bvh3 *bvh);

// Calls `fn` with the id of each item that overlaps or touches `box`.
void bvh3_query(const Bvh3 *bvh, const Box3 *box, void (*fn)(uint32_t id, void *data), void *data);

// Whether they reach into each other by `margin` or more, on every axis.
static inline bool box3_meets(const Box3 *a, const Box3 *b, float margin) {
    return a->max.x - b->min.x >= margin && b->max.x - a->min.x >= margin &&
           a->max.z - b->min.z >= margin && b->max.z - a->min.z >= margin &&
           a->max.y - b->min.y >= margin && b->max.y - a->min.y >= margin;
}

static inline bool vec3_equals(LtVec3 a, LtVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool box3_equals(const Box3 *a, const Box3 *b) {
    return vec3_equals(a->min, b->min) && vec3_equals(a->max, b->max);
}

static inline Box3 box3_grown(Box3 box, float by) {
    return (Box3){lt_vec3_sub(box.min, lt_vec3(by, by, by)),
                  lt_vec3_add(box.max, lt_vec3(by, by, by))};
}

// A measure of its distance from the origin, on which rounding errors depend.
static inline float box3_magnitude(const Box3 *box) {
    return fabsf(box->min.x) + fabsf(box->min.y) + fabsf(box->min.z) + fabsf(box->max.x) +
           fabsf(box->max.y) + fabsf(box->max.z);
}

// Whether it is not empty, and small enough that the squares of distances to it are finite.
static inline bool box3_is_sound(const Box3 *box) {
    return !box3_is_empty(*box) && box3_magnitude(box) < 1e18f;
}
