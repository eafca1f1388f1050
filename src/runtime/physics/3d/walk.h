// How a capsule gets from place to place: along walls, over steps, and through the air.
#pragma once

#include "runtime/physics/3d/capsule.h"

typedef struct {
    Capsule capsule; // With no footing while it is in the air.
    Vector feet;
    Vector velocity; // Loses what walls, floors and ceilings stop.
    bool stops_at_edges;
    bool on_wall, on_ceiling;
} Walk;

// The longest motion that walk_across follows the ground for.
static inline double walk_stride(const Walk *walk) {
    return 0.75 * walk->capsule.radius;
}

// Gets out of what it is inside, and finds its footing.
void walk_depenetrate(Walk *walk);

// Moves by a level motion, over the ground if it has a footing.
void walk_across(Walk *walk, Vector motion);

// Moves up or down through the air, until it lands.
void walk_fall(Walk *walk, double rise);
