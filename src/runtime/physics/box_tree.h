// A dynamic bounding volume tree: boxes come and go one at a time, and it stays balanced. In 2D
// they have no depth.
#pragma once

#include "runtime/physics/3d/bvh3.h"

typedef struct {
    Box3 box;
    uint32_t parent, children[2]; // A free node's parent is the next free one.
    uint32_t height, id;          // Zero, and not zero, in a leaf.
} BoxTreeNode;

typedef struct {
    VEC(BoxTreeNode) nodes; // The first stands for none.
    uint32_t root, first_free;
} BoxTree;

uint32_t box_tree_add(BoxTree *tree, Box3 box, uint32_t id); // Gives its leaf.
void box_tree_remove(BoxTree *tree, uint32_t leaf);

// Calls `fn` with the id of each leaf that overlaps or touches `box`, until that gives false.
bool box_tree_query(const BoxTree *tree, const Box3 *box, bool (*fn)(uint32_t id, void *user),
                    void *user);
