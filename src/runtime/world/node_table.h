// What a step asks about every node, packed tight: a scene's slots are too large to go through each
// time. It follows from the world, and is no part of it.
#pragma once

#include "runtime/world/world.h"

enum { LOOK_AHEAD = 48 }; // How many nodes early a pass over all of them asks for their memory.
enum { NODE_MARK_WATCHED = 1, NODE_MARK_DEAD = 2, NODE_MARK_SHAPED = 4 };

typedef struct {
    const World *of;
    uint64_t revision;
    VEC(HeapOffset) nodes; // By index. That of a free slot leads to no node, but can be read.
    VEC(uint8_t) marks;
} NodeTable;

extern NodeTable node_table;

void node_table_catch_up(void);
void node_table_note(NodeIndex index); // Its slot has changed.

static inline const LtNode *node_table_at(NodeIndex index) {
    return heap_at(node_table.nodes.items[index]);
}

// Asks for the first bytes of a node, which are about to be read. Any index will do.
__attribute__((always_inline)) // Or gcc finds that a call does nothing.
static inline void
node_table_prefetch(NodeIndex index, size_t bytes) {
    for (size_t at = 0; index < node_table.nodes.count && at < bytes; at += 64) {
        __builtin_prefetch((const char *)&node_table_at(index)->position + at);
    }
}

// Those that are alive and have a hitbox or a Collider, or are rigid, by index.
void node_table_list_hitboxes(NodeIndexes *list);
