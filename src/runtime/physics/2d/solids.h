// What a query or a mover may meet, piece by piece: of nodes and of tiles alike.
#pragma once

#include "runtime/physics/2d/shape.h"

typedef struct Solid {
    NodeIndex node;
    bool one_way;
    bool is_box; // It is all of `box`, and what follows that is not set.
    Box box;
    Point origin;
    Convex convex;
} Solid;

typedef VEC(Solid) Solids;

static inline void solids_add_box(Solids *solids, NodeIndex node, Box box, bool one_way) {
    vec_resize(*solids, solids->count + 1);
    Solid *solid = &solids->items[solids->count - 1];
    solid->node = node;
    solid->one_way = one_way;
    solid->is_box = true;
    solid->box = box;
}

// Adds it if it touches `area`.
void solids_add_convex(Solids *solids, NodeIndex node, const Convex *convex, Point origin,
                       bool one_way, const Box *area);

// Adds those of a node's pieces that touch `area`.
void solids_add_node(Solids *solids, NodeIndex node, const Box *area);

// Gives boxes their `convex` too. A long one is cut short well outside `area`, for floats' sake.
void solids_make_convex(Solids *solids, const Box *area);

// Whether a contact with one of these convex solids is at a seam: on a side or a corner that
// another of them covers, and which would trip what slides along both. `normal` points out of it.
bool solids_have_seam(const Solids *solids, const Solid *own, Point point, LtVec2 normal);
