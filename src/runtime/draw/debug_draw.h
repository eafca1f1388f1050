// The one ordered buffer of debug shapes. It is not game state: nothing in a step can read it.
#pragma once

#include "runtime/draw/view3d.h"

#include <stdint.h>

uint32_t debug_shape_count(void);

// Drops all but the first `count`.
void debug_shapes_truncate(uint32_t count);

// Draws them with the painter, whose view must show the world. `scale` is its pixels per logical
// one.
void debug_shapes_draw(float scale, const View3D *view);
