// Moving a CharacterMover's shape through the bodies around it. Among upright boxes a box moves
// exactly, in doubles. Once anything near has another shape, all is swept as convex pieces.
#pragma once

#include "runtime/physics/2d/solids.h"

// One straight stretch of a mover's way in this step.
typedef struct {
    LtRef mover;
    Box from;
    double motion[2];
} Trail;

typedef VEC(Trail) Trails;

// They last from a move to the next search for overlaps, within one step.
extern Trails mover_trails;

typedef struct {
    LtCharacterMover *mover;
    Box start, box;     // Around its shape.
    const Shape *shape; // Where it started, if it has a Collider.
    double slop;
    bool is_convex;   // It has met a shape that is no box, or is one.
    bool is_walking;  // By its own velocity, which contacts then change.
    bool is_grounded; // It has stood on a floor in this move.
    bool met_slope;
    bool passes_one_way;
    NodeIndex carrier; // The body that is moving it, and so is not in its way.
} Move;

typedef struct {
    const Solid *obstacle; // NULL if it has met none. Good until the next call here.
    double share;          // Of the motion, by which contacts are ordered.
    double shift[2];       // That brings it to touch.
    LtVec2 normal;         // Toward the mover.
    Point point;           // On the obstacle, in a convex move.
    bool is_floor;
} MoverContact;

Move move_begin(LtCharacterMover *mover);

// Those that can stop it, and touch `area`. Good until the next call here.
const Solids *move_obstacles(Move *move, Box area);
bool move_can_be_stopped_by(const Move *move, NodeIndex body);

// The first contact along a motion. It does not move.
MoverContact move_cast(Move *move, double x, double y);

// Moves as far as it can, along whatever it meets.
void move_slide(Move *move, double x, double y);

// Takes the shortest way out of what it is inside. With `shaped_only`, plain boxes are left to the
// caller.
void move_get_free(Move *move, bool shaped_only);

// From the box's leading face to the face of `other` that looks at it. Negative once past it.
static inline double box_gap_to(const Box *box, const Box *other, int axis, bool forward) {
    return forward ? other->min[axis] - box->max[axis] : box->min[axis] - other->max[axis];
}
