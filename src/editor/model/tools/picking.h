// Which node is where in a preview's frame. Places are in the world.
#pragma once

#include "editor/model/processes/preview.h"

// Around what each node draws, or else its hitbox, or else just its position. A node that covers
// the camera's whole frame, as a sky does, is a backdrop and counts as just its position.
typedef struct {
    Box box;
    enum { SHAPE_NONE, SHAPE_POINT, SHAPE_HITBOX, SHAPE_DRAWN } shape;
} NodeBounds;

typedef VEC(NodeBounds) AllBounds;

// `hidden` gets no shape, nor does the top node of a scene.
void all_bounds_find(AllBounds *all_bounds, const PreviewFrame *frame, const Numbers *hidden);

// The topmost node that shows at a place or within `reach` of it, or NO_NODE.
uint32_t pick_at(const PreviewFrame *frame, const AllBounds *all_bounds, Point at, double reach);

// Adds the nodes that a box touches.
void pick_within(const AllBounds *all_bounds, Box box, Numbers *found);

Point view_to_world(View view, Point pixel);
Point view_to_pixel(View view, Point world_point);
