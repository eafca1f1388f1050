// Painting tiles in the viewport: its keys, the cells around the pointer, and the brush.
#include "editor/ui/viewport/viewport.h"

#include "runtime/draw/painter.h"

#include <math.h>
#include <string.h>

bool viewport_paints(const Viewport *self) {
    return editor_tool(self->editor) == TOOL_PAINT && !self->is_3d && viewport_is_current(self) &&
           tile_painter_can_paint(editor_painter(self->editor));
}

bool viewport_paint_key(const Viewport *self, guint key) {
    static const char keys[] = "brfeixyz"; // The tools in their order, and then the flips.
    TilePainter *tiles = editor_painter(self->editor);
    const char *found = key && key < 128 ? strchr(keys, (int)key) : NULL;
    if (!found || (key != GDK_KEY_b && editor_tool(self->editor) != TOOL_PAINT)) {
        return false;
    }
    if (found - keys <= PAINT_PICK) {
        tiles->tool = (PaintTool)(found - keys);
    } else {
        key == GDK_KEY_z ? stamp_turn(&tiles->brush.stamp)
                         : stamp_flip(&tiles->brush.stamp, key == GDK_KEY_y);
    }
    editor_set_tool(self->editor, TOOL_PAINT, NULL);
    g_signal_emit_by_name(self->editor, "brush-changed");
    return true;
}

typedef struct {
    const Viewport *viewport;
    const TileMapData *map;
    Transform to_pixels; // From the layer.
} Sight;

static Transform from_cell(const Sight *sight, LtCell at) {
    return transform_join(
        &sight->to_pixels,
        &(Transform){1, 0, 0, 1, layout_corner(&sight->map->layout, at.column, at.row)});
}

static void outline_cell(const Sight *sight, LtCell at, float thickness, LtColor color) {
    Convex shape = layout_cell_shape(&sight->map->layout);
    Transform transform = from_cell(sight, at);
    for (int i = 0; i < shape.count; i++) {
        lt_draw_line(transform_vec2(&transform, convex_corner(&shape, i)),
                     transform_vec2(&transform, convex_corner(&shape, (i + 1) % shape.count)),
                     thickness * (float)sight->viewport->scale, color);
    }
}

// Only the rim of a large one.
static void outline_range(const Sight *sight, CellRange range, float thickness, LtColor color) {
    if (sight->map->layout.orientation == LAYOUT_ORTHOGONAL) {
        Box box = layout_bounds(&sight->map->layout, range);
        LtVec2 loop[5];
        for (int i = 0; i < 5; i++) {
            loop[i] = point_to_vec2(transform_apply(&sight->to_pixels,
                                                    i == 1 || i == 2 ? box.max[0] : box.min[0],
                                                    i == 2 || i == 3 ? box.max[1] : box.min[1]));
        }
        lt_draw_polyline(loop, 5, thickness * (float)sight->viewport->scale, color);
        return;
    }
    enum { MOST_SIDE = 256 };
    for (int row = range.first[1]; row < MIN(range.end[1], range.first[1] + MOST_SIDE); row++) {
        bool is_rim = row == range.first[1] || row + 1 == range.end[1];
        for (int column = range.first[0]; column < MIN(range.end[0], range.first[0] + MOST_SIDE);
             column += is_rim ? 1 : MAX(range.end[0] - range.first[0] - 1, 1)) {
            outline_cell(sight, (LtCell){column, row}, thickness, color);
        }
    }
}

static void draw_tile(const Sight *sight, LtCell at, uint32_t cell) {
    const Tile *tile = tile_map_tile(sight->map, cell);
    const Image *image = tile ? tile_sheet_image(tile->sheet) : NULL;
    if (image) {
        Transform corner = from_cell(sight, at), own = tile_in_cell(sight->map, tile, cell),
                  whole = transform_join(&corner, &own);
        painter_add(&whole, tile_box(tile), image, tile->source, (LtColor){255, 255, 255, 190});
    }
}

void viewport_draw_brush(const Viewport *self) {
    enum { NEAR = 6 };
    const TilePainter *tiles = editor_painter(self->editor);
    Transform from_world = view_transform(self->view), to_world = tile_painter_transform(tiles);
    Sight sight = {self, tiles->map->tmx->data, transform_join(&from_world, &to_world)};
    if (!map_text_is_infinite(tiles->map->tree)) {
        outline_range(&sight, open_map_bounds(tiles->map), 1, lt_color_fade(LT_WHITE, 0.6f));
    }
    if (!self->has_pointer) {
        return;
    }
    LtCell at = tile_painter_cell_at(tiles, self->pointer);
    for (int row = -NEAR; row <= NEAR; row++) {
        for (int column = -NEAR; column <= NEAR; column++) {
            float nearness = 1 - hypotf((float)column, (float)row) / NEAR;
            outline_cell(&sight, (LtCell){at.column + column, at.row + row}, 1,
                         lt_color_fade(LT_WHITE, 0.16f * fmaxf(nearness, 0)));
        }
    }
    const Stamp *stamp = &tiles->brush.stamp;
    PaintTool tool = tiles->is_painting ? tiles->stroke.tool : tiles->tool;
    bool shows_stamp = tool < PAINT_ERASE && !tiles->brush.terrain && !tiles->is_painting,
         is_whole = tool == PAINT_BRUSH && !tiles->brush.terrain;
    LtCell size = is_whole ? (LtCell){stamp->columns, stamp->rows} : (LtCell){1, 1},
           first = {at.column - size.column / 2, at.row - size.row / 2};
    for (int i = 0; shows_stamp && i < size.column * size.row; i++) {
        draw_tile(&sight, (LtCell){first.column + i % size.column, first.row + i / size.column},
                  stamp->cells.items[i]);
    }
    bool spans = tiles->is_painting && (tool == PAINT_RECTANGLE || tool == PAINT_PICK);
    outline_range(&sight,
                  spans ? stroke_range(&tiles->stroke)
                        : (CellRange){{first.column, first.row},
                                      {first.column + size.column, first.row + size.row}},
                  2, tool == PAINT_ERASE ? viewport_axis_colors[0] : viewport_accent);
}
