// 3D vectors in doubles, in which a small capsule can be measured against a very large triangle.
#pragma once

#include "runtime/base/matrix.h"

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_of(LtVec3 v) {
    return (Vector){v.x, v.y, v.z};
}

static inline LtVec3 vector_rounded(Vector v) {
    return (LtVec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vector vector_add(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_sub(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_scale(Vector v, double factor) {
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vector vector_along(Vector from, Vector way, double share) {
    return vector_add(from, vector_scale(way, share));
}

static inline double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(Vector v) {
    return sqrt(vector_dot(v, v));
}

static inline Vector vector_unit(Vector v) {
    double length = vector_length(v);
    return length > 0 ? vector_scale(v, 1 / length) : v;
}

static inline Vector vector_level(Vector v) {
    return (Vector){v.x, 0, v.z};
}

// Without the part that goes into a plane with this normal.
static inline Vector vector_clipped(Vector v, Vector normal) {
    double out = vector_dot(v, normal);
    return out < 0 ? vector_along(v, normal, -out) : v;
}

static inline bool vector_is_finite(Vector v) {
    return isfinite(v.x + v.y + v.z);
}

static inline Vector vector_placed(const Matrix *m, LtVec3 point) {
    Vector p = vector_of(point);
    return (Vector){m->at[0][0] * p.x + m->at[1][0] * p.y + m->at[2][0] * p.z + m->at[3][0],
                    m->at[0][1] * p.x + m->at[1][1] * p.y + m->at[2][1] * p.z + m->at[3][1],
                    m->at[0][2] * p.x + m->at[1][2] * p.y + m->at[2][2] * p.z + m->at[3][2]};
}
