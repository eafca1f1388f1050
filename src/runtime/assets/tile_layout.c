#include "runtime/assets/tile_layout.h"

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static int greater(int a, int b) {
    return a > b ? a : b;
}

static int whole(double cells) {
    return cells > -4.0 * FARTHEST_CELL ? (int)floor(fmin(cells, 4.0 * FARTHEST_CELL))
                                        : -4 * FARTHEST_CELL;
}

CellRange cell_range_union(CellRange a, CellRange b) {
    if (cell_range_is_empty(a) || cell_range_is_empty(b)) {
        return cell_range_is_empty(a) ? b : a;
    }
    return (CellRange){{lesser(a.first[0], b.first[0]), lesser(a.first[1], b.first[1])},
                       {greater(a.end[0], b.end[0]), greater(a.end[1], b.end[1])}};
}

static bool is_staggered(const TileLayout *layout) {
    return layout->orientation >= LAYOUT_STAGGERED;
}

// Tiled makes a staggered cell's sides even.
LtVec2 layout_cell_size(const TileLayout *layout) {
    LtVec2 size = layout->cell_size;
    return is_staggered(layout)
               ? lt_vec2((float)greater((int)size.x & ~1, 2), (float)greater((int)size.y & ~1, 2))
               : size;
}

// How far a hexagon's points stick out past its flat sides, along the stagger axis.
static int point_length(const TileLayout *layout) {
    LtVec2 size = layout_cell_size(layout);
    return ((int)(layout->stagger_axis ? size.y : size.x) - layout->side) / 2;
}

// From one column or row to the next, where they do not lean.
static Point pitch_of(const TileLayout *layout) {
    Point pitch = point_of(layout_cell_size(layout));
    if (is_staggered(layout)) {
        *(layout->stagger_axis ? &pitch.y : &pitch.x) =
            greater(point_length(layout) + layout->side, 1);
    }
    return pitch;
}

static bool is_shifted(const TileLayout *layout, int index) {
    return (index & 1) != layout->shifts_even;
}

Point layout_corner(const TileLayout *layout, int column, int row) {
    Point size = point_of(layout->cell_size);
    if (layout->orientation == LAYOUT_ORTHOGONAL) {
        return (Point){column * size.x, row * size.y};
    }
    if (layout->orientation == LAYOUT_ISOMETRIC) {
        return (Point){(column - row + layout->rows - 1) * size.x / 2, (column + row) * size.y / 2};
    }
    Point pitch = pitch_of(layout);
    return (Point){(column + (layout->stagger_axis && is_shifted(layout, row)) / 2.0) * pitch.x,
                   (row + (!layout->stagger_axis && is_shifted(layout, column)) / 2.0) * pitch.y};
}

Convex layout_cell_shape(const TileLayout *layout) {
    LtVec2 size = layout_cell_size(layout), half = lt_vec2_scale(size, 0.5f);
    if (layout->orientation == LAYOUT_ORTHOGONAL) {
        return convex_rectangle(half, half, 0);
    }
    if (layout->orientation == LAYOUT_ISOMETRIC || layout->side <= 0) {
        return convex_make((LtVec2[]){{half.x, 0}, {size.x, half.y}, {half.x, size.y}, {0, half.y}},
                           4, 0);
    }
    float low = (float)greater(point_length(layout), 0),
          high = (layout->stagger_axis ? size.y : size.x) - low;
    return convex_make(layout->stagger_axis ? (LtVec2[]){{half.x, 0},
                                                         {size.x, low},
                                                         {size.x, high},
                                                         {half.x, size.y},
                                                         {0, high},
                                                         {0, low}}
                                            : (LtVec2[]){{low, 0},
                                                         {high, 0},
                                                         {size.x, half.y},
                                                         {high, size.y},
                                                         {low, size.y},
                                                         {0, half.y}},
                       6, 0);
}

// Where the corners of the cells that touch it lie.
static Box corners_for(Box area, Box reach) {
    return (Box){{area.min[0] - reach.max[0], area.min[1] - reach.max[1]},
                 {area.max[0] - reach.min[0], area.max[1] - reach.min[1]}};
}

// In an isometric map: column less row, and column plus row.
static Box diagonals_of(const TileLayout *layout, Box corners) {
    Transform to = {2 / layout->cell_size.x, 0, 0, 2 / layout->cell_size.y, {1 - layout->rows, 0}};
    return box_transformed(&to, corners);
}

CellRange layout_range(const TileLayout *layout, Box area, Box reach, CellRange within) {
    Box cells = corners_for(area, reach);
    if (layout->orientation == LAYOUT_ISOMETRIC) {
        cells =
            box_transformed(&(Transform){0.5, -0.5, 0.5, 0.5, {0, 0}}, diagonals_of(layout, cells));
    } else {
        Point pitch = pitch_of(layout);
        double shift = is_staggered(layout) ? 0.5 : 0;
        cells = (Box){{cells.min[0] / pitch.x - shift, cells.min[1] / pitch.y - shift},
                      {cells.max[0] / pitch.x, cells.max[1] / pitch.y}};
    }
    for (int axis = 0; axis < 2; axis++) {
        within.first[axis] = greater(within.first[axis], -whole(-cells.min[axis]));
        within.end[axis] = lesser(within.end[axis], whole(cells.max[axis]) + 1);
    }
    return within;
}

LtCell layout_cell_at(const TileLayout *layout, Point place) {
    LtVec2 size = layout_cell_size(layout);
    LtCell best = {whole(place.x / size.x), whole(place.y / size.y)};
    if (layout->orientation == LAYOUT_ORTHOGONAL) {
        return best;
    }
    Convex shape = layout_cell_shape(layout);
    CellRange near =
        layout_range(layout, box_at(place), (Box){{0, 0}, {size.x, size.y}},
                     (CellRange){{-FARTHEST_CELL, -FARTHEST_CELL}, {FARTHEST_CELL, FARTHEST_CELL}});
    float least = INFINITY;
    for (int row = near.first[1]; row < near.end[1]; row++) {
        for (int column = near.first[0]; column < near.end[0]; column++) {
            LtVec2 local = point_from(layout_corner(layout, column, row), place);
            float outside = -INFINITY;
            for (int i = 0; i < shape.count; i++) {
                outside =
                    max_float(outside, lt_vec2_dot(lt_vec2_sub(local, convex_corner(&shape, i)),
                                                   convex_normal(&shape, i)));
            }
            best = outside <= least ? (LtCell){column, row} : best;
            least = min_float(outside, least);
        }
    }
    return best;
}

Box layout_bounds(const TileLayout *layout, CellRange range) {
    if (cell_range_is_empty(range)) {
        return (Box){0};
    }
    Box box = box_at(layout_corner(layout, range.first[0], range.first[1]));
    for (int i = 0; i < 16;
         i += is_staggered(layout) ? 1
              : i & 2              ? 6
                      : 2) { // The first two and the last two, as every other is shifted.
        int at[2];
        for (int axis = 0; axis < 2; axis++) {
            int which = i >> 2 * axis & 3;
            at[axis] = which < 2 ? lesser(range.first[axis] + which, range.end[axis] - 1)
                                 : greater(range.end[axis] + 1 - which, range.first[axis]);
        }
        box = box_union(box, box_at(layout_corner(layout, at[0], at[1])));
    }
    box.max[0] += layout_cell_size(layout).x;
    box.max[1] += layout_cell_size(layout).y;
    return box;
}

static void each_isometric_line(const TileLayout *layout, Box corners, CellRange range,
                                void (*visit)(void *user, CellLine line), void *user) {
    Box diagonals = diagonals_of(layout, corners);
    int last_sum = lesser(range.end[0] + range.end[1] - 2, whole(diagonals.max[1]));
    for (int sum = greater(range.first[0] + range.first[1], whole(diagonals.min[1]));
         sum <= last_sum; sum++) {
        int first = greater(greater(range.first[0], sum - range.end[1] + 1),
                            whole((sum + diagonals.min[0]) / 2));
        int last = lesser(lesser(range.end[0] - 1, sum - range.first[1]),
                          whole((sum + diagonals.max[0]) / 2));
        visit(user, (CellLine){{first, sum - first}, {1, -1}, last + 1 - first});
    }
}

void layout_each_line(const TileLayout *layout, Box area, Box reach, CellRange within,
                      void (*visit)(void *user, CellLine line), void *user) {
    CellRange range = layout_range(layout, area, reach, within);
    int columns = range.end[0] - range.first[0];
    if (cell_range_is_empty(range)) {
        return;
    }
    if (layout->orientation == LAYOUT_ISOMETRIC) {
        each_isometric_line(layout, corners_for(area, reach), range, visit, user);
        return;
    }
    bool is_plain = layout->orientation == LAYOUT_ORTHOGONAL,
         leftward = is_plain && layout->leftward;
    for (int y = range.first[1]; y < range.end[1]; y++) {
        int row = is_plain && layout->upward ? range.first[1] + range.end[1] - 1 - y : y;
        if (is_plain || layout->stagger_axis) {
            visit(user, (CellLine){{leftward ? range.end[0] - 1 : range.first[0], row},
                                   {leftward ? -1 : 1, 0},
                                   columns});
            continue;
        }
        for (int lower = 0; lower < 2; lower++) {
            int skipped = is_shifted(layout, range.first[0]) != lower;
            visit(user,
                  (CellLine){{range.first[0] + skipped, row}, {2, 0}, (columns - skipped + 1) / 2});
        }
    }
}
