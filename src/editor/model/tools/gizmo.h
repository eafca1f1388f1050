// The handles that move, turn and scale in 3D: their shapes on the screen, and what dragging does.
#pragma once

#include "editor/model/tools/orbit.h"
#include "editor/model/tools/transform_drag.h"

// An axis is also the ring round it, and a plane is named by the axis that it faces.
typedef enum {
    GIZMO_NONE,
    GIZMO_X,
    GIZMO_Y,
    GIZMO_Z,
    GIZMO_PLANE_X,
    GIZMO_PLANE_Y,
    GIZMO_PLANE_Z,
    GIZMO_ALL,
} GizmoPart;

enum { GIZMO_LENGTH = 84, GIZMO_RING_SIDES = 64 }; // The length is in points of the display.

typedef struct {
    HandleKind kind;
    ScreenView screen_view;
    Matrix frame; // Its place and its axes, with no scale.
    bool is_local;
} Gizmo;

// On a node. Its axes are the node's if `is_local`, as they always are for scaling.
Gizmo gizmo_on(const NodeTransform3D *place, HandleKind kind, bool is_local,
               const ScreenView *view);

// In pixels: an axis from its foot to its tip, a plane's or the middle's corners, or the near side
// of a ring. It has no points if the gizmo lacks that part, or it is seen end on.
typedef struct {
    LtVec2 points[GIZMO_RING_SIDES + 1];
    int count;
} GizmoShape;

GizmoShape gizmo_shape(const Gizmo *gizmo, GizmoPart part);
GizmoPart gizmo_part_at(const Gizmo *gizmo, LtVec2 pixel);

// What a drag from one pixel to another means. With a `grid`, places snap to that, angles to 15
// degrees and factors to quarters. False if the pointer is where it means nothing.
bool gizmo_drag(const Gizmo *gizmo, GizmoPart part, LtVec2 from, LtVec2 to, float grid,
                DragDelta *change);

// The round length that is about a pixel at a place, for a drag that does not snap.
float finest_step(const ScreenView *view, LtVec3 place);
