// What the rest of physics needs from move-and-slide.
#pragma once

#include "runtime/world/world.h"

// One straight stretch of a mover's way in this step.
typedef struct {
    LtRef mover;
    Box from;
    double motion[2];
} Trail;

typedef VEC(Trail) Trails;

// They last from a move to the next search for overlaps, within one step.
extern Trails mover_trails;

// Moves it with its floor, and out of the way of bodies that have moved into it. True if it moved.
bool mover_ride(LtCharacterMover *mover);

// Whether something has written its position since its last move.
bool mover_has_jumped(const LtCharacterMover *mover);
