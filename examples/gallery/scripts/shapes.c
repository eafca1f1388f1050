// One of the shapes that a `draw` hook can make, in the node's colour.
#include <lathe.h>

typedef enum { CIRCLE, ARC, ROUNDED_RECT, POLYGON, POLYLINE, TRIANGLES } Form;

typedef struct {
    LtNode node;
    Form form;
    float radius;
} Shape;

static void draw_star(float radius) {
    LtVec2 points[10];
    for (int i = 0; i < 10; i++) {
        points[i] = lt_vec2_rotate(lt_vec2(0, i % 2 ? -radius * 0.45f : -radius), 36.0f * (float)i);
    }
    lt_draw_polygon(points, 10, LT_WHITE);
}

static void draw_wave(float radius, float time) {
    LtVec2 points[40];
    for (int i = 0; i < 40; i++) {
        float share = (float)i / 39;
        points[i] = lt_vec2((2 * share - 1) * radius, sinf(share * 9 + time * 2) * radius / 2);
    }
    lt_draw_polyline(points, 40, 8, LT_WHITE);
}

// A picture that bends.
static void draw_banner(float radius, float time) {
    enum { STRIPS = 24 };
    static const LtVec2 corners[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    LtVertex vertices[6 * STRIPS];
    for (int i = 0; i < 6 * STRIPS; i++) {
        int strip = i / 6;
        LtVec2 uv = {((float)strip + corners[i % 6].x) / STRIPS, corners[i % 6].y};
        float wave = uv.x * 7 - time * 3;
        uint8_t light = (uint8_t)(225 + 30 * cosf(wave));
        vertices[i] = (LtVertex){
            {(2 * uv.x - 1) * radius, (uv.y - 0.5f) * radius * 1.3f + sinf(wave) * uv.x * 8},
            uv,
            {light, light, light, 255}};
    }
    lt_draw_triangles("assets/flag.svg", vertices, 6 * STRIPS);
}

static void shape_draw(const Shape *self) {
    float radius = self->radius, time = (float)lt_time();
    switch (self->form) {
    case CIRCLE:
        lt_draw_circle(lt_vec2(0, 0), radius, LT_WHITE);
        break;
    case ARC:
        lt_draw_arc(lt_vec2(0, 0), radius - 6, 0, 360, 12, lt_color_fade(LT_WHITE, 0.2f));
        lt_draw_arc(lt_vec2(0, 0), radius - 6, -90, 90 + 120 * sinf(time), 12, LT_WHITE);
        break;
    case ROUNDED_RECT:
        lt_draw_rounded_rect((LtRect){-radius, -radius * 0.7f, 2 * radius, radius * 1.4f}, 14,
                             LT_WHITE);
        break;
    case POLYGON:
        draw_star(radius);
        break;
    case POLYLINE:
        draw_wave(radius, time);
        break;
    case TRIANGLES:
        draw_banner(radius, time);
        break;
    }
}

LT_NODE_TYPE(Shape, LtNode, .defaults = {.radius = 48},
             .exports = {LT_FIELD(Shape, form,
                                  .choices = {"circle", "arc", "rounded_rect", "polygon",
                                              "polyline", "triangles"}),
                         LT_FIELD(Shape, radius, .min = 0)},
             .draw = shape_draw);
