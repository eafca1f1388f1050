// Ray casts.
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"

static void try_box(const LtRay *ray, LtNode *node, Box target, bool one_way, double *nearest,
                    LtRayHit *hit) {
    if (node == ray->ignore || !ray_hits_layer(ray->mask, node)) {
        return;
    }
    Box start = box_at((Point){ray->from.x, ray->from.y});
    double motion[2] = {ray->to.x - start.min[0], ray->to.y - start.min[1]}, share = 0;
    // A ray along an edge belongs to the box below or right of it, so none slips between two
    // tiles.
    for (int axis = 0; axis < 2; axis++) {
        start.max[axis] = motion[axis] == 0 ? start.max[axis] + 1e-6 : start.max[axis];
    }
    int axis = 0;
    if (!box_sweep(&start, motion, &target, &share, &axis) || share < 0 || share >= *nearest ||
        (one_way && (axis == 0 || motion[1] < 0))) {
        return;
    }
    *nearest = share;
    float facing = motion[axis] > 0 ? -1 : 1;
    Point point = {start.min[0] + motion[0] * share, start.min[1] + motion[1] * share};
    *hit = (LtRayHit){node, point_to_vec2(point), axis ? lt_vec2(0, facing) : lt_vec2(facing, 0),
                      (float)(hypot(motion[0], motion[1]) * share)};
}

static void try_node(const LtRay *ray, NodeIndex index, double *nearest, LtRayHit *hit) {
    LtNode *node = node_at(index);
    try_box(ray, node, hitbox_of(index, 1), node->body == LT_BODY_ONE_WAY, nearest, hit);
}

LtRayHit lt_ray_cast_with(LtRay ray) {
    LtRayHit hit = {0};
    double nearest = INFINITY;
    if (!isfinite((double)ray.from.x + ray.from.y + ray.to.x + ray.to.y)) {
        return hit;
    }
    Box area =
        box_union(box_at((Point){ray.from.x, ray.from.y}), box_at((Point){ray.to.x, ray.to.y}));
    const TileBodies *tiles = tile_solids_near(area);
    VEC_EACH (*tiles, tile) {
        try_box(&ray, node_at(tile->node), tile->box, tile->one_way, &nearest, &hit);
    }
    static const NodeIndexes none;
    static NodeIndexes all; // Of two at one distance, the lower index is hit.
    all.count = 0;
    const NodeIndexes *near = bodies_near(area);
    vec_push_all(all, *near);
    near = ray.triggers ? triggers_near(area) : &none;
    vec_push_all(all, *near);
    vec_sort(all, compare_node_indexes);
    VEC_EACH (all, index) {
        try_node(&ray, *index, &nearest, &hit);
    }
    hit.node = node_hand_out(hit.node ? hit.node->index_ : 0);
    return hit;
}
