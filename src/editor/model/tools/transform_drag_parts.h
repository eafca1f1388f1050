// What dragging in 2D and in 3D share.
#pragma once

#include "editor/model/tools/transform_drag.h"

// One field of one node.
typedef struct Held {
    uint32_t node;
    HandleKind which; // Its position, its rotation or its scale.
    const Type *kind;
    const Field *field;
    Value before, now;

    Transform parent;
    bool is_fixed[2]; // Its `setup` puts it where it likes on that axis.
    bool is_on_side;  // It has turned so far that its own x runs up or down.

    NodeTransform3D place; // In 3D.
} Held;

// Adds that field of each selected node that no other selected node holds.
void transform_drag_hold(TransformDrag *drag, HandleKind which);

// Holds the selection's place, as it would have to be under another parent.
void transform_drag_reparent_3d(TransformDrag *drag, uint32_t parent);

bool frame_has_places(const PreviewFrame *frame, const OpenScene *scene);
