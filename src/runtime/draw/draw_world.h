// Runs the world's `draw` hooks, through each view and into each canvas.
#pragma once

#include "runtime/draw/painter.h"

enum { MOST_NESTED_CANVASES = 8 };

typedef struct {
    const Views *views;
    double blend;       // How far through the last step to show it.
    NodeIndex camera3d; // Optional.
    Point scrolled; // For parallax in the editor, where the screen is framed: the game's corner.
} WorldDrawing;

void draw_world(WorldDrawing drawing); // The painter must be open.

// For a hook that draws things which stand in several places, as a tile layer does. Under `y_sort`,
// what it draws next is sorted as if its node were at this place in its own space.
void draw_world_sort_at(double x, double y);
