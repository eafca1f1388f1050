// An upright capsule against the triangles of some solids.
#pragma once

#include "runtime/physics/3d/solids.h"
#include "runtime/physics/3d/vector.h"

typedef struct {
    NodeIndex node; // 0 if there is no contact.
    double share;   // Of the motion.
    Vector point;
    Vector normal; // From the point to the capsule's axis.
    Vector face;   // The triangle's own normal, on that side. They differ at its edges.
    bool is_floor; // The capsule can stand on it.
    bool is_ridge; // The top edge of a steep triangle. It counts as level.
} Contact;

typedef struct {
    const Solids3D *solids;
    NodeIndex passed; // A solid that is not in its way.
    double radius, height;
    double slop;        // How far it may sink into what it grazes.
    double level;       // The least y of a floor's normal.
    double step_height; // How far above `footprint` a floor may be, apart from what slopes explain.
    Contact footprint;  // What it stands on, if anything.
} Capsule;

// The first thing that stops it, on a straight way from where its feet are. With none, the share is
// 1. Of a floor and something else that are met together, it gives the floor.
Contact capsule_sweep(const Capsule *capsule, Vector feet, Vector motion);

// How far it can rise, up to `most`.
double capsule_headroom(const Capsule *capsule, Vector feet, double most);

// Gives the most level floor that it touches, and the way out of what it is deepest inside, or
// zero.
Contact capsule_rest(const Capsule *capsule, Vector feet, Vector *way_out);

// How far above or below its footing a floor may be, for it to walk there.
double capsule_reach(const Capsule *capsule, const Contact *floor);
