#include "runtime/base/convex.h"

#include "runtime/base/polygon.h"

#include <string.h>

enum { SIDES_OF_CIRCLE = 64 };

static const float least_side = 1e-3f;

Convex convex_make(const LtVec2 *corners, int count, float radius) {
    LtVec2 kept[CONVEX_CORNERS] = {{0}};
    Convex made = {.radius = radius};
    bool is_reversed = polygon_area(corners, (uint32_t)count) < 0;
    for (int i = 0; i < count && made.count < CONVEX_CORNERS; i++) {
        LtVec2 corner = corners[is_reversed ? count - 1 - i : i];
        if (!made.count || (lt_vec2_distance(corner, kept[made.count - 1]) > least_side &&
                            lt_vec2_distance(corner, kept[0]) > least_side)) {
            kept[made.count++] = corner;
        }
    }
    made.count += !made.count;
    for (int i = 0; i < CONVEX_CORNERS; i++) {
        int own = i < made.count ? i : 0;
        LtVec2 side = lt_vec2_sub(kept[convex_next(&made, own)], kept[own]);
        float length = lt_vec2_length(side);
        made.fours[i >> 2].x[i & 3] = kept[own].x;
        made.fours[i >> 2].y[i & 3] = kept[own].y;
        made.fours[i >> 2].normal_x[i & 3] = length > 0 ? side.y / length : 0;
        made.fours[i >> 2].normal_y[i & 3] = length > 0 ? (0 - side.x) / length : -1;
    }
    return made;
}

Convex convex_rectangle(LtVec2 center, LtVec2 half_size, float radius) {
    float left = center.x - half_size.x, right = center.x + half_size.x;
    float top = center.y - half_size.y, bottom = center.y + half_size.y;
    if (!(right - left > least_side && bottom - top > least_side)) {
        return convex_make((LtVec2[]){{left, top}, {right, bottom}}, 2, radius);
    }
    return (Convex){
        4,
        radius,
        {{{left, right, right, left}, {top, top, bottom, bottom}, {0, 1, 0, -1}, {-1, 0, 1, 0}}}};
}

void convexes_add(Convexes *pieces, const LtVec2 *points, uint32_t count, float radius, bool open) {
    if (count <= 2) {
        vec_push(*pieces, convex_make(points, (int)count, radius));
    } else if (open || polygon_area(points, count) == 0) {
        for (uint32_t i = 0; i + 1 < count; i++) {
            vec_push(*pieces, convex_make(points + i, 2, radius));
        }
    } else {
        static PolygonPieces split;
        polygon_split_convex(points, count, &split);
        VEC_EACH (split, piece) {
            LtVec2 corners[CONVEX_CORNERS];
            for (uint32_t i = 0; i < piece->count; i++) {
                corners[i] = points[piece->corners[i]];
            }
            vec_push(*pieces, convex_make(corners, (int)piece->count, radius));
        }
    }
}

void convex_turn(Convex *turned, const Convex *convex, Rotation by) {
    turned->count = convex->count;
    turned->radius = convex->radius;
    for (int half = 0; 4 * half < convex->count; half++) {
        float __attribute__((vector_size(16))) from[4], to[4];
        memcpy(from, &convex->fours[half], sizeof from);
        for (int x = 0; x < 4; x += 2) {
            to[x] = from[x] * by.cosine - from[x + 1] * by.sine;
            to[x + 1] = from[x] * by.sine + from[x + 1] * by.cosine;
        }
        memcpy(&turned->fours[half], to, sizeof to);
    }
}

Convex convex_transformed(const Convex *convex, const Transform *transform) {
    const Transform *t = transform;
    LtVec2 corners[CONVEX_CORNERS] = {{0}};
    for (int i = 0; i < convex->count; i++) {
        corners[i] = transform_vec2(t, convex_corner(convex, i));
    }
    double across = t->xx * t->xx + t->xy * t->xy, down = t->yx * t->yx + t->yy * t->yy;
    return convex_make(corners, convex->count,
                       (float)(convex->radius * sqrt(across > down ? across : down)));
}

Box convex_bounds(const Convex *convex, Point origin) {
    LtVec2 low = convex_corner(convex, 0), high = low;
    for (int i = 1; i < convex->count; i++) {
        LtVec2 corner = convex_corner(convex, i);
        low = (LtVec2){min_float(low.x, corner.x), min_float(low.y, corner.y)};
        high = (LtVec2){max_float(high.x, corner.x), max_float(high.y, corner.y)};
    }
    return box_grown(
        (Box){{origin.x + low.x, origin.y + low.y}, {origin.x + high.x, origin.y + high.y}},
        convex->radius);
}

int convex_outline(const Convex *convex, LtVec2 points[CONVEX_OUTLINE]) {
    const Rotation step = rotation_of(360.0 / SIDES_OF_CIRCLE);
    int count = 0;
    for (int i = 0; i < convex->count; i++) {
        LtVec2 corner = convex_corner(convex, i), last = convex_normal(convex, i);
        LtVec2 way = convex_normal(convex, i ? i - 1 : convex->count - 1);
        for (int side = 0; convex->radius > 0 && count < CONVEX_OUTLINE - CONVEX_CORNERS; side++) {
            if (convex->count == 1 ? side == SIDES_OF_CIRCLE - 1
                                   : lt_vec2_dot(way, last) > 0.9988f) {
                break;
            }
            points[count++] = vec2_along(corner, way, convex->radius);
            way = vec2_turn(way, step);
        }
        points[count++] = vec2_along(corner, convex->count == 1 ? way : last, convex->radius);
    }
    return count;
}

Mass convex_mass(const Convex *convex) {
    const float thinnest = 0.5f; // A line weighs as if it were a pixel thick.
    Convex own = *convex;
    own.radius = own.count < 3 ? max_float(own.radius, thinnest) : own.radius;
    LtVec2 first = convex_corner(&own, 0), points[CONVEX_OUTLINE];
    if (own.count == 1) {
        float squared = own.radius * own.radius;
        return (Mass){LT_PI * squared, LT_PI * squared * squared / 2, first};
    }
    double area = 0, inertia = 0, x = 0, y = 0; // Of the triangles between `first` and each side.
    for (int i = 0, count = convex_outline(&own, points); i < count; i++) {
        LtVec2 a = lt_vec2_sub(points[i], first), b = lt_vec2_sub(points[(i + 1) % count], first);
        double share = ((double)a.x * b.y - (double)a.y * b.x) / 2;
        area += share;
        x += share * (a.x + b.x) / 3;
        y += share * (a.y + b.y) / 3;
        inertia += share / 6 * (lt_vec2_dot(a, a) + lt_vec2_dot(a, b) + lt_vec2_dot(b, b));
    }
    return area > 0 ? (Mass){(float)area,
                             (float)(inertia - (x * x + y * y) / area),
                             {first.x + (float)(x / area), first.y + (float)(y / area)}}
                    : (Mass){.center = first};
}

Mass mass_joined(Mass a, Mass b) {
    if (!(a.mass > 0 && b.mass > 0)) {
        return a.mass > 0 ? a : b;
    }
    float mass = a.mass + b.mass;
    LtVec2 apart = lt_vec2_sub(b.center, a.center);
    return (Mass){mass,
                  a.inertia + b.inertia + a.mass * (b.mass / mass) * lt_vec2_dot(apart, apart),
                  vec2_along(a.center, apart, b.mass / mass)};
}
