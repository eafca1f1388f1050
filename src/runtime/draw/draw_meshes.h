// Meshes and billboards, as `draw` hooks add them to the painter's 3D list.
#pragma once

#include "runtime/draw/painter.h"

// Where the node that is drawing is, in this frame.
Matrix painter_node_matrix(void);

// Adds a mesh in the node's space, with the node's tint and material. Gives it, or NULL.
MeshDraw *painter_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose);

// Adds a billboard whose `position` is in the world, whatever the node's is.
void painter_add_billboard(const LtBillboardDraw *billboard, const Image *image);

LtVec2 billboard_size(LtVec2 size, LtRect frame); // With no LT_AUTO left.
