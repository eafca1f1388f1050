// The search for overlaps among hitboxes that have a z. `nodes_3d` lists their nodes.
#pragma once

#include "runtime/world/world.h"

typedef void (*PairFn)(NodeIndex a, NodeIndex b);

// Lets the movers among them ride their floors. True if any did.
bool overlaps3d_ride(const NodeIndexes *nodes_3d);

// Calls `overlap` once for each two that overlap, and `cross` with each mover and each trigger that
// it came into on its way in this step.
void overlaps3d_find(const NodeIndexes *nodes_3d, PairFn overlap, PairFn cross);

// Whether its hitbox is where that search found it.
bool overlaps3d_is_unmoved(NodeIndex index);

void overlaps3d_add_movers(void); // In a game that can have any.
