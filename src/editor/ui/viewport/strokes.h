// Smooth lines and shapes for the viewport's marks, in pixels. The canvas must be open.
#pragma once

#include "runtime/draw/canvas.h"

void stroke_line(LtVec2 from, LtVec2 to, float thickness, LtColor color);
void stroke_path(const LtVec2 *points, int count, bool is_closed, float thickness, LtColor color);
void stroke_circle(LtVec2 center, float radius, float thickness, LtColor color);

// The first must be convex. The second has a smooth edge, which shows through unless it is opaque.
void fill_polygon(const LtVec2 *points, int count, LtColor color);
void fill_disc(LtVec2 center, float radius, LtColor color);
