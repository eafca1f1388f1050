// Commands that go by where the selected nodes are drawn. Each is one step of undo, and gives false
// after adding an error.
#pragma once

#include "editor/model/tools/field_handles.h"

typedef enum { ARRANGE_START, ARRANGE_MIDDLE, ARRANGE_END, ARRANGE_EVENLY } Arrangement;

// Lines the nodes up, or leaves equal gaps between them, from left to right or else from top to
// bottom. In 3D that is along the world's axis that looks most like it.
bool arrange_selection(OpenScene *scene, Preview *preview, const Projection *projection,
                       bool is_vertical, Arrangement how, Problems *problems);

// Makes each one's hitbox the box around what it and those below it show, transparent edges left
// out.
bool fit_hitboxes(OpenScene *scene, const Preview *preview, bool is_3d, Problems *problems);
