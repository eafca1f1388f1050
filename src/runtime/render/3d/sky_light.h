// The light that comes from all round: an Atmosphere's ambient colour, or else its sky's.
#pragma once

#include "runtime/render/3d/lighting.h"

// Sets the block's `ambient` and `reflected`, and the panorama's energy.
void sky_light_find(SceneBlock *block, const Environment *environment);

// The colour behind everything, where the sky has but one.
LtColor sky_horizon(const Environment *environment);
