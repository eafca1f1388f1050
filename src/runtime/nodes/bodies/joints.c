// The kinds of joint. runtime/physics/rigid/joints.c makes them hold.
#include "runtime/physics/rigid/joints.h"

#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"

static void joint_validate(const LtJoint *self) {
    const LtDragJoint *drag = lt_node_as(&self->node, LtDragJoint);
    bool is_bare =
        part_type(&slot_of(&self->node)->kind)->built_in && !slot_of(&self->node)->script_count;
    bool is_whole = !world->scene || !world->scene->is_component;
    if (!drag && is_bare && is_whole && !joint_ends(self, &(JointEnds){0})) {
        lt_validate_warning(&self->node, "node_a",
                            "this joint holds nothing; put it below a RigidBody or set node_a to "
                            "one, and set node_b to another node");
    }
}

static void joint_destroy(LtJoint *self) {
    joint_wake_bodies(self);
}

LT_NODE_TYPE(LtJoint, LtNode,
    .category = "Physics",
    .help = "What every joint is built on.",
    .code_only = true,
    .exports = {
        LT_FIELD(LtJoint, node_a, .help = "Left out: the body that the joint is below."),
        LT_FIELD(LtJoint, node_b, .help = "Left out: the world."),
        LT_FIELD(LtJoint, collide, .help = "The two still hit each other."),
        LT_FIELD(LtJoint, break_force, .min = 0, .help = "That destroys it. Zero is never."),
    },
    .validate = joint_validate,
    .destroy = joint_destroy);

LT_NODE_TYPE(LtPinJoint, LtJoint,
    .list = "pin_joints",
    .help = "Two bodies turn about the place where it is.",
    .exports = {
        LT_FIELD(LtPinJoint, motor),
        LT_FIELD(LtPinJoint, motor_speed, .help = "Degrees a second, clockwise."),
        LT_FIELD(LtPinJoint, max_torque, .min = 0, .help = "Of the motor. Zero is any."),
        LT_FIELD(LtPinJoint, limited),
        LT_FIELD(LtPinJoint, lower, .min = -175, .max = 175, .help = "Degrees from how it began."),
        LT_FIELD(LtPinJoint, upper, .min = -175, .max = 175),
    });

LT_NODE_TYPE(LtWeldJoint, LtJoint, .list = "weld_joints", .help = "Two bodies move as one.");

LT_NODE_TYPE(LtSliderJoint, LtJoint,
    .list = "slider_joints",
    .help = "A body slides along the joint's own x, and does not turn.",
    .exports = {
        LT_FIELD(LtSliderJoint, motor),
        LT_FIELD(LtSliderJoint, motor_speed, .help = "Pixels a second."),
        LT_FIELD(LtSliderJoint, max_force, .min = 0, .help = "Of the motor. Zero is any."),
        LT_FIELD(LtSliderJoint, limited),
        LT_FIELD(LtSliderJoint, lower, .help = "Pixels from where it began."),
        LT_FIELD(LtSliderJoint, upper),
    });

LT_NODE_TYPE(LtWheelJoint, LtJoint,
    .list = "wheel_joints",
    .help = "A wheel turns, and rides on a spring along the joint's own y.",
    .defaults = {.frequency = 3, .damping = 0.7f},
    .exports = {
        LT_FIELD(LtWheelJoint, motor),
        LT_FIELD(LtWheelJoint, motor_speed, .help = "Degrees a second, clockwise."),
        LT_FIELD(LtWheelJoint, max_torque, .min = 0, .help = "Of the motor. Zero is any."),
        LT_FIELD(LtWheelJoint, frequency, .min = 0, .help = "Of the spring, in hertz. Zero is no play."),
        LT_FIELD(LtWheelJoint, damping, .min = 0, .help = "1 just stops it swinging."),
        LT_FIELD(LtWheelJoint, max_travel, .min = 0, .help = "Either way. Zero is any."),
    });

LT_NODE_TYPE(LtSpringJoint, LtJoint,
    .list = "spring_joints",
    .help = "A spring or a rod from one node to another.",
    .defaults = {.frequency = 2, .damping = 0.3f},
    .exports = {
        LT_FIELD(LtSpringJoint, length, .min = 0, .help = "Zero is how far apart they began."),
        LT_FIELD(LtSpringJoint, frequency, .min = 0, .help = "Hertz. Zero is a stiff rod."),
        LT_FIELD(LtSpringJoint, damping, .min = 0, .help = "1 just stops it swinging."),
    });

LT_NODE_TYPE(LtRopeJoint, LtJoint,
    .list = "rope_joints",
    .help = "Keeps one node within some distance of another.",
    .exports = {LT_FIELD(LtRopeJoint, length, .min = 0, .help = "Zero is how far apart they began.")});

// Of the bodies there, the one that is drawn last.
static LtRigidBody *body_at(LtVec2 place, uint32_t mask) {
    LtNode *found[32];
    LtRigidBody *top = NULL;
    for (int i = lt_shape_overlaps(found, COUNT_OF(found), .position = place, .radius = 2,
                                                           .mask = mask);
         i-- > 0;) {
        LtRigidBody *body = lt_body_of(found[i]);
        top = body && (!top || (COMPARE(body->node.layer, top->node.layer)
                                    ?: node_compare(body->node.index_, top->node.index_)) > 0)
                  ? body
                  : top;
    }
    return top;
}

static void drag_joint_update(LtDragJoint *self, float dt) {
    (void)dt;
    if (!self->pointer) {
        return;
    }
    self->target = lt_pointer_world();
    if (lt_key_pressed("MouseLeft")) {
        self->joint.node_a = lt_node_ref((LtNode *)body_at(self->target, self->mask));
        lt_node_set_world_position(&self->joint.node, self->target);
    } else if (!lt_key_down("MouseLeft")) {
        self->joint.node_a = (LtRef){0};
    }
}

LT_NODE_TYPE(LtDragJoint, LtJoint,
    .list = "drag_joints",
    .help = "Lets the pointer drag any RigidBody, or pulls one toward a target.",
    .defaults = {.pointer = true, .mask = UINT32_MAX, .strength = 50000},
    .exports = {
        LT_FIELD(LtDragJoint, pointer, .help = "It takes hold of what is clicked."),
        LT_FIELD(LtDragJoint, mask, .help = "Bits: the collision layers that can be dragged."),
        LT_FIELD(LtDragJoint, target, .help = "In the world."),
        LT_FIELD(LtDragJoint, strength, .min = 0, .help = "The most force, over the body's mass."),
    },
    .update = drag_joint_update);
