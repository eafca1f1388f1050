#include "runtime/physics/rigid/joints.h"

#include "runtime/base/log.h"
#include "runtime/physics/rigid/links.h"
#include "runtime/physics/rigid/solver.h"
#include "runtime/world/colliders.h"
#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

#include <string.h>

#define SETTINGS_OF(Joint, first, last)                                                            \
#Joint, offsetof(Joint, first), offsetof(Joint, last) + sizeof(float)

// With the floats that say how each acts. Bools are not among them, as padding follows those.
static const struct {
    const char *name;
    size_t start, end;
} kinds[JOINT_KINDS] = {{SETTINGS_OF(LtPinJoint, motor_speed, max_torque)},
                        {"LtWeldJoint", 0, 0},
                        {SETTINGS_OF(LtSliderJoint, motor_speed, max_force)},
                        {SETTINGS_OF(LtWheelJoint, motor_speed, max_travel)},
                        {SETTINGS_OF(LtSpringJoint, length, damping)},
                        {SETTINGS_OF(LtRopeJoint, length, length)},
                        {SETTINGS_OF(LtDragJoint, target, strength)}};

typedef struct {
    LtJoint *self;
    JointKind kind;
    JointEnds ends;
} Joint;

static VEC(Joint) joints; // By node index.

// JOINT_KINDS for a plain Joint, which does nothing.
static JointKind kind_of(const LtJoint *joint) {
    const Type *type = type_built_in_base(part_type(&slot_of(&joint->node)->kind));
    JointKind kind = 0;
    while (kind < JOINT_KINDS && strcmp(type->c_name, kinds[kind].name) != 0) {
        kind++;
    }
    return kind;
}

static bool has_two_ends(JointKind kind) {
    return kind == JOINT_SPRING || kind == JOINT_ROPE;
}

static NodeIndex holder_of(NodeIndex node) {
    return rigid_body_around(node) ?: node;
}

static bool is_gone(LtRef ref) {
    return ref.index && !lt_ref_get(ref);
}

// Whether it still holds what it did, and has not been moved.
static bool is_as_attached(const LtJoint *joint, const JointEnds *ends) {
    bool is = joint->is_attached_ && joint->placed_.x == joint->node.position.x &&
              joint->placed_.y == joint->node.position.y;
    for (int i = 0; i < 2; i++) {
        is = is && joint->holders_[i].index == ends->holders[i] && !is_gone(joint->holders_[i]);
    }
    return is;
}

static bool find_ends(const LtJoint *joint, JointKind kind, JointEnds *ends) {
    NodeIndex own = joint->node.index_, a = joint->node_a.index, b = joint->node_b.index;
    if (kind == JOINT_KINDS || is_gone(joint->node_a) || is_gone(joint->node_b)) {
        return false;
    }
    if (has_two_ends(kind) && !a && !b) { // It hangs its body from where it began.
        a = rigid_body_around(own);
        *ends = (JointEnds){{a, 0}, {node_pose(a, 1).origin, node_pose(own, 1).origin}};
        ends->places[1] =
            is_as_attached(joint, ends) ? point_of(joint->anchors_[1]) : ends->places[1];
    } else if (has_two_ends(kind)) {
        a = a ? a : own;
        b = b ? b : own;
        *ends = (JointEnds){{holder_of(a), holder_of(b)},
                            {node_pose(a, 1).origin, node_pose(b, 1).origin}};
    } else {
        Point place = node_pose(own, 1).origin;
        *ends = (JointEnds){
            {a ? holder_of(a) : rigid_body_around(own), kind == JOINT_DRAG ? 0 : holder_of(b)},
            {place, place}};
        for (int i = 0; i < 2 && is_as_attached(joint, ends); i++) {
            Pose2D pose = node_pose(ends->holders[i], 1);
            ends->places[i] =
                point_moved(pose.origin, vec2_turn(joint->anchors_[i], rotation_of(pose.degrees)));
        }
        ends->places[1] =
            kind == JOINT_DRAG ? point_of(((const LtDragJoint *)joint)->target) : ends->places[1];
    }
    a = ends->holders[0];
    b = ends->holders[1];
    return a != b && ((a && node_is_rigid(a)) || (b && node_is_rigid(b)));
}

bool joint_ends(const LtJoint *joint, JointEnds *ends) {
    return find_ends(joint, kind_of(joint), ends);
}

static void attach(LtJoint *self, JointKind kind, const JointEnds *ends) {
    Pose2D poses[2];
    joint_wake_bodies(self);
    for (int i = 0; i < 2; i++) {
        poses[i] = node_pose(ends->holders[i], 1);
        self->holders_[i] = lt_node_ref(node_at(ends->holders[i]));
        self->anchors_[i] = vec2_turn_back(point_from(poses[i].origin, ends->places[i]),
                                           rotation_of(poses[i].degrees));
    }
    self->axis_ = vec2_turn(
        lt_vec2(1, 0), rotation_of(node_pose(self->node.index_, 1).degrees - poses[1].degrees));
    self->rest_ = has_two_ends(kind) ? lt_vec2_length(point_from(ends->places[0], ends->places[1]))
                                     : (float)degrees_wrapped(poses[0].degrees - poses[1].degrees);
    self->placed_ = lt_xy(self->node.position);
    self->is_attached_ = true;
    self->settings_ = 0;
    memset(self->impulses_, 0, sizeof self->impulses_);
}

void lt_joint_attach(LtJoint *joint) {
    if (joint && world_may_change("lt_joint_attach")) {
        joint->is_attached_ = false;
    }
}

bool joint_is_torn(const LtJoint *joint) {
    JointKind kind = kind_of(joint);
    JointEnds ends;
    if (kind > JOINT_SLIDER || !joint->is_attached_ || !find_ends(joint, kind, &ends) ||
        ends.holders[1]) {
        return false;
    }
    float travel = kind == JOINT_SLIDER ? fabsf(((const LtSliderJoint *)joint)->travel) : 0;
    float angle = kind == JOINT_PIN ? ((const LtPinJoint *)joint)->angle : 0;
    return fabsf(lt_vec2_length(point_from(ends.places[0], ends.places[1])) - travel) > 0.5f ||
           fabs(degrees_wrapped(node_pose(ends.holders[0], 1).degrees - joint->rest_ - angle)) >
               0.5;
}

void joint_wake_bodies(const LtJoint *joint) {
    for (int i = 0; i < 2; i++) {
        LtRigidBody *body = lt_node_as(lt_ref_get(joint->holders_[i]), LtRigidBody);
        if (body) {
            body->asleep = false;
            body->still_steps_ = 0;
        }
        if (body && body->node.index_ < simulation.proxies.count) {
            proxy_at(body->node.index_)->is_untouched = false;
        }
    }
}

static uint64_t add_limits(uint64_t hash, bool motor, bool limited, const float *ends) {
    return fingerprint(hash + motor + 2 * (uint64_t)limited, ends, 2 * sizeof *ends);
}

// Zero if any of its numbers is not finite.
static uint64_t settings_of(const Joint *joint) {
    const LtPinJoint *pin = (const LtPinJoint *)joint->self;
    const LtSliderJoint *slider = (const LtSliderJoint *)joint->self;
    uint64_t hash = joint->self->collide;
    for (size_t at = kinds[joint->kind].start; at < kinds[joint->kind].end; at += sizeof(float)) {
        float number = *(const float *)((const char *)joint->self + at);
        if (isnan(number)) {
            return 0;
        }
        hash = FINGERPRINT(hash, number);
    }
    hash = joint->kind == JOINT_PIN ? add_limits(hash, pin->motor, pin->limited, &pin->lower)
           : joint->kind == JOINT_SLIDER
               ? add_limits(hash, slider->motor, slider->limited, &slider->lower)
           : joint->kind == JOINT_WHEEL ? hash + ((const LtWheelJoint *)joint->self)->motor
                                        : hash;
    for (int i = 0; i < 2; i++) {
        NodeIndex holder = joint->ends.holders[i];
        hash = holder && node_is_rigid(holder) ? hash : FINGERPRINT(hash, joint->ends.places[i]);
    }
    return hash | 1;
}

static bool is_simulated(NodeIndex holder) {
    return !holder || !node_is_rigid(holder) || proxy_at(holder)->pass == simulation.pass;
}

static void gather_joint(LtJoint *self) {
    Joint joint = {self, .kind = kind_of(self)};
    bool joins = find_ends(self, joint.kind, &joint.ends) && is_simulated(joint.ends.holders[0]) &&
                 is_simulated(joint.ends.holders[1]);
    uint64_t hash = joins ? settings_of(&joint) : 0;
    if (joins && !hash) {
        log_warn_once(
            "'%s' holds nothing, as one of its fields is not a number; look for a division by zero",
            lt_node_name(&self->node));
    }
    if (hash && has_two_ends(joint.kind)) {
        self->placed_ = lt_xy(self->node.position); // Moving one of these pulls on it.
    }
    if (hash && !is_as_attached(self, &joint.ends)) {
        attach(self, joint.kind, &joint.ends);
    }
    if (hash != self->settings_) {
        joint_wake_bodies(self);
    }
    self->settings_ = hash;
    self->is_attached_ = hash;
    self->force = hash ? self->force : 0;
    if (hash) {
        links_add(joint.ends.holders[0], joint.ends.holders[1], self->collide);
        vec_push(joints, joint);
    }
}

static int compare_members(const void *left, const void *right) {
    return COMPARE(((const Member *)left)->node, ((const Member *)right)->node);
}

void joints_gather(void) {
    static Members members;
    members.count = joints.count = links.count = 0;
    vec_push_all(members, *part_list_of_type(type_by_name("LtJoint")));
    vec_sort(members, compare_members);
    VEC_EACH (members, member) {
        if (!slot_at(member->node)->dead && slot_at(member->node)->kind.stage == STAGE_READY) {
            gather_joint(member_self(member));
        }
    }
    for (uint32_t i = 0; simulation.has_nested && i < simulation.rigids.count; i++) {
        NodeIndex node = simulation.rigids.items[i],
                  above = rigid_body_around(slot_at(node)->parent);
        if (above) {
            links_add(node, above, true);
        }
    }
    links_sort();
}

// Gives whether its body is an awake RigidBody.
static bool prepare_end(JointConstraint *made, int end, const JointEnds *ends, Point *place,
                        double *degrees) {
    NodeIndex holder = ends->holders[end];
    bool is_rigid = holder && node_is_rigid(holder);
    uint32_t index = made->bodies[end] =
        is_rigid ? proxy_at(holder)->body : bodies_add_holder(holder);
    const Body *body = &simulation.bodies.items[index];
    Pose2D pose = node_pose(holder, 1);
    *place = ends->places[end];
    *degrees = index ? body->degrees : pose.degrees;
    if (index && !is_rigid) { // It is to go from where it was.
        *place = point_moved(body->center, vec2_turn(point_from(pose.origin, *place),
                                                     rotation_of(body->degrees - pose.degrees)));
    }
    made->arms[end] = index ? point_from(body->center, *place) : (LtVec2){0};
    return is_rigid && index;
}

void joints_prepare(void) {
    joint_constraints.count = 0;
    VEC_EACH (joints, joint) {
        JointConstraint made = {.self = joint->self, .kind = joint->kind};
        Point places[2];
        double degrees[2];
        bool moves = prepare_end(&made, 0, &joint->ends, &places[0], &degrees[0]);
        if (prepare_end(&made, 1, &joint->ends, &places[1], &degrees[1]) || moves) {
            made.apart = point_from(places[1], places[0]);
            made.axis = vec2_turn(joint->self->axis_, rotation_of(degrees[1]));
            made.angle =
                (float)(degrees_wrapped(degrees[0] - degrees[1] - joint->self->rest_) * (PI / 180));
            vec_push(joint_constraints, made);
        }
    }
}

void joints_finish(void) {
    VEC_EACH (joint_constraints, joint) {
        LtJoint *self = joint->self;
        const float *impulses = self->impulses_;
        JointEnds ends = {0};
        find_ends(self, joint->kind, &ends);
        LtVec2 borne = {impulses[SLOT_X], impulses[SLOT_Y]};
        borne.y += joint->kind == JOINT_SLIDER ? impulses[SLOT_MOTOR] : 0;
        borne.y += joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL
                       ? impulses[SLOT_LOWER] - impulses[SLOT_UPPER]
                       : 0;
        self->force = lt_vec2_length(borne) * (float)solver_substeps() / STEP_SECONDS;
        if (!isfinite(self->force)) {
            memset(self->impulses_, 0, sizeof self->impulses_);
            self->force = 0;
        }
        if (joint->kind == JOINT_PIN) {
            ((LtPinJoint *)self)->angle =
                (float)degrees_wrapped(node_pose(ends.holders[0], 1).degrees -
                                       node_pose(ends.holders[1], 1).degrees - self->rest_);
        } else if (joint->kind == JOINT_SLIDER) {
            LtVec2 axis =
                vec2_turn(self->axis_, rotation_of(node_pose(ends.holders[1], 1).degrees));
            ((LtSliderJoint *)self)->travel =
                lt_vec2_dot(point_from(ends.places[1], ends.places[0]), axis);
        }
        if (!has_two_ends(joint->kind) && !rigid_body_around(self->node.index_)) {
            node_move_to(self->node.index_,
                         ends.places[0]); // So that its children show where it is.
            self->placed_ = lt_xy(self->node.position);
        }
        if (self->break_force > 0 && self->force > self->break_force) {
            lt_node_destroy(&self->node);
        }
    }
}
