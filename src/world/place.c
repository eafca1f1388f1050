// Where nodes are.
#include "world/deep_places.h"
#include "world/node.h"

Transform node_local_transform(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    const Stance *was = blend == 1 ? NULL : node_was(index);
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
    if (blend == 1 && node_is_deep(index)) {
        return deep_transform(index);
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
        node_settle(node->index_);
    }
}
