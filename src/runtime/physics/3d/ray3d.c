// Ray casts in 3D.
#include "runtime/physics/3d/solids.h"
#include "runtime/physics/3d/triangles.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

static bool is_wanted(const LtRay3D *ray, NodeIndex index) {
    return ray_hits_layer(ray->mask, node_at(index)) &&
           !(ray->ignore && node_is_within(index, ray->ignore->index_));
}

static void try_solid(const LtRay3D *ray, const Solid3D *solid, LtRayHit3D *nearest) {
    LtRayHit3D hit = {.node = node_at(solid->node)};
    if (model_ray_cast(solid->model, &solid->to_world, ray->from, ray->to, &hit) &&
        (!nearest->node || hit.distance < nearest->distance)) {
        *nearest = hit;
    }
}

// As in 2D, a ray does not hit a trigger that it starts in.
static void try_trigger(const LtRay3D *ray, NodeIndex index, LtRayHit3D *nearest) {
    Box3 box = hitbox3_of(index, 1), start = {ray->from, ray->from};
    if (box3_is_sound(&box) && !box3_meets(&box, &start, 0)) {
        Solid3D solid = solid_of_hitbox(index);
        try_solid(ray, &solid, nearest);
    }
}

static bool trigger_bounds(const LtNode *node, Box3 *bounds) {
    if (!(node->hitbox.z > 0) || node->body == LT_BODY_SOLID || !hitbox_exists(node->index_)) {
        return false;
    }
    *bounds = hitbox3_of(node->index_, 1);
    *bounds = box3_grown(*bounds, 1e-5f * box3_magnitude(bounds));
    return box3_is_sound(bounds);
}

LtRayHit3D lt_ray_cast_3d_with(LtRay3D ray) {
    static Solids3D near;
    LtRayHit3D hit = {0};
    if (!vector_is_finite(vector_sub(vector_of(ray.to), vector_of(ray.from)))) {
        return hit;
    }
    Box3 area = box3_with((Box3){ray.from, ray.from}, ray.to);
    solids_near(area, &near);
    VEC_EACH (near, solid) {
        if (is_wanted(&ray, solid->node)) {
            try_solid(&ray, solid, &hit);
        }
    }
    static SpatialIndex triggers = {.bounds = trigger_bounds};
    static NodeIndexes found;
    found.count = 0;
    if (ray.triggers) {
        spatial_index_find(&triggers, area, &found);
    }
    VEC_EACH (found, index) {
        if (is_wanted(&ray, *index)) {
            try_trigger(&ray, *index, &hit);
        }
    }
    hit.node = node_hand_out(hit.node ? hit.node->index_ : 0);
    return hit;
}
