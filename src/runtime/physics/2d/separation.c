#include "runtime/physics/2d/separation.h"

static const float precision = 2e-4f;

static LtVec2 nearest_on_side(const Convex *convex, int side, LtVec2 point) {
    LtVec2 start = convex_corner(convex, side);
    LtVec2 way = lt_vec2_sub(convex_corner(convex, convex_next(convex, side)), start);
    float along = lt_vec2_dot(lt_vec2_sub(point, start), way), squared = lt_vec2_dot(way, way);
    return along <= 0         ? start
           : along >= squared ? convex_corner(convex, convex_next(convex, side))
                              : vec2_along(start, way, along / squared);
}

// From the nearest place on a side of one core to a corner of the other.
typedef struct {
    float squared;
    LtVec2 from, apart;
} Gap;

static Gap least_gap(const Convex *sides, const Convex *corners, LtVec2 offset) {
    Gap least = {.squared = INFINITY};
    for (int i = 0; i < corners->count; i++) {
        LtVec2 corner = lt_vec2_add(convex_corner(corners, i), offset);
        for (int side = 0; side < (sides->count == 2 ? 1 : sides->count); side++) {
            LtVec2 from = nearest_on_side(sides, side, corner), apart = lt_vec2_sub(corner, from);
            float squared = lt_vec2_dot(apart, apart);
            least = squared < least.squared ? (Gap){squared, from, apart} : least;
        }
    }
    return least;
}

static LtVec2 farthest_corner(const Convex *convex, LtVec2 way) {
    LtVec2 best = convex_corner(convex, 0);
    for (int i = 1; i < convex->count; i++) {
        LtVec2 each = convex_corner(convex, i);
        best = lt_vec2_dot(each, way) > lt_vec2_dot(best, way) ? each : best;
    }
    return best;
}

// Where the cores overlap, the best side of either is the shortest way out. Where they do not, two
// corners may be farther apart than any side says.
static Separation separate_cores(const Convex *a, const Convex *b, LtVec2 offset) {
    const BestSide none = {-INFINITY, 0};
    BestSide of_a = a->count > 1 ? convex_best_side(a, b, offset) : none;
    BestSide of_b = b->count > 1 ? convex_best_side(b, a, vec2_negate(offset)) : none;
    bool is_a = of_a.distance >= of_b.distance;
    Separation found = {is_a ? of_a.distance : of_b.distance,
                        is_a ? convex_normal(a, of_a.side)
                             : vec2_negate(convex_normal(b, of_b.side)),
                        convex_corner(a, 0)};
    if (found.distance < -precision && a->count + b->count > 2) {
        LtVec2 deepest = lt_vec2_add(farthest_corner(b, vec2_negate(found.normal)), offset);
        found.point =
            is_a ? nearest_on_side(a, of_a.side, deepest) : farthest_corner(a, found.normal);
        return found;
    }
    Gap gap = least_gap(a, b, offset), back = least_gap(b, a, vec2_negate(offset));
    if (back.squared < gap.squared) {
        gap = (Gap){back.squared, lt_vec2_add(lt_vec2_add(back.from, offset), back.apart),
                    vec2_negate(back.apart)};
    }
    float distance = sqrtf(gap.squared);
    found.point = gap.from;
    if (distance > max_float(found.distance, 0) + precision) {
        found.normal = lt_vec2_scale(gap.apart, 1 / distance);
        found.distance = distance;
    } else if (a->count + b->count == 2) {
        found.distance = distance;
    }
    return found;
}

Separation convex_separation(const Convex *a, const Convex *b, LtVec2 offset) {
    Separation found = separate_cores(a, b, offset);
    found.distance -= a->radius + b->radius;
    found.point = vec2_along(found.point, found.normal, a->radius);
    return found;
}

// Newton's method. The distance is convex in time, so it closes in from before the answer.
float convex_cast(const Convex *a, const Convex *b, LtVec2 offset, LtVec2 motion, float distance,
                  Separation *there) {
    enum { MOST_ROUNDS = 24 };
    double share = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        *there = convex_separation(
            a, b,
            (LtVec2){(float)(offset.x + motion.x * share), (float)(offset.y + motion.y * share)});
        float left = there->distance - distance, closing = -lt_vec2_dot(there->normal, motion);
        if (left <= precision) {
            break;
        }
        if (!(closing > 0) || (share += left / closing) > 1) {
            return INFINITY;
        }
    }
    return (float)share;
}

// Keeps the part of the span that is behind a line.
static void clip_span(RaySpan *span, LtVec2 normal, double outside, Point motion) {
    double rate = normal.x * motion.x + normal.y * motion.y;
    if (rate < 0 && outside / -rate > span->enters) {
        span->enters = outside / -rate;
        span->normal = normal;
    } else if (rate > 0 && outside / -rate < span->leaves) {
        span->leaves = outside / -rate;
    } else if (rate == 0 && outside > 0) {
        span->leaves = -INFINITY;
    }
}

static double outside_of(LtVec2 corner, LtVec2 normal, Point point) {
    return normal.x * (point.x - corner.x) + normal.y * (point.y - corner.y);
}

static void widen_span(RaySpan *span, RaySpan more) {
    if (more.enters <= more.leaves) {
        span->normal = more.enters < span->enters ? more.normal : span->normal;
        span->enters = fmin(span->enters, more.enters);
        span->leaves = fmax(span->leaves, more.leaves);
    }
}

static RaySpan through_circle(LtVec2 center, double radius, Point from, Point motion) {
    Point start = {from.x - center.x, from.y - center.y};
    double squared = motion.x * motion.x + motion.y * motion.y;
    double nearest = -(start.x * motion.x + start.y * motion.y) / squared;
    Point closest = {start.x + motion.x * nearest, start.y + motion.y * nearest};
    double left = radius * radius - closest.x * closest.x - closest.y * closest.y;
    if (!(left > 0)) {
        return (RaySpan){INFINITY, -INFINITY, {0, 0}};
    }
    double half = sqrt(left / squared);
    return (RaySpan){nearest - half,
                     nearest + half,
                     {(float)((closest.x - motion.x * half) / radius),
                      (float)((closest.y - motion.y * half) / radius)}};
}

// The side, made as thick as the radius. It is a hair longer, so that no ray slips between two.
static RaySpan through_side(const Convex *convex, int side, Point from, Point motion) {
    LtVec2 start = convex_corner(convex, side),
           end = convex_corner(convex, convex_next(convex, side));
    LtVec2 out = convex_normal(convex, side), along = vec2_perpendicular(out);
    RaySpan span = {-INFINITY, INFINITY, {0, 0}};
    clip_span(&span, out, outside_of(start, out, from) - convex->radius, motion);
    clip_span(&span, vec2_negate(out), -outside_of(start, out, from) - convex->radius, motion);
    clip_span(&span, along, outside_of(end, along, from) - precision, motion);
    clip_span(&span, vec2_negate(along), -outside_of(start, along, from) - precision, motion);
    return span;
}

RaySpan convex_ray(const Convex *convex, Point from, Point motion) {
    if (convex->count > 2 && convex->radius == 0) {
        RaySpan span = {-INFINITY, INFINITY, {0, 0}};
        for (int i = 0; i < convex->count; i++) {
            LtVec2 normal = convex_normal(convex, i);
            clip_span(&span, normal,
                      outside_of(convex_corner(convex, i), normal, from) - precision / 4, motion);
        }
        return span;
    }
    RaySpan span = {INFINITY, -INFINITY, {0, 0}};
    for (int i = 0; i < convex->count; i++) {
        widen_span(&span, through_circle(convex_corner(convex, i), convex->radius, from, motion));
        if (convex->count > 1) {
            widen_span(&span, through_side(convex, i, from, motion));
        }
    }
    return span;
}
