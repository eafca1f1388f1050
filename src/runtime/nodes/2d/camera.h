// What the game loop asks of cameras.
#pragma once

#include "runtime/world/world.h"

// Moves the active camera toward what it follows; all the way if the camera is new.
void camera_follow(float seconds);

// `blend` is as for node_transform.
View camera_view(double blend);

LtCamera *camera_in_use(void); // NULL if there is none.
