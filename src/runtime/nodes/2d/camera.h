// What the game loop asks of cameras.
#pragma once

#include "runtime/world/world.h"

// Moves each camera that shows toward what it follows; all the way if the camera is new.
void camera_follow(float seconds);

// What the cameras show as the step ends. The second is as node_transform blends, and shakes.
Views camera_views(void);
Views camera_views_to_draw(double blend);

LtCamera *camera_in_use(void); // The first that shows, or NULL.
