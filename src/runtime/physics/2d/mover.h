// What the rest of physics needs from move-and-slide.
#pragma once

#include "runtime/physics/2d/slide.h"

// Moves it with its floor, and out of the way of bodies that have moved into it. True if it moved.
bool mover_ride(LtCharacterMover *mover);

// Whether something has written its position since its last move.
bool mover_has_jumped(const LtCharacterMover *mover);
