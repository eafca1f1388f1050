#include "runtime/render/draw_items.h"

static int compare_pieces(const void *left, const void *right) {
    const Piece *a = left, *b = right;
    int order = COMPARE(a->blends, b->blends);
    order = order ? order : COMPARE(a->distance, b->distance) * (a->blends ? -1 : 1);
    return order ? order : COMPARE(a->first_matrix, b->first_matrix);
}

static void add_matrices(Pieces *pieces, const Piece *piece, const Matrix *to_world,
                         const Matrix *nodes) {
    const ModelPart *part = piece->part;
    if (!part->bone_count) {
        vec_push(pieces->matrices, matrix_join(to_world, &nodes[part->node]));
    }
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &piece->prop->model->bones.items[part->first_bone + i];
        Matrix in_model = matrix_join(&nodes[bone->node], &bone->from_vertex);
        vec_push(pieces->matrices, matrix_join(to_world, &in_model));
    }
}

void pieces_list(Pieces *pieces, const Scenery *scenery, const Lighting *lighting) {
    bool has_shadows = lighting->sun_way.w > 0;
    Frustum seen = frustum_of(&lighting->world_to_clip);
    Frustum sunlit = has_shadows ? frustum_of(&lighting->world_to_shadow) : seen;
    pieces->list.count = pieces->matrices.count = 0;
    VEC_EACH (scenery->props, prop) {
        Matrix to_world = prop_matrix(prop, &scenery->eye);
        const Matrix *nodes = model_pose(prop->model, prop->pose);
        VEC_EACH (prop->model->parts, part) {
            Box3 bounds = box3_transformed(&to_world, model_part_bounds(prop->model, part, nodes));
            bool blends = part->flags & PART_BLENDS || prop->color.a < 255 || prop->facing;
            Piece piece = {prop,
                           part,
                           pieces->matrices.count,
                           lt_vec3_distance(box3_center(bounds), lighting->eye.xyz),
                           frustum_touches(&seen, bounds),
                           has_shadows && !blends && !prop->no_shadow &&
                               frustum_touches(&sunlit, bounds),
                           blends};
            if ((piece.is_seen || piece.casts_shadow) && isfinite(piece.distance)) {
                vec_push(pieces->list, piece);
                add_matrices(pieces, &piece, &to_world, nodes);
            }
        }
    }
    vec_sort(pieces->list, compare_pieces);
}
