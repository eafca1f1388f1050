#include "world/debug_draw.h"

#include "world/canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_TEXT = 1024, DEFAULT_TEXT_SIZE = 16 };

typedef struct {
    enum { SHAPE_LINE, SHAPE_RECT, SHAPE_CIRCLE, SHAPE_TEXT } kind;
    LtVec2 from, to; // A circle's centre, and a point on it.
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

void lt_debug_line(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    vec_push(shapes, (Shape){SHAPE_LINE, from, to, thickness, color, texts.count});
}

void lt_debug_rect(LtRect rect, float thickness, LtColor color) {
    LtVec2 from = {rect.x, rect.y}, to = {rect.x + rect.width, rect.y + rect.height};
    vec_push(shapes, (Shape){SHAPE_RECT, from, to, thickness, color, texts.count});
}

void lt_debug_circle(LtVec2 center, float radius, float thickness, LtColor color) {
    LtVec2 edge = {center.x + radius, center.y};
    vec_push(shapes, (Shape){SHAPE_CIRCLE, center, edge, thickness, color, texts.count});
}

void lt_debug_text(LtVec2 position, float size, LtColor color, const char *format, ...) {
    size = size > 0 ? size : DEFAULT_TEXT_SIZE;
    vec_push(shapes, (Shape){SHAPE_TEXT, position, position, size, color, texts.count});
    vec_reserve(texts, texts.count + LONGEST_TEXT);
    char *text = texts.items + texts.count;
    va_list args;
    va_start(args, format);
    vsnprintf(text, LONGEST_TEXT, format, args);
    va_end(args);
    texts.count += strlen(text) + 1;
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

static Point on_circle(LtVec2 center, double radius, int corner, int sides) {
    double angle = 2 * M_PI * (corner % sides) / sides;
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
        canvas_add_corners(corners, NULL, (LtRect){0}, color);
    }
}

void debug_shapes_draw(float scale) {
    Transform from_world = view_transform(canvas.view);
    VEC_EACH (shapes, shape) {
        LtVec2 from = point_to_vec2(transform_apply(&from_world, shape->from.x, shape->from.y));
        LtVec2 to = point_to_vec2(transform_apply(&from_world, shape->to.x, shape->to.y));
        float size = fmaxf(shape->size * scale, 1);
        LtColor color = color_or_white(shape->color);
        switch (shape->kind) {
        case SHAPE_LINE:
            lt_draw_line(from, to, size, color);
            break;
        case SHAPE_RECT:
            draw_outline(from, to, size, color);
            break;
        case SHAPE_CIRCLE:
            draw_circle(from, lt_vec2_distance(from, to), size, color);
            break;
        case SHAPE_TEXT:
            lt_draw_text((LtTextDraw){.position = from, .size = size, .color = color}, "%s",
                         texts.items + shape->text);
            break;
        }
    }
}
