// Sums on LtVec2 that geometry needs, beside those of the public API.
#pragma once

#include "runtime/base/transform.h"

typedef struct {
    float cosine, sine;
} Rotation;

// fminf and fmaxf are calls on plain x86-64.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float vec2_cross(LtVec2 a, LtVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline LtVec2 vec2_along(LtVec2 from, LtVec2 way, float times) {
    return (LtVec2){from.x + way.x * times, from.y + way.y * times};
}

static inline LtVec2 vec2_negate(LtVec2 v) {
    return (LtVec2){0 - v.x, 0 - v.y};
}

// A quarter turn clockwise: how the end of an arm moves at a radian a second.
static inline LtVec2 vec2_perpendicular(LtVec2 v) {
    return (LtVec2){0 - v.y, v.x};
}

static inline LtVec2 vec2_turn(LtVec2 v, Rotation by) {
    return (LtVec2){v.x * by.cosine - v.y * by.sine, v.x * by.sine + v.y * by.cosine};
}

static inline LtVec2 vec2_turn_back(LtVec2 v, Rotation by) {
    return vec2_turn(v, (Rotation){by.cosine, -by.sine});
}

static inline LtVec2 point_from(Point origin, Point point) {
    return (LtVec2){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

static inline Point point_moved(Point point, LtVec2 by) {
    return (Point){point.x + by.x, point.y + by.y};
}

static inline Point point_of(LtVec2 v) {
    return (Point){v.x, v.y};
}

static inline Point box_center(const Box *box) {
    return (Point){(box->min[0] + box->max[0]) / 2, (box->min[1] + box->max[1]) / 2};
}

// From -180 to 180.
static inline double degrees_wrapped(double degrees) {
    return fabs(degrees) <= 180 ? degrees : remainder(degrees, 360);
}

// Exact at quarter turns. It calls no library, so it gives the same bits on every target.
static inline Rotation rotation_of(double degrees) {
    degrees = degrees_wrapped(degrees);
    int quarters = fabs(degrees) <= 180 ? (int)(degrees / 90 + 2.5) - 2 : 0;
    double x = (degrees - 90 * quarters) * (PI / 180), xx = x * x;
    float sine =
        (float)(x +
                x * xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040 + xx * (1.0 / 362880)))));
    float cosine =
        (float)(1 +
                xx * (-0.5 + xx * (1.0 / 24 +
                                   xx * (-1.0 / 720 + xx * (1.0 / 40320 - xx * (1.0 / 3628800))))));
    Rotation near = quarters & 1 ? (Rotation){0 - sine, cosine} : (Rotation){cosine, sine};
    return quarters & 2 ? (Rotation){0 - near.cosine, 0 - near.sine} : near;
}
