#include "runtime/physics/3d/solids.h"

#include "runtime/draw/mesh.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

#include <float.h>

static const Type *mesh_kind;

static bool is_solid(NodeIndex index) {
    return node_at(index) && node_at(index)->body == LT_BODY_SOLID && !slot_at(index)->dead;
}

static const LtMesh *as_mesh(NodeIndex index) {
    return node_part(index, mesh_kind);
}

static Solid3D solid_placed(NodeIndex index, const Model *model, Matrix matrix, LtVec3 scale) {
    for (int row = 0; row < 3; row++) {
        matrix.at[0][row] *= scale.x;
        matrix.at[1][row] *= scale.y;
        matrix.at[2][row] *= scale.z;
    }
    return (Solid3D){index, model, matrix};
}

Solid3D solid_of_hitbox(NodeIndex index) {
    Box3 box = hitbox3_of(index, 1);
    LtVec3 scale = {0};
    const Model *cube = model_of_shape(LT_SHAPE_BOX, lt_vec3_sub(box.max, box.min), &scale);
    return solid_placed(index, cube, matrix_make(box3_center(box), (LtVec3){0}, lt_vec3(1, 1, 1)),
                        scale);
}

// Gives the box around it, which is empty if it stops nothing.
static Box3 solid_of(NodeIndex index, Solid3D *solid) {
    if (!is_solid(index)) {
        return BOX3_EMPTY;
    }
    const LtMesh *mesh = as_mesh(index);
    LtVec3 scale = {0};
    const Model *model = mesh ? mesh_model(mesh, &scale) : NULL;
    if (model) {
        *solid = solid_placed(index, model, node_matrix(index, 1), scale);
    } else if (hitbox_has_depth(index)) {
        *solid = solid_of_hitbox(index);
    } else {
        return BOX3_EMPTY;
    }
    Box3 box = box3_transformed(&solid->to_world, solid->model->bounds);
    return box3_is_sound(&box) ? box3_grown(box, FLT_EPSILON * box3_magnitude(&box)) : BOX3_EMPTY;
}

static bool solid_bounds(const LtNode *node, Box3 *bounds) {
    Solid3D solid;
    *bounds = node->body == LT_BODY_SOLID ? solid_of(node->index_, &solid) : BOX3_EMPTY;
    return !box3_is_empty(*bounds);
}

static SpatialIndex *solids(void) {
    static SpatialIndex index = {.bounds = solid_bounds};
    mesh_kind = type_by_name("LtMesh");
    return &index;
}

void solids_near(Box3 area, Solids3D *found) {
    static NodeIndexes near;
    spatial_index_find(solids(), area, &near);
    found->count = 0;
    VEC_EACH (near, index) {
        Solid3D solid;
        Box3 box = solid_of(*index, &solid);
        if (!box3_is_empty(box) && box3_meets(&box, &area, 0)) {
            vec_push(*found, solid);
        }
    }
}

static bool counts(NodeIndex index, void *except) {
    return !slot_at(index)->dead && !node_is_within(index, *(const NodeIndex *)except);
}

bool solids_exist(NodeIndex except) {
    return spatial_index_has(solids(), counts, &except);
}
