// Finding a model's triangles by place. Each model is indexed once, at rest and in its own space,
// and is searched under any transform.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/physics/3d/vector.h"

typedef struct {
    Vector a, b, c;
} Triangle;

// An upright capsule on a straight way, in the world. With no radius or rise it is a ray.
typedef struct Probe {
    Vector from;         // The centre of its lower end.
    double rise, radius; // The upper end's centre is `rise` above that.
    Vector motion;
    double limit; // The share of `motion` beyond which nothing matters. `meet` may lower it.
    void (*meet)(struct Probe *probe, const Triangle *triangle); // Its corners are from `from`.
} Probe;

// Calls `meet` with each triangle that the probe may touch, the nearer ones first as a rule.
void model_probe(const Model *model, const Matrix *to_world, Probe *probe);

// The first triangle between two places in the world. Sets all of `*hit` but its node, if any is.
bool model_ray_cast(const Model *model, const Matrix *to_world, LtVec3 from, LtVec3 to,
                    LtRayHit3D *hit);

// The shares of `motion` between which a point from the origin is in a box. False if it never is.
bool box3_crossing(Vector center, Vector half, Vector motion, double *enter, double *leave);
