// What the step and the tools need of the Door kind.
#pragma once

#include <lathe.h>

// Puts the player on the door that they are arriving at, as soon as the scene has a player.
void door_arrive(void);

// In a 3D game, replaces the 2D default hitbox with one that stands on the door's position.
void door_fit(LtDoor *door);

// Takes that back, so that the door can be compared with what its file says. True if it did.
bool door_unfit(LtDoor *door, const LtDoor *written);
