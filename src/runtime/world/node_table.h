// What a step asks about every node, packed tight: a scene's slots are too large to go through each
// time. It follows from the world, and is no part of it.
#pragma once

#include "runtime/world/world.h"

enum { LOOK_AHEAD = 48 }; // How many nodes early a pass over all of them asks for their memory.
enum { CENSUS_WATCHED = 1, CENSUS_DEAD = 2 };

typedef struct {
    const World *of;
    uint64_t revision;
    VEC(const LtNode *) nodes; // By index. A free slot has one that is all zero.
    VEC(uint8_t) marks;
} Census;

extern Census census;

void census_catch_up(void);
void census_note(NodeIndex index); // Its slot has changed.

// Asks for the first bytes of a node, which are about to be read. Any index will do.
__attribute__((always_inline)) // Or gcc finds that a call does nothing.
static inline void
census_prefetch(NodeIndex index, size_t bytes) {
    for (size_t at = 0; index < census.nodes.count && at < bytes; at += 64) {
        __builtin_prefetch((const char *)&census.nodes.items[index]->position + at);
    }
}

// Those that are alive and have a hitbox, by index.
void census_list_hitboxes(NodeIndexes *list);
