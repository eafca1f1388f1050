// The broad phase: a bounding volume hierarchy over boxes, built whole. Unlike a grid, it does not
// mind how their sizes differ or where they crowd.
#pragma once

#include "world/world.h"

typedef struct {
    Box box;
    uint32_t id;
} BvhItem;

typedef struct {
    Box box;
    uint32_t first, count; // A leaf's items. A branch has no count; its children start at `first`.
} BvhNode;

typedef struct {
    VEC(BvhItem) items; // Fill these, then build. Building reorders them.
    VEC(BvhNode) nodes;
} Bvh;

void bvh_build(Bvh *bvh);

// Adds the id of each item that overlaps or touches `box`.
void bvh_query(const Bvh *bvh, const Box *box, NodeIndexes *found);

// Calls `fn` once for each pair of items that overlap.
void bvh_each_pair(const Bvh *bvh, void (*fn)(uint32_t a, uint32_t b));
