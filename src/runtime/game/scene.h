// Scene changes and resets, and the end of destroyed nodes.
#pragma once

#include "runtime/world/world.h"

// Calls the last hooks of destroyed nodes, and frees them.
void scene_remove_dead(void);

void scene_replace(const Blueprint *scene);

// Does what the step's hooks have asked for, if anything.
void scene_grant_request(void);
