// What the rest of the engine asks about the 3D view.
#pragma once

#include "runtime/draw/view3d.h"

LtCamera3D *camera3d_in_use(void); // NULL if there is none.

// Moves it toward what it follows. With no seconds, one that is smoothed stays where it is.
void camera3d_follow(float seconds);

// The camera's view, `blend` of the way through the last step. With none, it takes in every Mesh
// and Billboard.
View3D camera3d_view3d(double blend);

// Whether places matter in depth. The player decides; until there is one with a hitbox, any Mesh or
// Camera3D does.
bool game_is_3d(void);
