// The rigid bodies of one step, and all that they may touch. It is read from the nodes as the step
// begins and written back as it ends. What lasts from step to step lies in the nodes themselves;
// what is kept here only saves work.
#pragma once

#include "runtime/base/matrix.h"
#include "runtime/physics/2d/shape.h"
#include "runtime/physics/3d/bvh3.h"

// Contacts are made this long before shapes touch, and earlier still for those that move.
#define CONTACT_MARGIN 1.0f

// A node's shape, as the step begins.
typedef struct {
    // These first few are all that is read of a body that sleeps on.
    uint64_t pass;   // The last in which it was seen.
    uint64_t glance; // A fingerprint of its node, if that was asleep.
    NodeIndex owner; // The RigidBody that it is part of, or zero.
    uint32_t body;   // Its place in `bodies`. Zero while it is still.
    NodeIndex next_part;
    uint32_t leaf;     // In the broad phase's tree.
    bool is_stale;     // Something near it may have changed since the last step.
    bool is_untouched; // It is asleep, and its node is as it was.
    bool one_way, is_mover;

    uint32_t piece_count;
    const Convex *pieces;
    float reach; // How far ahead its contacts are made.
    uint32_t layer, mask;
    float friction, bounce; // The first is negative for a solid that has none of its own.
    Point origin;
    Box box; // Around all that it may touch in this step.
    const Shape *shape;
    uint64_t fingerprint;

    // The broad phase's:
    Box3 loose;
    NodeIndexes near; // By index: all whose boxes may overlap its own, and some more.
} Proxy;

// One that moves in this step: a RigidBody that is awake, or another node that has been moved.
typedef struct {
    LtRigidBody *self; // NULL for the second sort, which nothing can push.
    NodeIndex node;
    Point center;
    LtVec2 arm; // From its origin to its centre.
    double degrees;
    float inner; // Half of how thick it is.
    float swing; // How far its edge goes as it turns by a radian.
    float share; // Of its motion that it gets to make.
} Body;

// The parts of a Four: a velocity or a displacement, with angles in radians; and inverse masses.
enum { X, Y, TURN };
enum { MASS, INERTIA };

typedef struct {
    uint64_t pass;
    VEC(Proxy) proxies; // By node index.
    NodeIndexes listed; // Those that are in use, by index.
    NodeIndexes rigids; // Each RigidBody, by index.
    NodeIndexes movers;
    VEC(Body) bodies; // The first stands for all that is still. The rest here are by body too.
    VEC(Four) velocities, moves, inverses, accelerations, dampings;
    bool has_nested; // Some RigidBody is below another.
} Simulation;

extern Simulation simulation;

static inline Proxy *proxy_at(NodeIndex node) {
    return &simulation.proxies.items[node];
}

static inline LtRigidBody *rigid_at(NodeIndex node) {
    return (LtRigidBody *)node_at(node);
}

#define EACH_PART(owner, part) for (NodeIndex part = owner; part; part = proxy_at(part)->next_part)

// In the world, with its density. The centre is from the node.
Mass rigid_body_mass(NodeIndex node);

// Finds the proxies, and makes a body of each other node that moves.
void bodies_gather(void);

// Makes a body of a RigidBody. With `reaches`, its contacts are made as far ahead as it is going.
void bodies_add_rigid(NodeIndex node, bool reaches);

// For a joint's end on a node that is not rigid. Zero is the world.
uint32_t bodies_add_holder(NodeIndex node);

void bodies_bear_movers(void);
void bodies_write_back(void);

static inline LtVec2 body_velocity_at(uint32_t body, LtVec2 arm) {
    Four own = simulation.velocities.items[body];
    return vec2_along((LtVec2){own[X], own[Y]}, vec2_perpendicular(arm), own[TURN]);
}
