// Where the game's picture goes in a window.
#pragma once

#include <lathe.h>

// It is centred, at the largest scale that fits. With SCALING_WHOLE, only a window smaller than the
// logical size gets a fraction. A picture that has been widened may overhang by part of a pixel.
typedef struct {
    int window_width, window_height;
    int x, y, width, height;
    float scale;
} Layout;

Layout layout_for(int window_width, int window_height); // For the screen's size in this step.

// The screen that would fill that window, as a step's input: zero unless the project expands.
LtVec2 layout_screen_for(int window_width, int window_height);

static inline LtVec2 layout_to_logical(Layout layout, LtVec2 in_window) {
    return (LtVec2){(in_window.x - (float)layout.x) / layout.scale,
                    (in_window.y - (float)layout.y) / layout.scale};
}
