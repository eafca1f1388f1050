// The part of a step in which rigid bodies move. It costs nothing in a scene that has none.
#pragma once

#include "runtime/world/world.h"

// After the updates. It ends by calling the `hit` hooks.
void rigid_bodies_step(void);

// How far that has just moved a RigidBody.
LtVec2 rigid_body_motion(NodeIndex node);
