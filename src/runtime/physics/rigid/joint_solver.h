// Solving joints. Each kind is made of a few rows: a point that is held, and measures along an axis
// or about it that are fixed, limited, sprung or driven.
#pragma once

#include "runtime/physics/rigid/bodies.h"
#include "runtime/physics/rigid/softness.h"

typedef enum {
    JOINT_PIN,
    JOINT_WELD,
    JOINT_SLIDER,
    JOINT_WHEEL,
    JOINT_SPRING,
    JOINT_ROPE,
    JOINT_DRAG,
    JOINT_KINDS
} JointKind;

// As the step begins.
typedef struct {
    LtJoint *self;
    JointKind kind;
    uint32_t bodies[2];
    LtVec2 arms[2]; // From each centre to its end.
    LtVec2 apart;   // a's end from b's.
    LtVec2 axis;
    float angle; // Radians of a against b, from how they began.
} JointConstraint;

typedef VEC(JointConstraint) JointConstraints;

extern JointConstraints joint_constraints;

void joints_solve(SolverPass pass, float seconds);

// Where its `impulses_` are kept. The first two are the force that it bears.
enum { SLOT_X, SLOT_Y, SLOT_TURN, SLOT_MOTOR, SLOT_LOWER, SLOT_UPPER };
