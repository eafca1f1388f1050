// A node's shape as convex pieces, where it now is. That is kept from one call to the next, and
// checked against the node each time, so it is no game state.
#pragma once

#include "runtime/base/convex.h"
#include "runtime/world/world.h"

// Where a node is in the world. Shapes do not shear, so neither does this.
typedef struct {
    Point origin;
    double degrees;
    LtVec2 scale;
} Pose2D;

// `blend` is as for node_transform. Node 0 is the world.
Pose2D node_pose(NodeIndex index, double blend);

// Whether it, or a node above it, has moved or turned in this step.
bool node_has_moved(NodeIndex index);

typedef struct {
    Pose2D pose;
    Box box;
    Convex *pieces; // Turned, from the pose's origin.
    uint32_t count;
    uint64_t fingerprint; // Of all this.

    // Before it is turned:
    uint64_t outline_fingerprint;
    Convex *unturned;
    Mass mass;
    float inner, outer; // From the centre of a piece to its nearest side, and from the origin to
                        // the farthest corner.
    Rotation rotation;
} Shape;

// For any node. One with no hitbox and no Collider has no pieces. It is good until the node
// changes.
const Shape *shape_of(NodeIndex index);

// The pose that it had at some time in this step. A plain hitbox never turns.
Pose2D shape_pose_at(NodeIndex index, double blend);

// Adds the pieces, turned as in that pose.
void shape_add_pieces(const Shape *shape, Pose2D pose, Convexes *pieces);

// Whether they reach into each other by more than `depth`.
bool shapes_overlap(const Shape *a, const Shape *b, float depth);
