// Keeps each proxy's list of those that are near it. Their boxes in the tree are loose, so only one
// that has moved some way is looked up again.
#pragma once

#include "runtime/physics/rigid/bodies.h"

// It also marks as stale all that is near a solid that has changed, come or gone.
void broad_phase_update(void);

// By index, those whose `box` overlaps `area`. Good until the next call.
const NodeIndexes *broad_phase_find(Box area);
