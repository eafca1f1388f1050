// What the rest of the engine needs from move-and-slide in 3D.
#pragma once

#include "runtime/base/matrix.h"
#include "runtime/world/world.h"

// One straight stretch of a mover's way in this step.
typedef struct {
    LtRef mover;
    LtVec3 from, to; // Of its feet.
} Trail3;

typedef VEC(Trail3) Trails3;

// They last from a move to the next search for overlaps, within one step.
extern Trails3 mover3d_trails;

// Gives it the hitbox around its capsule, unless it has been given another.
void mover3d_fit_hitbox(LtCharacterMover3D *mover);

// Moves it with its floor. True if that has moved.
bool mover3d_ride(LtCharacterMover3D *mover);

// Whether something has written its position since its last move.
bool mover3d_has_jumped(const LtCharacterMover3D *mover);
