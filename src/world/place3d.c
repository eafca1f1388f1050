// Where nodes are, in 3D.
#include "world/deep_places.h"
#include "world/node.h"

float blend_angle(float was, float now, float blend) {
    return was == now ? now
                      : now - remainderf(now - was, 360) * (1 - blend); // The short way round.
}

Matrix node_local_matrix(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    const Stance *was = blend == 1 ? NULL : node_was(index);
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
    if (blend == 1 && node_is_deep(index)) {
        return deep_matrix(index);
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
        node_settle(node->index_);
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
