#include "runtime/draw/debug_draw.h"

#include "runtime/draw/painter.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_TEXT = 1024, DEFAULT_TEXT_SIZE = 16, LABEL_SIZE = 13, RING_SIDES = 32 };

typedef struct {
    enum { SHAPE_LINE, SHAPE_RECT, SHAPE_CIRCLE, SHAPE_TEXT, SHAPE_LINE_3D, SHAPE_LABEL } kind;
    LtVec3 from, to; // A circle's centre, and a point on it.
    float size;      // Thickness, or a text's size.
    LtColor color;
    uint32_t text; // Where its text starts, or would, in `texts`.
} Shape;

static VEC(Shape) shapes;
static VEC(char) texts;

uint32_t debug_shape_count(void) {
    return shapes.count;
}

void debug_shapes_truncate(uint32_t count) {
    if (count < shapes.count) {
        texts.count = shapes.items[count].text;
        shapes.count = count;
    }
}

static void add_flat(int kind, LtVec2 from, LtVec2 to, float size, LtColor color) {
    vec_push(shapes, (Shape){kind, {from.x, from.y, 0}, {to.x, to.y, 0}, size, color, texts.count});
}

static void add_text(const char *format, va_list args) {
    vec_reserve(texts, texts.count + LONGEST_TEXT);
    char *text = texts.items + texts.count;
    vsnprintf(text, LONGEST_TEXT, format, args);
    texts.count += strlen(text) + 1;
}

void lt_debug_line(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    add_flat(SHAPE_LINE, from, to, thickness, color);
}

void lt_debug_rect(LtRect rect, float thickness, LtColor color) {
    LtVec2 from = {rect.x, rect.y}, to = {rect.x + rect.width, rect.y + rect.height};
    add_flat(SHAPE_RECT, from, to, thickness, color);
}

void lt_debug_circle(LtVec2 center, float radius, float thickness, LtColor color) {
    add_flat(SHAPE_CIRCLE, center, lt_vec2(center.x + radius, center.y), thickness, color);
}

void lt_debug_text(LtVec2 position, float size, LtColor color, const char *format, ...) {
    add_flat(SHAPE_TEXT, position, position, size > 0 ? size : DEFAULT_TEXT_SIZE, color);
    WITH_ARGS(format, add_text(format, args));
}

void lt_debug_line_3d(LtVec3 from, LtVec3 to, LtColor color) {
    vec_push(shapes, (Shape){SHAPE_LINE_3D, from, to, 1.5f, color, texts.count});
}

void lt_debug_box(LtVec3 center, LtVec3 size, LtColor color) {
    Box3 box = box3_around(center, size);
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                lt_debug_line_3d(box3_corner(box, corner), box3_corner(box, corner | axis), color);
            }
        }
    }
}

static LtVec3 on_ring(LtVec3 center, float radius, int axis, int corner) {
    LtVec2 at = lt_vec2_rotate(lt_vec2(radius, 0), 360.0f * corner / RING_SIDES);
    const LtVec3 rings[] = {{0, at.x, at.y}, {at.x, 0, at.y}, {at.x, at.y, 0}};
    return lt_vec3_add(center, rings[axis]);
}

void lt_debug_sphere(LtVec3 center, float radius, LtColor color) {
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 0; corner < RING_SIDES; corner++) {
            lt_debug_line_3d(on_ring(center, radius, axis, corner),
                             on_ring(center, radius, axis, corner + 1), color);
        }
    }
}

void lt_debug_label(LtVec3 position, LtColor color, const char *format, ...) {
    vec_push(shapes, (Shape){SHAPE_LABEL, position, position, LABEL_SIZE, color, texts.count});
    WITH_ARGS(format, add_text(format, args));
}

// The outline lies inside the rectangle, so that its outer edge is the true one.
static void draw_outline(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    float x = fminf(from.x, to.x), width = fabsf(to.x - from.x);
    float y = fminf(from.y, to.y), height = fabsf(to.y - from.y);
    if (fminf(width, height) <= 2 * thickness) {
        lt_draw_rect((LtRect){x, y, fmaxf(width, 1), fmaxf(height, 1)}, color);
        return;
    }
    float side = height - 2 * thickness;
    lt_draw_rect((LtRect){x, y, width, thickness}, color);
    lt_draw_rect((LtRect){x, y + height - thickness, width, thickness}, color);
    lt_draw_rect((LtRect){x, y + thickness, thickness, side}, color);
    lt_draw_rect((LtRect){x + width - thickness, y + thickness, thickness, side}, color);
}

// With hard edges, so that its colour is exact.
static void draw_line(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    double length = lt_vec2_distance(from, to);
    if (length > 0) {
        double x = (to.x - from.x) / length, y = (to.y - from.y) / length;
        painter_add(&(Transform){x, y, -y, x, {from.x, from.y}},
                    (Box){{0, -thickness / 2}, {length, thickness / 2}}, NULL, (LtRect){0}, color);
    }
}

// In a view that turns.
static void draw_turned_outline(const Shape *shape, float thickness) {
    LtVec2 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = transform_vec2(&painter.from_world,
                                    lt_vec2(i == 1 || i == 2 ? shape->to.x : shape->from.x,
                                            i >= 2 ? shape->to.y : shape->from.y));
    }
    for (int i = 0; i < 4; i++) {
        draw_line(corners[i], corners[(i + 1) % 4], thickness, shape->color);
    }
}

static Point on_circle(LtVec2 center, double radius, int corner, int sides) {
    double angle = 2 * PI * (corner % sides) / sides;
    return (Point){center.x + radius * cos(angle), center.y + radius * sin(angle)};
}

// The sides share their edges, so that a see-through ring is even.
static void draw_circle(LtVec2 center, float radius, float thickness, LtColor color) {
    float outer = radius + thickness / 2, inner = fmaxf(radius - thickness / 2, 0);
    int sides = (int)fmaxf(12, fminf(sqrtf(outer) * 8, 256));
    for (int i = 0; i < sides; i++) {
        Point corners[4] = {
            on_circle(center, outer, i, sides), on_circle(center, outer, i + 1, sides),
            on_circle(center, inner, i + 1, sides), on_circle(center, inner, i, sides)};
        painter_add_corners(corners, NULL, (LtRect){0}, color, SAMPLING_NEAREST);
    }
}

// Centred just above its place.
static void draw_label(const View3D *view, const Shape *shape, float size, LtColor color) {
    LtTextDraw style = {
        .size = size, .align = LT_ALIGN_CENTER, .color = color, .outline = LT_BLACK};
    const char *text = texts.items + shape->text;
    if (view3d_project(view, painter.size, shape->from, &style.position)) {
        style.position.y -= lt_text_size_with(style, text).y + 2;
        lt_draw_text_with(style, "%s", text);
    }
}

void debug_shapes_draw(float scale, const View3D *view) {
    VEC_EACH (shapes, shape) {
        LtVec2 from = transform_vec2(&painter.from_world, lt_xy(shape->from));
        LtVec2 to = transform_vec2(&painter.from_world, lt_xy(shape->to));
        float size = fmaxf(shape->size * scale, 1);
        LtColor color = shape->color;
        switch (shape->kind) {
        case SHAPE_LINE:
            draw_line(from, to, size, color);
            break;
        case SHAPE_RECT:
            painter.view.degrees ? draw_turned_outline(shape, size)
                                 : draw_outline(from, to, size, color);
            break;
        case SHAPE_CIRCLE:
            draw_circle(from, lt_vec2_distance(from, to), size, color);
            break;
        case SHAPE_LINE_3D: {
            LtVec2 ends[2];
            if (view3d_project_line(view, painter.size, shape->from, shape->to, ends)) {
                draw_line(ends[0], ends[1], size, color);
            }
            break;
        }
        case SHAPE_LABEL: // These come last, over every line.
            break;
        case SHAPE_TEXT:
            lt_draw_text(texts.items + shape->text, .position = from, .size = size, .color = color);
            break;
        }
    }
    VEC_EACH (shapes, shape) {
        if (shape->kind == SHAPE_LABEL) {
            draw_label(view, shape, fmaxf(shape->size * scale, 1), shape->color);
        }
    }
}
