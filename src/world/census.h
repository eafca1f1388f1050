// What a step asks about every node, packed tight: a scene's slots are too large to go through each
// time. It follows from the world, and is no part of it.
#pragma once

#include "world/world.h"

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

// Those that are alive and have a hitbox, by index.
void census_list_hitboxes(NodeIndexes *list);
