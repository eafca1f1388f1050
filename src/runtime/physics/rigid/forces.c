// What scripts ask of a body, and do to it.
#include "runtime/physics/rigid/bodies.h"
#include "runtime/world/colliders.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/settings.h"

static Mass mass_of(const LtRigidBody *body) {
    if (!body) {
        return (Mass){0};
    }
    Mass mass = rigid_body_mass(body->node.index_);
    mass.center = point_to_vec2(point_moved(shape_of(body->node.index_)->pose.origin, mass.center));
    return mass;
}

float lt_body_mass(const LtRigidBody *body) {
    return mass_of(body).mass;
}

float lt_body_inertia(const LtRigidBody *body) {
    return mass_of(body).inertia;
}

LtVec2 lt_body_center(const LtRigidBody *body) {
    return mass_of(body).center;
}

LtVec2 lt_body_velocity_at(const LtRigidBody *body, LtVec2 place) {
    return body ? vec2_along(body->velocity,
                             vec2_perpendicular(lt_vec2_sub(place, lt_body_center(body))),
                             lt_radians(body->spin))
                : (LtVec2){0};
}

void lt_body_apply_force(LtRigidBody *body, LtVec2 force) {
    if (body && world_may_change("lt_body_apply_force")) {
        body->force = lt_vec2_add(body->force, force);
    }
}

void lt_body_apply_force_at(LtRigidBody *body, LtVec2 force, LtVec2 place) {
    if (body && world_may_change("lt_body_apply_force_at")) {
        body->force = lt_vec2_add(body->force, force);
        body->torque += vec2_cross(lt_vec2_sub(place, lt_body_center(body)), force);
    }
}

void lt_body_apply_impulse(LtRigidBody *body, LtVec2 impulse) {
    if (body && world_may_change("lt_body_apply_impulse")) {
        body->velocity = vec2_along(body->velocity, impulse, 1 / lt_body_mass(body));
    }
}

void lt_body_apply_impulse_at(LtRigidBody *body, LtVec2 impulse, LtVec2 place) {
    if (body && world_may_change("lt_body_apply_impulse_at")) {
        Mass mass = mass_of(body);
        body->velocity = vec2_along(body->velocity, impulse, 1 / mass.mass);
        if (!body->fixed_rotation && mass.inertia > 0) {
            body->spin +=
                lt_degrees(vec2_cross(lt_vec2_sub(place, mass.center), impulse) / mass.inertia);
        }
    }
}

LtRigidBody *lt_body_of(const LtNode *node) {
    return (LtRigidBody *)node_hand_out(node ? rigid_body_around(node->index_) : 0);
}

LtVec2 lt_gravity(void) {
    return settings->gravity;
}
