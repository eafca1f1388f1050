#include "runtime/render/draw_items.h"

static int compare_draw_items(const void *left, const void *right) {
    const DrawItem *a = left, *b = right;
    int order = COMPARE(a->blends, b->blends);
    order = order ? order : COMPARE(a->distance, b->distance) * (a->blends ? -1 : 1);
    return order ? order : COMPARE(a->first_matrix, b->first_matrix);
}

static void add_matrices(DrawItems *items, const DrawItem *item, const Matrix *to_world,
                         const Matrix *nodes) {
    const ModelPart *part = item->part;
    if (!part->bone_count) {
        vec_push(items->matrices, matrix_join(to_world, &nodes[part->node]));
    }
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &item->mesh_draw->model->bones.items[part->first_bone + i];
        Matrix in_model = matrix_join(&nodes[bone->node], &bone->from_vertex);
        vec_push(items->matrices, matrix_join(to_world, &in_model));
    }
}

void draw_items_list(DrawItems *items, const DrawList3D *list, const Lighting *lighting) {
    bool has_shadows = lighting->sun_way.w > 0;
    Frustum seen = frustum_of(&lighting->world_to_clip);
    Frustum sunlit = has_shadows ? frustum_of(&lighting->world_to_shadow) : seen;
    items->list.count = items->matrices.count = 0;
    VEC_EACH (list->meshes, mesh) {
        Matrix to_world = mesh_draw_matrix(mesh, &list->view3d);
        const Matrix *nodes = model_pose(mesh->model, mesh->pose);
        VEC_EACH (mesh->model->parts, part) {
            Box3 bounds = box3_transformed(&to_world, model_part_bounds(mesh->model, part, nodes));
            bool blends = part->flags & PART_BLENDS || mesh->color.a < 255 || mesh->facing;
            DrawItem item = {mesh,
                             part,
                             items->matrices.count,
                             lt_vec3_distance(box3_center(bounds), lighting->view3d.xyz),
                             frustum_touches(&seen, bounds),
                             has_shadows && !blends && !mesh->no_shadow &&
                                 frustum_touches(&sunlit, bounds),
                             blends};
            if ((item.is_seen || item.casts_shadow) && isfinite(item.distance)) {
                vec_push(items->list, item);
                add_matrices(items, &item, &to_world, nodes);
            }
        }
    }
    vec_sort(items->list, compare_draw_items);
}
