// Where a map's cells lie, for each of Tiled's orientations. Places are in the layer's own pixels.
#pragma once

#include "runtime/base/convex.h"

typedef enum {
    LAYOUT_ORTHOGONAL,
    LAYOUT_ISOMETRIC,
    LAYOUT_STAGGERED,
    LAYOUT_HEXAGONAL
} Orientation;

typedef struct {
    Orientation orientation;
    int columns, rows;
    LtVec2 cell_size;
    bool leftward, upward; // The order in which orthogonal cells are drawn.
    int stagger_axis; // 0 if every other column is shifted down, and 1 if rows are shifted right.
    bool shifts_even; // And not the odd ones.
    int side;         // Of a hexagon, along that axis.
} TileLayout;

enum { FARTHEST_CELL = 1 << 20 }; // From the origin, either way.

// Columns, and then rows. It is empty unless each end is past its first.
typedef struct {
    int first[2], end[2];
} CellRange;

static inline bool cell_range_is_empty(CellRange range) {
    return range.first[0] >= range.end[0] || range.first[1] >= range.end[1];
}

CellRange cell_range_union(CellRange a, CellRange b);

// The top left of the rectangle around a cell, and the size of that.
Point layout_corner(const TileLayout *layout, int column, int row);
LtVec2 layout_cell_size(const TileLayout *layout);

Convex layout_cell_shape(const TileLayout *layout); // From that corner.
LtCell layout_cell_at(const TileLayout *layout, Point place);
Box layout_bounds(const TileLayout *layout, CellRange range);

// Holds each cell of `within` that touches `area` with the box `reach`, which is from its corner.
CellRange layout_range(const TileLayout *layout, Box area, Box reach, CellRange within);

// Calls `visit` for those cells in the order of drawing. A line is cells that stand equally low.
typedef struct {
    LtCell first, stride;
    int count;
} CellLine;

void layout_each_line(const TileLayout *layout, Box area, Box reach, CellRange within,
                      void (*visit)(void *user, CellLine line), void *user);
