// 3D transforms and boxes. The sums are cglm's, which only matrix.c includes, as it is slow to
// read.
#pragma once

#include <lathe.h>

// By columns, as OpenGL takes it: `at[3]` is the translation.
typedef struct {
    float at[4][4];
} Matrix;

typedef struct {
    float x, y, z, w;
} Quaternion;

typedef struct {
    LtVec3 min, max;
} Box3;

typedef float Four __attribute__((vector_size(16))); // Each sum works on all four at once.

#define MATRIX_IDENTITY ((Matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})
#define BOX3_EMPTY ((Box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// Scales, turns as a node's `rotation` does, and moves.
Matrix matrix_make(LtVec3 position, LtVec3 degrees, LtVec3 scale);
Matrix matrix_compose(LtVec3 position, Quaternion rotation, LtVec3 scale);

// The reverse of that one, for a matrix that does not shear.
void matrix_decompose(const Matrix *matrix, LtVec3 *position, Quaternion *rotation, LtVec3 *scale);

// The `rotation` that turns as the matrix does.
LtVec3 matrix_degrees(const Matrix *matrix);

Matrix matrix_join(const Matrix *outer, const Matrix *inner); // Applies `inner`, then `outer`.
Matrix matrix_inverse(const Matrix *matrix);                  // Not finite if it flattens space.
Matrix matrix_perspective(float degrees, float aspect, float near, float far);
Matrix matrix_orthographic(Box3 seen); // Of the eye's own space, in which it looks down -z.
bool matrix_mirrors(const Matrix *matrix);
bool matrix_is_identity(const Matrix *matrix);

Quaternion quaternion_normalize(Quaternion turn); // One of no length becomes no turn.
Quaternion quaternion_blend(Quaternion from, Quaternion to, float share); // The short way round.

static inline LtVec3 matrix_column(const Matrix *matrix, int column) {
    return (LtVec3){matrix->at[column][0], matrix->at[column][1], matrix->at[column][2]};
}

static inline LtVec3 matrix_direction(const Matrix *m, LtVec3 v) {
    return (LtVec3){m->at[0][0] * v.x + m->at[1][0] * v.y + m->at[2][0] * v.z,
                    m->at[0][1] * v.x + m->at[1][1] * v.y + m->at[2][1] * v.z,
                    m->at[0][2] * v.x + m->at[1][2] * v.y + m->at[2][2] * v.z};
}

static inline LtVec3 matrix_point(const Matrix *matrix, LtVec3 point) {
    return lt_vec3_add(matrix_direction(matrix, point), matrix_column(matrix, 3));
}

static inline Box3 box3_with(Box3 box, LtVec3 p) {
    return (Box3){{p.x < box.min.x ? p.x : box.min.x, p.y < box.min.y ? p.y : box.min.y,
                   p.z < box.min.z ? p.z : box.min.z},
                  {p.x > box.max.x ? p.x : box.max.x, p.y > box.max.y ? p.y : box.max.y,
                   p.z > box.max.z ? p.z : box.max.z}};
}

static inline bool box3_is_empty(Box3 box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

static inline Box3 box3_union(Box3 a, Box3 b) {
    return box3_is_empty(b) ? a : box3_with(box3_with(a, b.min), b.max);
}

static inline Box3 box3_around(LtVec3 center, LtVec3 size) {
    LtVec3 half = lt_vec3_scale(size, 0.5f);
    return (Box3){lt_vec3_sub(center, half), lt_vec3_add(center, half)};
}

static inline LtVec3 box3_center(Box3 box) {
    return lt_vec3_lerp(box.min, box.max, 0.5f);
}

// Bits 0, 1 and 2 of `corner` choose the larger x, y and z.
static inline LtVec3 box3_corner(Box3 box, int corner) {
    return (LtVec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                    corner & 4 ? box.max.z : box.min.z};
}

// The smallest box around `box` once `matrix` has been applied to it.
Box3 box3_transformed(const Matrix *matrix, Box3 box);

// The planes around what a projection shows, for culling.
typedef struct {
    float planes[6][4];
} Frustum;

Frustum frustum_of(const Matrix *world_to_clip);
bool frustum_touches(const Frustum *frustum, Box3 box);
