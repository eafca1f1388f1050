// Polygons, which may be concave.
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>

// Positive if it goes round clockwise on the screen.
double polygon_area(const LtVec2 *points, uint32_t count);

typedef struct {
    uint32_t corners[3];
} Triangle;

typedef VEC(Triangle) Triangles;

// Fills `triangles` with some that cover the polygon, by ear clipping. It gives some for a polygon
// that crosses itself too, though not the right ones.
void polygon_triangulate(const LtVec2 *points, uint32_t count, Triangles *triangles);
