#pragma once

#include "world/eye.h"

LtCamera3D *camera3d_in_use(void); // Or NULL.

// Moves it toward what it follows. With no seconds, one that is smoothed stays where it is.
void camera3d_follow(float seconds);

// The camera's view, `blend` of the way through the last step. With none, it takes in every Mesh
// and Billboard.
Eye camera3d_eye(double blend);
