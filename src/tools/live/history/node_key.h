// How a change in the history names a node. A ref alone will not do: when newer code runs the input
// again it may spawn in another order, and the same ref then leads to another node.
#pragma once

#include <lathe.h>

typedef struct {
    LtRef ref;
    uint32_t slots;          // That the world had.
    uint32_t path, position; // Hashes. The path is the names and kinds from the root down.
} NodeKey;

NodeKey node_key_of(const LtNode *node); // Take it before changing the node.

// NULL if the node is gone, or cannot be told from another.
LtNode *node_key_find(NodeKey key);
