// What a Mesh node stands for, to those who draw it and to those who collide with it.
#pragma once

#include "runtime/assets/model.h"

// Its model, to be scaled by `*scale`. NULL if its file cannot be used.
static inline const Model *mesh_model(const LtMesh *mesh, LtVec3 *scale) {
    *scale = lt_vec3(1, 1, 1);
    return mesh->model && *mesh->model ? asset_model(mesh->model)
                                       : model_of_shape(mesh->shape, mesh->size, scale);
}
