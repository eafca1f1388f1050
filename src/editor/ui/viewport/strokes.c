#include "editor/ui/viewport/strokes.h"

#include "runtime/base/log.h"

#include <stdlib.h>

enum { ACROSS = 64, THICKNESSES = 32, CIRCLE_SIDES = 24 };

// Row N tells how much of a pixel a line covers that is N halves of a pixel thick, across that and
// half a pixel more on each side.
static const Image *coverage(void) {
    static Image *image;
    if (!image) {
        LtColor *pixels = or_die(calloc((size_t)ACROSS * THICKNESSES, sizeof *pixels));
        for (int row = 0; row < THICKNESSES; row++) {
            for (int column = 0; column < ACROSS; column++) {
                float width = (float)row / 2 + 1, at = ((float)column + 0.5f) / ACROSS * width;
                pixels[row * ACROSS + column] =
                    lt_color_fade(LT_WHITE, fminf(1, fminf(at, width - at)));
            }
        }
        image = image_create(ACROSS, THICKNESSES, (uint8_t *)pixels);
    }
    return image;
}

void stroke_line(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    float row = lt_clamp(roundf(2 * thickness), 2, THICKNESSES - 1);
    LtVec2 way = lt_vec2_scale(lt_vec2_normalize(lt_vec2_sub(to, from)), (row / 2 + 1) / 2);
    Point corners[] = {{from.x + way.y, from.y - way.x},
                       {from.x - way.y, from.y + way.x},
                       {to.x - way.y, to.y + way.x},
                       {to.x + way.y, to.y - way.x}};
    canvas_add_corners(corners, coverage(), (LtRect){0, row, ACROSS, 1}, color);
}

void stroke_path(const LtVec2 *points, int count, bool is_closed, float thickness, LtColor color) {
    for (int i = 1; i < count + is_closed; i++) {
        stroke_line(points[i - 1], points[i % count], thickness, color);
    }
}

void fill_polygon(const LtVec2 *points, int count, LtColor color) {
    for (int i = 2; i < count; i++) {
        Point corners[] = {{points[0].x, points[0].y},
                           {points[i - 1].x, points[i - 1].y},
                           {points[i].x, points[i].y},
                           {points[i].x, points[i].y}};
        canvas_add_corners(corners, NULL, (LtRect){0, 0, 1, 1}, color);
    }
}

static void find_circle(LtVec2 center, float radius, LtVec2 points[CIRCLE_SIDES]) {
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        points[i] = lt_vec2_add(
            center, lt_vec2_rotate(lt_vec2(radius, 0), 360.0f * (float)i / CIRCLE_SIDES));
    }
}

void stroke_circle(LtVec2 center, float radius, float thickness, LtColor color) {
    LtVec2 points[CIRCLE_SIDES];
    find_circle(center, radius, points);
    stroke_path(points, CIRCLE_SIDES, true, thickness, color);
}

void fill_disc(LtVec2 center, float radius, LtColor color) {
    LtVec2 points[CIRCLE_SIDES];
    find_circle(center, radius - 0.5f, points);
    fill_polygon(points, CIRCLE_SIDES, color);
    stroke_path(points, CIRCLE_SIDES, true, 1, color);
}
