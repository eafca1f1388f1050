// Moving, turning and scaling the selection. Until it is finished only the preview shows it, so the
// document holds nothing but whole edits, and giving up needs no undo.
#pragma once

#include "editor/model/processes/preview.h"

typedef enum { HANDLE_MOVE, HANDLE_ROTATE, HANDLE_SCALE } HandleKind;

typedef struct {
    HandleKind kind;
    OpenScene *scene;
    Preview *preview;
    VEC(struct Held) held;
} TransformDrag;

// Takes the selected nodes that no other selected node holds. False if there are none.
bool transform_drag_begin(TransformDrag *drag, HandleKind kind, OpenScene *scene, Preview *preview);

// From how they were at the beginning: a way in the world, degrees in x, or two factors.
void transform_drag_show(TransformDrag *drag, Point amount);

// In 3D, from how they were at the beginning, and in the world. Each kind reads its own part.
typedef struct {
    LtVec3 way;
    LtVec3 axis;
    float degrees;
    float factors[3]; // Along the frame's axes.
    Matrix frame;     // They turn and scale about its origin.
} DragDelta;

bool transform_drag_begin_3d(TransformDrag *drag, HandleKind kind, OpenScene *scene,
                             Preview *preview);
void transform_drag_show_3d(TransformDrag *drag, const DragDelta *change);

// Each ends it. The first makes what was last shown one step of undo.
bool transform_drag_finish(TransformDrag *drag, Problems *problems);
void transform_drag_cancel(TransformDrag *drag);

// As open_scene_move, but the nodes stay where they are in the world.
bool move_in_tree(OpenScene *scene, Preview *preview, uint32_t parent, uint32_t before,
                  Problems *problems);

// Adds a palette item at a place in the world, leaving out what its kind chooses by itself.
uint32_t place_item(OpenScene *scene, const PreviewFrame *frame, const PaletteItem *item, Point at,
                    Problems *problems);

// Adds an instance of a component, or with NULL a node of a kind, at a place in the 3D world.
uint32_t place_3d(OpenScene *scene, const PreviewFrame *frame, uint32_t parent, const Type *kind,
                  const char *component, LtVec3 at, Problems *problems);
