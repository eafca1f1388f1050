// What stops a 3D mover or ray: solid meshes, and other solid nodes' hitboxes, found by place.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/world/world.h"

typedef struct {
    NodeIndex node;
    const Model *model;
    Matrix to_world;
} Solid3D;

typedef VEC(Solid3D) Solids3D;

// Fills `found` with every one that may be within `area`, by node index.
void solids_near(Box3 area, Solids3D *found);

// Whether the scene has any, apart from those in the tree that starts at `except`.
bool solids_exist(NodeIndex except);

// A node's hitbox as a solid, whatever its body.
Solid3D solid_of_hitbox(NodeIndex index);
