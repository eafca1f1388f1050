// Which nodes have a shape that is more than an upright hitbox. It is asked of every hitbox in
// every step, so it is quick.
#pragma once

#include "runtime/base/fingerprint.h"
#include "runtime/world/world.h"

static inline const LtCollider *collider_of(NodeIndex index) {
    EACH_SCRIPT (index, script) {
        if (part_type(script)->is_collider) {
            return part_data(script);
        }
    }
    return NULL;
}

static inline bool node_is_rigid(NodeIndex index) {
    return part_type(&slot_at(index)->kind)->is_rigid_body;
}

static inline bool node_is_shaped(NodeIndex index) {
    return node_is_rigid(index) || collider_of(index);
}

// The RigidBody that it is or is below, or zero.
static inline NodeIndex rigid_body_around(NodeIndex index) {
    while (index && !node_is_rigid(index)) {
        index = slot_at(index)->parent;
    }
    return index;
}

static inline uint32_t collider_point_count(const LtCollider *collider) {
    int count = collider->points.count;
    return count < 0                        ? 0
           : count < LT_MAX_COLLIDER_POINTS ? (uint32_t)count
                                            : LT_MAX_COLLIDER_POINTS;
}

static inline uint64_t collider_fingerprint(const LtCollider *collider) {
    return fingerprint(FINGERPRINT(2 + collider->open, collider->radius), collider->points.items,
                       collider_point_count(collider) * sizeof(LtVec2));
}
