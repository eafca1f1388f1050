#include "runtime/draw/draw_list3d.h"

void draw_list3d_clear(DrawList3D *list) {
    list->meshes.count = list->lines.count = list->lamps.count = list->weights.count = 0;
    materials_clear(&list->materials);
    list->sun = (Sun){0};
    list->environment = (Environment){.sky_energy = 1, .exposure = 1};
}

void draw_list3d_free(DrawList3D *list) {
    vec_free(list->meshes);
    vec_free(list->lines);
    vec_free(list->lamps);
    vec_free(list->weights);
    materials_free(&list->materials);
}

void draw_list3d_append_meshes(DrawList3D *list, const DrawList3D *other, const Matrix *matrix) {
    VEC_EACH (other->meshes, each) {
        MeshDraw mesh = *each;
        mesh.to_world = matrix_join(matrix, &mesh.to_world);
        mesh.material = materials_copy(&list->materials, &other->materials, mesh.material);
        mesh.first_weight += mesh.first_weight ? list->weights.count : 0;
        vec_push(list->meshes, mesh);
    }
    vec_push_all(list->weights, other->weights);
}

Box3 draw_list3d_bounds(const DrawList3D *list) {
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (list->meshes, mesh) {
        Box3 own = mesh->facing ? box3_around((LtVec3){0}, lt_vec3(1, 1, 1)) : mesh->model->bounds;
        bounds = box3_union(bounds, box3_transformed(&mesh->to_world, own));
    }
    return bounds;
}

Matrix mesh_draw_matrix(const MeshDraw *mesh, const View3D *view) {
    if (mesh->facing == FACING_FIXED) {
        return mesh->to_world;
    }
    // The plane faces its y, and its -z is the top of its picture.
    LtVec3 right = matrix_column(&view->to_world, 0), up = matrix_column(&view->to_world, 1);
    LtVec3 back = matrix_column(&view->to_world, 2);
    if (mesh->facing == FACING_UPRIGHT) {
        bool is_steep = hypotf(back.x, back.z) < 1e-4f;
        up = lt_vec3(0, 1, 0);
        right =
            lt_vec3_normalize(is_steep ? lt_vec3(right.x, 0, right.z) : lt_vec3_cross(up, back));
        back = lt_vec3_cross(right, up);
    }
    right = lt_vec3_scale(right, lt_vec3_length(matrix_column(&mesh->to_world, 0)));
    up = lt_vec3_scale(up, lt_vec3_length(matrix_column(&mesh->to_world, 1)));
    const float *at = mesh->to_world.at[3];
    return (Matrix){{{right.x, right.y, right.z, 0},
                     {back.x, back.y, back.z, 0},
                     {-up.x, -up.y, -up.z, 0},
                     {at[0], at[1], at[2], 1}}};
}
