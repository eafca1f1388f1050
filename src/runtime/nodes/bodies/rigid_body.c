// RigidBody, and the scripts that give any node a shape and a surface.
#include "runtime/base/polygon.h"
#include "runtime/base/script_memory.h"
#include "runtime/physics/hitbox.h"
#include "runtime/physics/rigid/joints.h"
#include "runtime/world/node.h"

static void check_turn(const LtNode *node) {
    if (node->rotation.x != 0 && node->rotation.z == 0) {
        lt_validate_warning(node, "rotation", "in 2D a node turns about z; write 0 0 %g",
                            node->rotation.x);
    }
}

static void collider_validate(const LtCollider *self) {
    if (!node_is_rigid(lt_node(self)->index_)) {
        check_turn(lt_node(self));
    }
    uint32_t count = collider_point_count(self);
    if (count < 2 && !(self->radius > 0)) {
        lt_validate_warning(lt_node(self), NULL,
                            "this Collider has no shape; give it a radius, or points");
    } else if (!self->open && polygon_crosses_itself(self->points.items, count)) {
        lt_validate_warning(
            lt_node(self), "points",
            "the Collider's outline crosses itself; put its points in order round the edge");
    }
}

LT_SCRIPT(LtCollider,
    .category = "Physics",
    .help = "A circle, capsule or polygon in place of the node's hitbox. It turns with the node.",
    .exports = {
        LT_FIELD(LtCollider, radius, .min = 0, .help = "Alone, a circle. It rounds the points outward."),
        LT_LIST_FIELD(LtCollider, points, .handle = LT_HANDLE_POLYGON,
                      .help = "Two make a capsule, and more a polygon."),
        LT_FIELD(LtCollider, open, .help = "The points are a line, with no inside."),
    },
    .validate = collider_validate);

LT_SCRIPT(LtPhysicsMaterial,
    .category = "Physics",
    .help = "How rigid bodies slide and bounce on a solid, a tile layer or a part of a body.",
    .defaults = {.friction = 0.6f},
    .exports = {
        LT_FIELD(LtPhysicsMaterial, friction, .min = 0),
        LT_FIELD(LtPhysicsMaterial, bounce, .min = 0, .max = 10),
    });

static void rigid_body_validate(const LtRigidBody *self) {
    check_turn(&self->node);
    NodeIndex own = self->node.index_, each = own;
    while (each && !(hitbox_exists(each) && (each == own || node_at(each)->body))) {
        each = node_after(each, own);
    }
    const Type *kind = part_type(&slot_at(own)->kind);
    if (!each && kind->built_in && !slot_at(own)->script_count) { // Code may give it one.
        lt_validate_warning(&self->node, NULL,
                            "this RigidBody has no shape, so it falls through everything; give it "
                            "a hitbox or a Collider");
    }
}

// An edit that moves it takes along the joints that fix it to the world.
static void rigid_body_setup(LtRigidBody *self) {
    LT_EACH_CHILD (&self->node, child) {
        LtJoint *joint = lt_node_as(child, LtJoint);
        lt_joint_attach(joint && joint_is_torn(joint) ? joint : NULL);
    }
}

static void rigid_body_destroy(LtRigidBody *self) {
    script_memory_free_own(self->manifolds_);
    self->manifolds_ = NULL;
    self->manifold_count_ = 0;
}

// The scripts above serve other nodes too.
#include "runtime/types/optional_kind.h"

LT_NODE_TYPE(LtRigidBody, LtNode,
    .list = "rigid_bodies",
    .category = "Physics",
    .help = "A body that falls, tumbles and is pushed. Its shape is its Collider, or else its hitbox.",
    .defaults = {.node.body = LT_BODY_SOLID, .density = 1, .friction = 0.6f, .gravity_scale = 1,
                 .can_sleep = true},
    .exports = {
        LT_FIELD(LtRigidBody, velocity),
        LT_FIELD(LtRigidBody, spin, .help = "Degrees a second, clockwise."),
        LT_FIELD(LtRigidBody, density, .min = 0, .help = "Its mass is this times its area."),
        LT_FIELD(LtRigidBody, friction, .min = 0),
        LT_FIELD(LtRigidBody, bounce, .min = 0, .max = 10, .help = "The share of its speed that it keeps."),
        LT_FIELD(LtRigidBody, gravity_scale),
        LT_FIELD(LtRigidBody, damping, .min = 0, .help = "How fast it slows, per second."),
        LT_FIELD(LtRigidBody, spin_damping, .min = 0),
        LT_FIELD(LtRigidBody, fixed_rotation, .help = "It does not turn."),
        LT_FIELD(LtRigidBody, can_sleep),
    },
    .setup = rigid_body_setup,
    .validate = rigid_body_validate,
    .destroy = rigid_body_destroy);
