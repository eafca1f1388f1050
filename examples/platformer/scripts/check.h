// Rules that the `validate` hooks of several kinds share. Each reports what it finds wrong.
#pragma once

#include <lathe.h>

// Something `width` wide, whose left is the value `x` of `field`, lies between the world's sides.
void check_x(const LtNode *node, const char *field, float x, float width);

// A node `width` wide lies inside the world.
void check_placed(const LtNode *node, float width);

// The same for a kind that sets its own height, so that a file must not give it a `y`.
void check_placed_by_x(const LtNode *node, float width);

// A patrol that is left out reaches a little way to each side of the node.
void patrol_fill_in(const LtNode *node, float *x0, float *x1, float width);

// The patrol lies inside the world, holds the node's x, and has room for something `width` wide.
void check_patrol(const LtNode *node, float x0, float x1, float width);

void check_no_y(const LtNode *node);
