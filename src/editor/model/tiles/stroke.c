#include "editor/model/tiles/stroke.h"

#include <math.h>
#include <stdlib.h>

void stamp_pick(Stamp *stamp, const TileGrid *grid, CellRange range) {
    enum { MOST_SIDE = 256 };
    stamp->columns = MIN(range.end[0] - range.first[0], MOST_SIDE);
    stamp->rows = MIN(range.end[1] - range.first[1], MOST_SIDE);
    stamp->cells.count = 0;
    for (int i = 0; i < stamp->columns * stamp->rows; i++) {
        vec_push(stamp->cells, tile_grid_cell(grid, (LtCell){range.first[0] + i % stamp->columns,
                                                             range.first[1] + i / stamp->columns}));
    }
}

void stamp_flip(Stamp *stamp, bool is_vertical) {
    g_autofree uint32_t *old = g_memdup2(stamp->cells.items, stamp->cells.count * sizeof *old);
    for (int i = 0; i < stamp->columns * stamp->rows; i++) {
        int column = i % stamp->columns, row = i / stamp->columns;
        uint32_t cell = is_vertical ? old[(stamp->rows - 1 - row) * stamp->columns + column]
                                    : old[row * stamp->columns + stamp->columns - 1 - column];
        stamp->cells.items[i] = cell ? cell ^ (is_vertical ? CELL_FLIP_Y : CELL_FLIP_X) : 0;
    }
}

// A turn is a flip along the diagonal, which also exchanges the other two, and then one sideways.
void stamp_turn(Stamp *stamp) {
    g_autofree uint32_t *old = g_memdup2(stamp->cells.items, stamp->cells.count * sizeof *old);
    *stamp = (Stamp){stamp->rows,
                     stamp->columns,
                     {stamp->cells.items, stamp->cells.count, stamp->cells.capacity}};
    for (int i = 0; i < stamp->columns * stamp->rows; i++) {
        uint32_t cell = old[i % stamp->columns * stamp->rows + i / stamp->columns];
        bool differ = !(cell & CELL_FLIP_X) != !(cell & CELL_FLIP_Y);
        stamp->cells.items[i] =
            cell ? cell ^ CELL_FLIP_DIAGONAL ^ (differ ? CELL_FLIP_X | CELL_FLIP_Y : 0) : 0;
    }
    stamp_flip(stamp, false);
}

static LtCell within_reach(LtCell at) {
    enum { FARTHEST = FARTHEST_CELL - 2 * TMX_MAX_SIDE };
    return (LtCell){CLAMP(at.column, -FARTHEST, FARTHEST), CLAMP(at.row, -FARTHEST, FARTHEST)};
}

void stroke_begin(Stroke *stroke, const OpenMap *map, uint32_t layer, const Brush *brush,
                  PaintTool tool, LtCell at) {
    at = within_reach(at);
    *stroke = (Stroke){map, map->layers.items[layer].grid, brush, tool, at, at, {0}};
    vec_push(stroke->trail, at);
}

bool stroke_go_to(Stroke *stroke, LtCell at) {
    LtCell from = stroke->last;
    at = within_reach(at);
    int across = at.column - from.column, down = at.row - from.row,
        steps = MAX(abs(across), abs(down));
    for (int i = 1; i <= steps && stroke->trail.count < STROKE_MAX_CELLS; i++) {
        vec_push(stroke->trail, (LtCell){from.column + (int)lround((double)across * i / steps),
                                         from.row + (int)lround((double)down * i / steps)});
    }
    stroke->last = at;
    return steps > 0;
}

CellRange stroke_range(const Stroke *stroke) {
    LtCell a = stroke->start, b = stroke->last;
    return (CellRange){{MIN(a.column, b.column), MIN(a.row, b.row)},
                       {MAX(a.column, b.column) + 1, MAX(a.row, b.row) + 1}};
}

typedef struct {
    CellChanges changes;
    GHashTable *places; // From each cell_key to its place in those, plus one.
} Painted;

static bool put(Painted *painted, LtCell at, uint32_t cell) {
    uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(painted->places, cell_key(at)));
    if (place) {
        painted->changes.items[place - 1].cell = cell;
    } else if (painted->changes.count < STROKE_MAX_CELLS) {
        vec_push(painted->changes, (CellChange){at, cell});
        g_hash_table_insert(painted->places, cell_key(at),
                            GUINT_TO_POINTER(painted->changes.count));
    }
    return !place;
}

static bool range_holds(CellRange range, LtCell at) {
    return at.column >= range.first[0] && at.column < range.end[0] && at.row >= range.first[1] &&
           at.row < range.end[1];
}

static void flood(Painted *painted, const Stroke *stroke) {
    CellRange bounds = open_map_bounds(stroke->map);
    uint32_t old = tile_grid_cell(stroke->grid, stroke->last);
    if (range_holds(bounds, stroke->last)) {
        put(painted, stroke->last, 0);
    }
    for (uint32_t i = 0; i < painted->changes.count * 4; i++) {
        LtCell at = painted->changes.items[i / 4].at;
        at.column += (i % 4 == 0) - (i % 4 == 1);
        at.row += (i % 4 == 2) - (i % 4 == 3);
        if (range_holds(bounds, at) && tile_grid_cell(stroke->grid, at) == old) {
            put(painted, at, 0);
        }
    }
}

// An area is filled with the stamp, over and over from one cell.
static void repeat_stamp(CellChanges *changes, const Stroke *stroke, LtCell from) {
    const Stamp *stamp = &stroke->brush->stamp;
    bool is_blank = !vec_find(stamp->cells, cell, *cell);
    VEC_EACH (*changes, change) {
        int column = is_blank
                         ? 0
                         : ((change->at.column - from.column) % stamp->columns + stamp->columns) %
                               stamp->columns;
        int row =
            is_blank ? 0 : ((change->at.row - from.row) % stamp->rows + stamp->rows) % stamp->rows;
        uint32_t cell = is_blank ? 0 : stamp->cells.items[row * stamp->columns + column];
        change->cell = cell || is_blank ? cell : tile_grid_cell(stroke->grid, change->at);
    }
}

static void put_stamp(Painted *painted, const Stamp *stamp, LtCell middle) {
    for (int i = 0; i < stamp->columns * stamp->rows; i++) {
        if (stamp->cells.items[i] || stamp->cells.count == 1) {
            put(painted,
                (LtCell){middle.column - stamp->columns / 2 + i % stamp->columns,
                         middle.row - stamp->rows / 2 + i / stamp->columns},
                stamp->cells.items[i]);
        }
    }
}

CellChanges stroke_changes(const Stroke *stroke) {
    const Brush *brush = stroke->brush;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Painted painted = {{0}, places};
    CellRange range = stroke_range(stroke);
    if (stroke->tool == PAINT_FILL) {
        flood(&painted, stroke);
    }
    for (int row = range.first[1]; stroke->tool == PAINT_RECTANGLE && row < range.end[1] &&
                                   painted.changes.count < STROKE_MAX_CELLS;
         row++) {
        for (int column = range.first[0]; column < range.end[0]; column++) {
            put(&painted, (LtCell){column, row}, 0);
        }
    }
    VEC_EACH (stroke->trail, at) {
        if (stroke->tool == PAINT_BRUSH && !brush->terrain) {
            put_stamp(&painted, &brush->stamp, *at);
        } else if (stroke->tool == PAINT_BRUSH || stroke->tool == PAINT_ERASE) {
            put(&painted, *at, 0);
        }
    }
    if (brush->terrain) {
        terrain_paint(&stroke->map->terrain_sets.items[brush->terrain_set],
                      stroke->tool == PAINT_ERASE ? 0 : brush->terrain, stroke->grid,
                      &painted.changes);
    } else if (stroke->tool == PAINT_RECTANGLE || stroke->tool == PAINT_FILL) {
        repeat_stamp(&painted.changes, stroke,
                     stroke->tool == PAINT_FILL ? stroke->last
                                                : (LtCell){range.first[0], range.first[1]});
    }
    return painted.changes;
}

void stroke_free(Stroke *stroke) {
    vec_free(stroke->trail);
}
