// Hitboxes in the world, and finding the bodies near a place.
#pragma once

#include "runtime/physics/spatial_index.h"
#include "runtime/world/colliders.h"

// Whether the node is alive and has a hitbox or a Collider.
bool hitbox_exists(NodeIndex index);

// The box around its shape. `blend` is as for node_transform.
Box hitbox_of(NodeIndex index, double blend);

// The same, for a node that is not turned and whose parents change nothing.
static inline Box hitbox_unturned(const LtNode *node) {
    double x = (double)node->scale.x * node->hitbox_offset.x + node->position.x;
    double y = (double)node->scale.y * node->hitbox_offset.y + node->position.y;
    double half_x = node->hitbox.x / 2 * fabs((double)node->scale.x);
    double half_y = node->hitbox.y / 2 * fabs((double)node->scale.y);
    return (Box){{x - half_x, y - half_y}, {x + half_x, y + half_y}};
}

LtRect box_to_rect(Box box);
Box3 box3_of_box(Box box); // Rounded outward, and held to what a float can measure.

// Whether it exists and has a z. Two such hitboxes meet in 3D, and any other two in 2D.
bool hitbox_has_depth(NodeIndex index);
Box3 hitbox3_of(NodeIndex index, double blend);
bool hitboxes3_overlap(const LtNode *a, const Box3 *a_box, const LtNode *b, const Box3 *b_box);

// How far each of a transform's axes is stretched.
static inline LtVec3 matrix_stretch(const Matrix *matrix) {
    return (LtVec3){lt_vec3_length(matrix_column(matrix, 0)),
                    lt_vec3_length(matrix_column(matrix, 1)),
                    lt_vec3_length(matrix_column(matrix, 2))};
}

// A ray that is to hit everything also hits a node that is on no layer.
static inline bool ray_hits_layer(uint32_t mask, const LtNode *node) {
    return mask == UINT32_MAX || mask & node->collision_layer;
}

bool hitbox_layers_meet(const LtNode *a, const LtNode *b);
bool hitboxes_overlap(const LtNode *a, const Box *a_box, const LtNode *b, const Box *b_box);

// How far rounding to floats may push a box into what it rests on.
double hitbox_slop(const Box *box);

// The share of `motion` at which a box that moves by it first overlaps `target`, and the axis on
// which it comes in; false if it never does. It is negative if they overlap from the start.
bool box_sweep(const Box *box, const double motion[2], const Box *target, double *share, int *axis);

// Every body, or every other hitbox, that may be within `area`, by index. Good until the next call.
const NodeIndexes *bodies_near(Box area);
const NodeIndexes *triggers_near(Box area);

uint64_t bodies_revision(void); // While it stays the same, so do all the bodies.
