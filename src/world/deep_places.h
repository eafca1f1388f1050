// The transforms of nodes that lie deep in the tree, kept for as long as nothing above them
// changes. Walking up from each node of a long chain would cost the square of its length.
#pragma once

#include "core/matrix.h"
#include "world/world.h"

bool node_is_deep(NodeIndex index);
Transform deep_transform(NodeIndex index);
Matrix deep_matrix(NodeIndex index);
