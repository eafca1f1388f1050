// Where nodes are.
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"

// The transforms of nodes that lie deep in the tree are kept for as long as nothing above them
// changes. Walking up from each node of a long chain would cost the square of its length.

enum { SHALLOW = 32 };

typedef struct {
    uint64_t generation; // It is good while this is its cache's. Then so are its parents'.
    union {
        Transform transform;
        Matrix matrix;
    };
} CachedMatrix;

typedef struct {
    ChangeCursor cursor;
    uint64_t generation;
    VEC(CachedMatrix) places;
} Cache;

static bool node_is_3d(NodeIndex index) {
    int depth = 0;
    for (; index && depth <= SHALLOW; index = slot_at(index)->parent) {
        depth++;
    }
    return depth > SHALLOW;
}

static void catch_up(Cache *cache) {
    cache->generation += !node_changes_are_known(&cache->cursor);
    while (cache->places.count < world->slots.count) {
        vec_push(cache->places, (CachedMatrix){0});
    }
    for (NodeIndex top = 0; (top = node_changes_next(&cache->cursor));) {
        for (NodeIndex each = top; each;) {
            CachedMatrix *place = &cache->places.items[each];
            bool was_good = place->generation == cache->generation;
            place->generation = 0;
            each = was_good ? node_after(each, top) : node_after_children(each, top);
        }
    }
}

// It always multiplies from the root down, so the result does not depend on what was kept.
static const CachedMatrix *place_of(Cache *cache, NodeIndex index, bool is_3d) {
    static NodeIndexes missing;
    catch_up(cache);
    CachedMatrix *places = cache->places.items;
    missing.count = 0;
    for (NodeIndex each = index; each && places[each].generation != cache->generation;
         each = slot_at(each)->parent) {
        vec_push(missing, each);
    }
    node_changes_count_work(missing.count);
    while (missing.count) {
        NodeIndex each = missing.items[--missing.count], parent = slot_at(each)->parent;
        if (is_3d) {
            Matrix local = node_local_matrix(each, 1);
            places[each].matrix = parent ? matrix_join(&places[parent].matrix, &local) : local;
        } else {
            Transform local = node_local_transform(each, 1);
            places[each].transform =
                parent ? transform_join(&places[parent].transform, &local) : local;
        }
        places[each].generation = cache->generation;
    }
    return &places[index];
}

static Transform transform_of_3d(NodeIndex index) {
    static Cache cache;
    return place_of(&cache, index, false)->transform;
}

static Matrix matrix_of_3d(NodeIndex index) {
    static Cache cache;
    return place_of(&cache, index, true)->matrix;
}

Transform node_local_transform(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    const LocalTransform *was = blend == 1 ? NULL : node_previous_transform(index);
    Point origin = {node->position.x, node->position.y};
    double angle = node->rotation.z;
    if (was) {
        origin.x -= (origin.x - was->position.x) * (1 - blend);
        origin.y -= (origin.y - was->position.y) * (1 - blend);
        angle = blend_angle(was->rotation.z, node->rotation.z, (float)blend);
    }
    return transform_make(origin, angle, node->scale.x, node->scale.y);
}

Transform node_transform(NodeIndex index, double blend) {
    if (blend == 1 && node_is_3d(index)) {
        return transform_of_3d(index);
    }
    Transform transform = index ? node_local_transform(index, blend) : TRANSFORM_IDENTITY;
    while ((index = slot_at(index)->parent)) {
        Transform outer = node_local_transform(index, blend);
        transform = transform_join(&outer, &transform);
    }
    return transform;
}

bool node_changes_nothing(NodeIndex index) {
    for (; index; index = slot_at(index)->parent) {
        const LtNode *node = node_at(index);
        if (node->position.x != 0 || node->position.y != 0 || node->rotation.z != 0 ||
            node->scale.x != 1 || node->scale.y != 1) {
            return false;
        }
    }
    return true;
}

void node_move_to(NodeIndex index, Point in_world) {
    Transform parent = node_transform(slot_at(index)->parent, 1);
    Point local = transform_undo(&parent, in_world);
    node_at(index)->position.x = (float)local.x;
    node_at(index)->position.y = (float)local.y;
}

LtVec2 lt_node_to_world(const LtNode *node, LtVec2 local) {
    Transform transform = node_transform(node ? node->index_ : 0, 1);
    return point_to_vec2(transform_apply(&transform, local.x, local.y));
}

LtVec2 lt_node_world_position(const LtNode *node) {
    return lt_node_to_world(node, (LtVec2){0});
}

void lt_node_set_world_position(LtNode *node, LtVec2 position) {
    if (node && world_may_change("lt_node_set_world_position")) {
        node_move_to(node->index_, (Point){position.x, position.y});
    }
}

void lt_node_teleport(LtNode *node, LtVec2 position) {
    if (node && world_may_change("lt_node_teleport")) {
        node->position.x = position.x;
        node->position.y = position.y;
        node_reset_interpolation(node->index_);
    }
}

// In 3D.

float blend_angle(float was, float now, float blend) {
    return was == now ? now
                      : now - remainderf(now - was, 360) * (1 - blend); // The short way round.
}

Matrix node_local_matrix(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    const LocalTransform *was = blend == 1 ? NULL : node_previous_transform(index);
    if (!was) {
        return matrix_make(node->position, node->rotation, node->scale);
    }
    float share = (float)blend;
    LtVec3 rotation = {blend_angle(was->rotation.x, node->rotation.x, share),
                       blend_angle(was->rotation.y, node->rotation.y, share),
                       blend_angle(was->rotation.z, node->rotation.z, share)};
    return matrix_make(lt_vec3_lerp(was->position, node->position, share), rotation, node->scale);
}

Matrix node_matrix(NodeIndex index, double blend) {
    if (blend == 1 && node_is_3d(index)) {
        return matrix_of_3d(index);
    }
    Matrix matrix = index ? node_local_matrix(index, blend) : MATRIX_IDENTITY;
    while ((index = slot_at(index)->parent)) {
        Matrix outer = node_local_matrix(index, blend);
        matrix = matrix_join(&outer, &matrix);
    }
    return matrix;
}

LtVec3 node_from_world(NodeIndex index, LtVec3 in_world, double blend) {
    Matrix matrix = node_matrix(index, blend), inverse = matrix_inverse(&matrix);
    LtVec3 local = matrix_point(&inverse, in_world);
    return isfinite(local.x + local.y + local.z) ? local : (LtVec3){0};
}

LtVec3 lt_node_to_world_3d(const LtNode *node, LtVec3 local) {
    Matrix matrix = node_matrix(node ? node->index_ : 0, 1);
    return matrix_point(&matrix, local);
}

LtVec3 lt_node_world_position_3d(const LtNode *node) {
    return lt_node_to_world_3d(node, (LtVec3){0});
}

void lt_node_set_world_position_3d(LtNode *node, LtVec3 position) {
    if (node && world_may_change("lt_node_set_world_position_3d")) {
        node->position = node_from_world(slot_of(node)->parent, position, 1);
    }
}

void lt_node_teleport_3d(LtNode *node, LtVec3 position) {
    if (node && world_may_change("lt_node_teleport_3d")) {
        node->position = position;
        node_reset_interpolation(node->index_);
    }
}

LtVec3 lt_node_forward(const LtNode *node) {
    Matrix matrix = node_matrix(node ? node->index_ : 0, 1);
    return lt_vec3_normalize(matrix_direction(&matrix, lt_vec3(0, 0, -1)));
}

float lt_yaw_of(LtVec3 direction) {
    return direction.x == 0 && direction.z == 0 ? 0
                                                : lt_degrees(atan2f(0 - direction.x, -direction.z));
}

void lt_node_look_at(LtNode *node, LtVec3 target) {
    if (node && world_may_change("lt_node_look_at")) {
        LtVec3 way = lt_vec3_sub(node_from_world(slot_of(node)->parent, target, 1), node->position);
        node->rotation =
            lt_vec3(lt_degrees(atan2f(way.y, hypotf(way.x, way.z))), lt_yaw_of(way), 0);
    }
}
