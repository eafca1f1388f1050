// From the joint nodes to the solver's constraints, and back.
#pragma once

#include "runtime/physics/rigid/joint_solver.h"

// The nodes that a joint's two ends are on, and where those ends are. False if it joins nothing.
typedef struct {
    NodeIndex holders[2]; // Each a RigidBody, another node, or zero for the world.
    Point places[2];
} JointEnds;

bool joint_ends(const LtJoint *joint, JointEnds *ends);

// Attaches those that are new, makes the links, and wakes the bodies of those that have changed.
void joints_gather(void);

void joints_prepare(void); // Once the bodies that are awake are known.
void joints_finish(void);  // Once those have been written back.

void joint_wake_bodies(const LtJoint *joint);

// Whether it fixes a body to the world, and that body is no longer as the last step left it.
bool joint_is_torn(const LtJoint *joint);
