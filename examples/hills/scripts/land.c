// Hills that curve through their `tops`, and end in a cliff at each side.
#include <lathe.h>

enum { MAX_TOPS = 10, STEPS = 13, BOTTOM = 700 };

typedef struct {
    LtSolidBody solid;
    LT_LIST(LtVec2, MAX_TOPS) tops; // From left to right.
} Land;

static void land_setup(Land *self) {
    LtCollider *shape = lt_node_get_script(lt_node(self), LtCollider);
    shape = shape ? shape : lt_node_add_script(lt_node(self), LtCollider);
    const LtVec2 *tops = self->tops.items;
    int last = self->tops.count - 1, count = 0;
    for (int i = 0; i < last; i++) {
        for (int step = 0; step < STEPS; step++) {
            float share = (float)step / STEPS, eased = share * share * (3 - 2 * share);
            shape->points.items[count++] = lt_vec2(lt_lerp(tops[i].x, tops[i + 1].x, share),
                                                   lt_lerp(tops[i].y, tops[i + 1].y, eased));
        }
    }
    if (count) {
        shape->points.items[count++] = tops[last];
        shape->points.items[count++] = lt_vec2(tops[last].x, BOTTOM);
        shape->points.items[count++] = lt_vec2(tops[0].x, BOTTOM);
    }
    shape->points.count = count;
}

// Draws the shape again, lower down.
static void draw_stratum(const LtCollider *shape, float depth, LtColor color) {
    LtVec2 points[LT_MAX_COLLIDER_POINTS];
    for (int i = 0; i < shape->points.count; i++) {
        LtVec2 point = shape->points.items[i];
        points[i] = lt_vec2(point.x, point.y + depth + depth * 0.12f * sinf(point.x / 40 + depth));
    }
    lt_draw_polygon(points, shape->points.count, color);
}

static void land_draw(const Land *self) {
    const LtCollider *shape = lt_node_get_script(lt_node(self), LtCollider);
    if (shape && shape->points.count) {
        draw_stratum(shape, 0, LT_RGB(0x5fae4b));
        draw_stratum(shape, 14, LT_RGB(0xb9814f));
        draw_stratum(shape, 48, LT_RGB(0x9c6843));
        draw_stratum(shape, 96, LT_RGB(0x7d523b));
        lt_draw_polyline(shape->points.items, shape->points.count - 2, 4, LT_RGB(0x8fd460));
    }
}

LT_NODE_TYPE(Land, LtSolidBody,
    .layer = 4,
    .exports = {LT_LIST_FIELD(Land, tops)},
    .setup = land_setup,
    .draw = land_draw);
