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

enum { POLYGON_PIECE_CORNERS = 8 };

// Its corners go clockwise on the screen.
typedef struct {
    uint32_t count, corners[POLYGON_PIECE_CORNERS];
} PolygonPiece;

typedef VEC(PolygonPiece) PolygonPieces;

// The same with convex pieces, of which there are few.
void polygon_split_convex(const LtVec2 *points, uint32_t count, PolygonPieces *pieces);

bool polygon_crosses_itself(const LtVec2 *points, uint32_t count);
