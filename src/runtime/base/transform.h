// 2D affine transforms and boxes, in doubles so that shared edges stay shared far from the origin.
#pragma once

#include <lathe.h>

#define PI 3.14159265358979323846

typedef struct {
    double x, y;
} Point;

// Takes (x, y) to (xx * x + yx * y, xy * x + yy * y) + origin.
typedef struct {
    double xx, xy, yx, yy;
    Point origin;
} Transform;

// Index 0 is x and 1 is y.
typedef struct {
    double min[2], max[2];
} Box;

#define TRANSFORM_IDENTITY ((Transform){.xx = 1, .yy = 1})

static inline Point transform_apply(const Transform *t, double x, double y) {
    return (Point){t->xx * x + t->yx * y + t->origin.x, t->xy * x + t->yy * y + t->origin.y};
}

static inline Transform transform_make(Point origin, double degrees, double scale_x,
                                       double scale_y) {
    double cosine = 1, sine = 0;
    if (degrees != 0) {
        cosine = cos(degrees * PI / 180);
        sine = sin(degrees * PI / 180);
        if (fmod(degrees, 90) == 0) {
            cosine = round(cosine);
            sine = round(sine);
        }
    }
    return (Transform){cosine * scale_x, sine * scale_x, -sine * scale_y, cosine * scale_y, origin};
}

// Applies `inner`, then `outer`.
static inline Transform transform_join(const Transform *outer, const Transform *inner) {
    return (Transform){outer->xx * inner->xx + outer->yx * inner->xy,
                       outer->xy * inner->xx + outer->yy * inner->xy,
                       outer->xx * inner->yx + outer->yx * inner->yy,
                       outer->xy * inner->yx + outer->yy * inner->yy,
                       transform_apply(outer, inner->origin.x, inner->origin.y)};
}

// The point that `t` takes to `point`; zero if `t` flattens the plane.
static inline Point transform_undo(const Transform *t, Point point) {
    double area = t->xx * t->yy - t->yx * t->xy;
    double x = point.x - t->origin.x, y = point.y - t->origin.y;
    return area == 0 ? (Point){0, 0}
                     : (Point){(t->yy * x - t->yx * y) / area, (t->xx * y - t->xy * x) / area};
}

// All zero if `t` flattens the plane.
static inline Transform transform_inverse(const Transform *t) {
    double area = t->xx * t->yy - t->yx * t->xy;
    return area == 0 ? (Transform){0}
                     : (Transform){t->yy / area, -t->xy / area, -t->yx / area, t->xx / area,
                                   transform_undo(t, (Point){0, 0})};
}

static inline LtVec2 transform_vec2(const Transform *t, LtVec2 point) {
    Point moved = transform_apply(t, point.x, point.y);
    return (LtVec2){(float)moved.x, (float)moved.y};
}

static inline LtVec2 point_to_vec2(Point point) {
    return (LtVec2){(float)point.x, (float)point.y};
}

static inline Box box_at(Point point) {
    return (Box){{point.x, point.y}, {point.x, point.y}};
}

static inline Box box_union(Box a, Box b) {
    for (int axis = 0; axis < 2; axis++) {
        a.min[axis] = b.min[axis] < a.min[axis] ? b.min[axis] : a.min[axis];
        a.max[axis] = b.max[axis] > a.max[axis] ? b.max[axis] : a.max[axis];
    }
    return a;
}

static inline Box box_of_rect(LtRect rect) {
    return (Box){{rect.x, rect.y}, {(double)rect.x + rect.width, (double)rect.y + rect.height}};
}

// With no area if they do not meet.
static inline Box box_intersection(Box a, Box b) {
    for (int axis = 0; axis < 2; axis++) {
        a.min[axis] = fmax(a.min[axis], b.min[axis]);
        a.max[axis] = fmax(fmin(a.max[axis], b.max[axis]), a.min[axis]);
    }
    return a;
}

// The smallest box around `box` once `t` has been applied to it.
static inline Box box_transformed(const Transform *t, Box box) {
    Box result = box_at(transform_apply(t, box.min[0], box.min[1]));
    result = box_union(result, box_at(transform_apply(t, box.max[0], box.min[1])));
    result = box_union(result, box_at(transform_apply(t, box.min[0], box.max[1])));
    return box_union(result, box_at(transform_apply(t, box.max[0], box.max[1])));
}

// The same once `t` has been undone.
static inline Box box_untransformed(const Transform *t, Box box) {
    Box result = box_at(transform_undo(t, (Point){box.min[0], box.min[1]}));
    result = box_union(result, box_at(transform_undo(t, (Point){box.max[0], box.min[1]})));
    result = box_union(result, box_at(transform_undo(t, (Point){box.min[0], box.max[1]})));
    return box_union(result, box_at(transform_undo(t, (Point){box.max[0], box.max[1]})));
}

static inline Box box_moved(Box box, const double by[2]) {
    return (Box){{box.min[0] + by[0], box.min[1] + by[1]},
                 {box.max[0] + by[0], box.max[1] + by[1]}};
}

static inline Box box_grown(Box box, double by) {
    return (Box){{box.min[0] - by, box.min[1] - by}, {box.max[0] + by, box.max[1] + by}};
}

// How far two boxes reach into each other along one axis; negative where there is a gap.
static inline double box_depth(const Box *a, const Box *b, int axis) {
    double one = a->max[axis] - b->min[axis], other = b->max[axis] - a->min[axis];
    return one < other ? one : other;
}

// Whether they reach into each other by more than `margin`, which may be negative.
static inline bool box_overlaps(const Box *a, const Box *b, double margin) {
    bool across = box_depth(a, b, 0) > margin, down = box_depth(a, b, 1) > margin;
    return across & down; // With no branch to guess.
}

static inline bool box_equals(const Box *a, const Box *b) {
    return a->min[0] == b->min[0] && a->min[1] == b->min[1] && a->max[0] == b->max[0] &&
           a->max[1] == b->max[1];
}

// Whether it has a finite area that is not zero.
static inline bool box_is_sound(const Box *box) {
    double area = (box->max[0] - box->min[0]) * (box->max[1] - box->min[1]);
    return area > 0 && isfinite(area);
}
