// The handles that the field table gives a node, in 2D and in 3D: for sizes, radii and points. As
// in a TransformDrag, only the preview shows a drag until it is finished.
#pragma once

#include "editor/model/processes/preview.h"
#include "editor/model/tools/orbit.h"

// From the world to the viewport's pixels.
typedef struct {
    bool is_3d;
    View view;         // In 2D.
    ScreenView screen; // In 3D; but its scale counts in both.
} Projection;

bool projection_point(const Projection *projection, LtVec3 place, LtVec2 *pixel); // False: behind.
bool projection_line(const Projection *projection, LtVec3 from, LtVec3 to, LtVec2 ends[2]);

typedef struct {
    uint32_t node;
    const Type *type;
    const Field *field;
    LtHandle shape;
    bool is_hitbox;
    Matrix frame; // To the world. A box's centre is at its origin.
    LtVec3 at;    // In that.

    LtVec3 side;   // Of a box or a circle: which way it lies, in -1, 0 and 1.
    LtVec3 extent; // Of a box. Zero along an axis that has no handles.
    LtVec3 anchor; // Where the node stands in the box, as shares of that.
    uint32_t item; // Of a list.
    bool adds;     // It makes a new point there.
} FieldHandle;

typedef struct {
    LtVec3 from, to; // In the world.
    bool is_hitbox;
} HandleLine;

typedef struct {
    VEC(FieldHandle) handles;
    VEC(HandleLine) lines;
} FieldHandles;

LtHandle field_handle_shape(const LtField *field); // Never LT_HANDLE_AUTO.

// Replaces them with those of a node. The frame must be of its scene as that now is.
void field_handles_find(FieldHandles *all, const PreviewFrame *frame, uint32_t node,
                        const Projection *projection);
void field_handles_free(FieldHandles *all);
const FieldHandle *field_handles_at(const FieldHandles *all, const Projection *projection,
                                    LtVec2 pixel);

typedef struct {
    OpenScene *scene;
    Preview *preview;
    FieldHandle start, now;
    Value before, value;
    // What moves so that a box's far side stays still. Optional.
    const Type *mover_type;
    const Field *mover;
    Matrix mover_from_world;
    bool mover_is_position;
    Value mover_before, mover_start, mover_value; // The second is where it really is.
} HandleDrag;

typedef struct {
    float step;        // That lengths are rounded to.
    bool is_alternate; // A box keeps its centre; in 3D, a point goes up and down.
} HandleOptions;

void handle_drag_begin(HandleDrag *drag, const FieldHandle *handle, OpenScene *scene,
                       Preview *preview);
void handle_drag_show(HandleDrag *drag, const Projection *projection, LtVec2 pixel,
                      HandleOptions options);
void handle_drag_shape(const HandleDrag *drag, const Projection *projection,
                       FieldHandles *all); // As it is now.
// Each ends it. The first makes what was last shown one step of undo.
bool handle_drag_finish(HandleDrag *drag, Problems *problems);
void handle_drag_cancel(HandleDrag *drag);

bool field_handle_remove_point(const FieldHandle *handle, OpenScene *scene, Problems *problems);

// Corners are drawn on whole pixels of the view. This gives a box that was measured from them, in a
// node's own space, its likely size again.
Box3 drawn_box_rounded(Box3 box);

// For handle_drag.c: adds the handles and lines of one field, which are like `model`.
void field_handles_add(FieldHandles *all, const FieldHandle *model, const Value *value,
                       const Projection *projection);
Matrix matrix_of_transform(const Transform *transform);
