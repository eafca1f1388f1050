// The broad phase: a bounding volume hierarchy over boxes, built whole. Unlike a grid, it does not
// mind how their sizes differ or where they crowd.
#pragma once

#include "runtime/world/world.h"

enum { BVH_LEAF_SIZE = 8 };

typedef struct {
    Box box;
    uint32_t id;
    uint32_t layers, mask; // For bvh_each_pair.
} BvhItem;

typedef struct {
    Box box;
    uint32_t first, count; // A leaf's items. A branch has no count; its children start at `first`.
    uint32_t layers, mask; // All that any item below has. Set by bvh_follow.
} BvhNode;

typedef struct {
    VEC(BvhItem) items; // Fill these, then build. Building reorders them.
    VEC(BvhNode) nodes;
    NodeIndexes ids; // That bvh_follow last built it of.
    double girth;    // Of all its boxes, then.
} Bvh;

static inline double bvh_girth(const BvhNode *node) {
    return node->box.max[0] - node->box.min[0] + node->box.max[1] - node->box.min[1];
}

void bvh_build(Bvh *bvh);

// Makes it hold the items with these ids. While they are the same as the last time and
// have not moved far, it keeps its shape, which is much quicker.
void bvh_follow(Bvh *bvh, const NodeIndexes *ids, const BvhItem *by_id);

// Adds the id of each item that overlaps or touches `box`.
void bvh_query(const Bvh *bvh, const Box *box, NodeIndexes *found);

// Calls `fn` once for each pair of items that overlap, and whose layers and masks let them meet.
typedef void BvhPairFn(const BvhItem *a, const BvhItem *b);
void bvh_each_pair(const Bvh *bvh, BvhPairFn *fn);
