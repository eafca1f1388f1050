// Pairs of rigid bodies that sleep and wake together though they may not touch: those that a joint
// joins, and one that is below another.
#pragma once

#include "runtime/world/world.h"

typedef struct {
    NodeIndex low, high;
    bool collide;
} Link;

typedef VEC(Link) Links;

extern Links links;

void links_add(NodeIndex a, NodeIndex b, bool collide);
void links_sort(void);                           // Once all have been added.
bool links_keep_apart(NodeIndex a, NodeIndex b); // Whether they pass through each other.
