// Rigid bodies in 2D, and the joints between them. They move once a step, after the updates. A mass
// is a density times an area in pixels; a force is a mass times pixels per second per second.
#pragma once

// The engine's record of where two shapes touch.
struct LtManifold {
    LtRef other;
    LtVec2 normal, points[2];
    float impulses[2], friction_impulses[2];
    float impulse, speed;
    uint8_t count;
    bool touches;
};

// The kind "RigidBody". Its shape is its Collider, or else its `hitbox`, which then turns with it,
// together with the shapes of the solid nodes below it. Write any field at any time.
typedef struct {
    LtNode node;
    LtVec2 velocity; // Of its centre of mass, in the world.
    float spin;      // Degrees a second, clockwise.
    float density;   // Default: 1.
    float friction;  // Default: 0.6.
    float bounce;    // The share of its speed that it keeps, from 0 to 1. A bumper may have more.
    float gravity_scale;         // Default: 1.
    float damping, spin_damping; // How fast it slows by itself, per second.
    bool fixed_rotation;
    bool can_sleep; // Default: true.
    bool asleep;    // It has come to rest, and costs almost nothing until it is disturbed.
    LtVec2 force;   // For this step alone, as is the next.
    float torque;

    struct LtManifold *manifolds_;
    uint32_t manifold_count_, still_steps_, island_, island_size_;
    uint64_t rest_, surroundings_;
} LtRigidBody;

// Each takes NULL for the body. Places are in the world. A force lasts for this step, and an
// impulse changes the velocity at once.
void lt_body_apply_force(LtRigidBody *body, LtVec2 force);
void lt_body_apply_force_at(LtRigidBody *body, LtVec2 force, LtVec2 place);
void lt_body_apply_impulse(LtRigidBody *body, LtVec2 impulse);
void lt_body_apply_impulse_at(LtRigidBody *body, LtVec2 impulse, LtVec2 place);
float lt_body_mass(const LtRigidBody *body);
float lt_body_inertia(
    const LtRigidBody *body); // A torque is this times radians per second squared.
LtVec2 lt_body_center(const LtRigidBody *body); // Of mass.
LtVec2 lt_body_velocity_at(const LtRigidBody *body, LtVec2 place);

// The RigidBody that a node is, or is below; or NULL.
LtRigidBody *lt_body_of(const LtNode *node);

LtVec2 lt_gravity(void); // The project's.

// Where a RigidBody touches another body, a solid tile or a mover. Both sides' `hit` hooks get one
// as they meet.
typedef struct {
    LtNode *other;
    LtVec2 point;  // In the world.
    LtVec2 normal; // Away from the other.
    float impulse; // Along the normal, over the last step.
    float speed;   // At which they met.
} LtContact;

// Those that a node has now. Stores up to `capacity` in `out`, and gives how many it stored.
int lt_node_get_contacts(const LtNode *node, LtContact *out, int capacity);

// The script "PhysicsMaterial": how rigid bodies find a solid, a tile layer or a part of a body.
// Without one, a solid has the friction of what touches it.
typedef struct {
    LtScript script;
    float friction; // Default: 0.6.
    float bounce;
} LtPhysicsMaterial;

// What every joint starts with. It joins `node_a` to `node_b`, each of which stands for the
// RigidBody that it is part of. Left out, `node_a` is the body that the joint is below, and
// `node_b` the world.
typedef struct {
    LtNode node;
    LtRef node_a, node_b;
    bool collide;      // The two bodies still hit each other.
    float break_force; // It is destroyed once `force` is more. Zero is never.
    float force;       // That it bore in the last step.

    LtRef holders_[2];
    LtVec2 anchors_[2], axis_, placed_;
    float rest_, impulses_[6];
    uint64_t settings_;
    bool is_attached_;
} LtJoint;

// Makes it take hold afresh, as its bodies now lie. Call it after moving one of them by hand, which
// it would otherwise pull back.
void lt_joint_attach(LtJoint *joint);

// The two turn about the place where the joint is. Angles are of a against b, from how they began.
typedef struct {
    LtJoint joint;
    bool motor;
    float motor_speed, max_torque; // Degrees a second. A torque of zero is any.
    bool limited;
    float lower, upper;
    float angle; // As it is now.
} LtPinJoint;

// The two move as one.
typedef struct {
    LtJoint joint;
} LtWeldJoint;

// a slides along the joint's own x, which is fixed to b, and does not turn.
typedef struct {
    LtJoint joint;
    bool motor;
    float motor_speed, max_force; // A force of zero is any.
    bool limited;
    float lower, upper;
    float travel; // As it is now.
} LtSliderJoint;

// a turns, and rides on a spring along the joint's own y, which is fixed to b.
typedef struct {
    LtJoint joint;
    bool motor;
    float motor_speed, max_torque;
    float frequency;  // Hertz, with half of b's mass on it. Zero is no play. Default: 3.
    float damping;    // 1 just stops it swinging. Default: 0.7.
    float max_travel; // Either way. Zero is any.
} LtWheelJoint;

// These two run from one node to the other. An end that is left out is where the joint is. With
// both left out, the body that it is below hangs from there.
typedef struct {
    LtJoint joint;
    float length;    // Zero is how far apart they began.
    float frequency; // Hertz. Zero is a stiff rod. Default: 2.
    float damping;   // Default: 0.3.
} LtSpringJoint;

typedef struct {
    LtJoint joint;
    float length; // The most. Zero is how far apart they began.
} LtRopeJoint;

// Pulls a, by the place where the joint began, toward `target`. With `pointer`, it takes hold of
// the body under the pointer for as long as the left button is down, and sets both of those itself.
typedef struct {
    LtJoint joint;
    bool pointer;   // Default: true.
    uint32_t mask;  // The collision layers that the pointer can take hold of. Default: all.
    LtVec2 target;  // In the world.
    float strength; // The most force, over the body's mass. Default: 50,000.
} LtDragJoint;
