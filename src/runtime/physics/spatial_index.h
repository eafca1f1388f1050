// Finds nodes by where they are. It brings itself up to date before every query, so what it gives
// depends on nothing but the nodes as they stand.
#pragma once

#include "runtime/physics/box_tree.h"
#include "runtime/world/node_changes.h"

typedef struct {
    // False for a node that does not belong. It may read only what runtime/world/node_changes.h
    // compares.
    bool (*bounds)(const LtNode *node, Box3 *box);
    BoxTree tree;
    NodeIndexes leaves; // By node.
    ChangeCursor cursor;
    uint64_t revision; // Goes up whenever a node that belongs, or did, may have changed.
} SpatialIndex;

// Fills `found`, in order of index, with the living nodes that belong and may be within `area`.
void spatial_index_find(SpatialIndex *index, Box3 area, NodeIndexes *found);

// Whether `is_wanted` gives true for any node that belongs, living or not.
bool spatial_index_has(SpatialIndex *index, bool (*is_wanted)(NodeIndex node, void *user),
                       void *user);

int compare_node_indexes(const void *a, const void *b);
