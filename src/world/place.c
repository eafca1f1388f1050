// Where nodes are.
#include "world/node.h"

Transform node_local_transform(NodeIndex index, double blend) {
    const NodeSlot *slot = slot_at(index);
    const LtNode *node = slot->kind.data;
    Point origin = {node->position.x, node->position.y};
    double angle = node->rotation.z;
    if (blend != 1 && slot->kind.stage != STAGE_NEW) {
        origin.x -= (origin.x - slot->was_position.x) * (1 - blend);
        origin.y -= (origin.y - slot->was_position.y) * (1 - blend);
        if (angle != slot->was_rotation.z) {
            angle -=
                remainder(angle - slot->was_rotation.z, 360) * (1 - blend); // The short way round.
        }
    }
    return transform_make(origin, angle, node->scale.x, node->scale.y);
}

Transform node_transform(NodeIndex index, double blend) {
    Transform transform = index ? node_local_transform(index, blend) : TRANSFORM_IDENTITY;
    while ((index = slot_at(index)->parent)) {
        Transform outer = node_local_transform(index, blend);
        transform = transform_join(&outer, &transform);
    }
    return transform;
}

void node_move_to(NodeIndex index, Point in_world) {
    Transform parent = node_transform(slot_at(index)->parent, 1);
    Point local = transform_undo(&parent, in_world);
    node_at(index)->position.x = (float)local.x;
    node_at(index)->position.y = (float)local.y;
}

void node_settle(NodeIndex index) {
    NodeSlot *slot = slot_at(index);
    const LtNode *node = slot->kind.data;
    slot->was_position = node->position;
    slot->was_rotation = node->rotation;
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
