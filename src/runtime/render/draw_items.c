#include "runtime/render/draw_items.h"

static int compare_draw_items(const void *left, const void *right) {
    const DrawItem *a = left, *b = right;
    int order = COMPARE(a->blends, b->blends);
    order = order ? order : COMPARE(a->distance, b->distance) * (a->blends ? -1 : 1);
    return order ? order : COMPARE(a->first_matrix, b->first_matrix);
}

static void add_matrices(DrawItems *draw_items, const DrawItem *draw_item, const Matrix *to_world,
                         const Matrix *nodes) {
    const ModelPart *part = draw_item->part;
    if (!part->bone_count) {
        vec_push(draw_items->matrices, matrix_join(to_world, &nodes[part->node]));
    }
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &draw_item->mesh_draw->model->bones.items[part->first_bone + i];
        Matrix in_model = matrix_join(&nodes[bone->node], &bone->from_vertex);
        vec_push(draw_items->matrices, matrix_join(to_world, &in_model));
    }
}

void draw_items_list(DrawItems *draw_items, const DrawList3D *list3d, const Lighting *lighting) {
    bool has_shadows = lighting->sun_way.w > 0;
    Frustum seen = frustum_of(&lighting->world_to_clip);
    Frustum sunlit = has_shadows ? frustum_of(&lighting->world_to_shadow) : seen;
    draw_items->list.count = draw_items->matrices.count = 0;
    VEC_EACH (list3d->meshes, mesh_draw) {
        Matrix to_world = mesh_draw_matrix(mesh_draw, &list3d->view3d);
        const Matrix *nodes = model_pose(mesh_draw->model, mesh_draw->pose);
        VEC_EACH (mesh_draw->model->parts, part) {
            Box3 bounds =
                box3_transformed(&to_world, model_part_bounds(mesh_draw->model, part, nodes));
            bool blends =
                part->flags & PART_BLENDS || mesh_draw->color.a < 255 || mesh_draw->facing;
            DrawItem draw_item = {mesh_draw,
                                  part,
                                  draw_items->matrices.count,
                                  lt_vec3_distance(box3_center(bounds), lighting->view3d.xyz),
                                  frustum_touches(&seen, bounds),
                                  has_shadows && !blends && !mesh_draw->no_shadow &&
                                      frustum_touches(&sunlit, bounds),
                                  blends};
            if ((draw_item.is_seen || draw_item.casts_shadow) && isfinite(draw_item.distance)) {
                vec_push(draw_items->list, draw_item);
                add_matrices(draw_items, &draw_item, &to_world, nodes);
            }
        }
    }
    vec_sort(draw_items->list, compare_draw_items);
}
