#include "runtime/base/matrix.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>
#include <string.h>

// cglm takes no const, though it writes only to its last argument.
#define COLUMNS(matrix) ((vec4 *)(matrix)->at)
#define PARTS(vector) ((float *)&(vector))

static Matrix place(Matrix turn, LtVec3 position, LtVec3 scale) {
    glm_scale(turn.at, PARTS(scale));
    glm_vec3_copy(PARTS(position), turn.at[3]);
    return turn;
}

Matrix matrix_make(LtVec3 position, LtVec3 degrees, LtVec3 scale) {
    if (degrees.x == 0 && degrees.y == 0 && degrees.z == 0) {
        Matrix plain;
        const Four columns[] = {
            {scale.x}, {0, scale.y}, {0, 0, scale.z}, {position.x, position.y, position.z, 1}};
        memcpy(&plain, columns, sizeof plain); // Whole columns are stored, as they will be loaded.
        return plain;
    }
    Matrix turn;
    glm_euler_yxz((vec3){glm_rad(degrees.x), glm_rad(degrees.y), glm_rad(degrees.z)}, turn.at);
    return place(turn, position, scale);
}

Matrix matrix_compose(LtVec3 position, Quaternion rotation, LtVec3 scale) {
    Matrix turn;
    glm_quat_mat4(PARTS(rotation), turn.at);
    return place(turn, position, scale);
}

void matrix_decompose(const Matrix *matrix, LtVec3 *position, Quaternion *rotation, LtVec3 *scale) {
    Matrix turn = MATRIX_IDENTITY;
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = lt_vec3_length(matrix_column(matrix, i)) * (matrix_mirrors(matrix) ? -1 : 1);
        if (lengths[i] != 0) {
            glm_vec3_divs(COLUMNS(matrix)[i], lengths[i], turn.at[i]);
        }
    }
    glm_mat4_quat(turn.at, PARTS(*rotation));
    *position = matrix_column(matrix, 3);
    *scale = lt_vec3(lengths[0], lengths[1], lengths[2]);
}

LtVec3 matrix_degrees(const Matrix *matrix) {
    LtVec3 x = lt_vec3_normalize(matrix_column(matrix, 0));
    LtVec3 y = lt_vec3_normalize(matrix_column(matrix, 1));
    LtVec3 z = lt_vec3_normalize(matrix_column(matrix, 2));
    float level = hypotf(z.x, z.z), pitch = glm_deg(atan2f(-z.y, level));
    if (level < 1e-4f) { // Straight up or down, where yaw and roll are one.
        return (LtVec3){pitch, glm_deg(atan2f(-x.z, x.x)), 0};
    }
    return (LtVec3){pitch, glm_deg(atan2f(z.x, z.z)), glm_deg(atan2f(x.y, y.y))};
}

Matrix matrix_join(const Matrix *outer, const Matrix *inner) {
    Matrix joined;
    glm_mat4_mul(COLUMNS(outer), COLUMNS(inner), joined.at);
    return joined;
}

Matrix matrix_inverse(const Matrix *matrix) {
    Matrix inverse;
    glm_mat4_inv(COLUMNS(matrix), inverse.at);
    return inverse;
}

Matrix matrix_perspective(float degrees, float aspect, float near, float far) {
    Matrix projection;
    glm_perspective(glm_rad(degrees), aspect, near, far, projection.at);
    return projection;
}

Matrix matrix_orthographic(Box3 seen) {
    Matrix projection;
    glm_ortho(seen.min.x, seen.max.x, seen.min.y, seen.max.y, -seen.max.z, -seen.min.z,
              projection.at);
    return projection;
}

bool matrix_mirrors(const Matrix *matrix) {
    LtVec3 across = lt_vec3_cross(matrix_column(matrix, 0), matrix_column(matrix, 1));
    return lt_vec3_dot(across, matrix_column(matrix, 2)) < 0;
}

bool matrix_is_identity(const Matrix *matrix) {
    bool is_same = true;
    for (int i = 0; i < 16; i++) {
        is_same &= matrix->at[i / 4][i % 4] == (float)(i % 5 == 0);
    }
    return is_same;
}

Quaternion quaternion_normalize(Quaternion turn) {
    glm_quat_normalize(PARTS(turn));
    return turn;
}

Quaternion quaternion_blend(Quaternion from, Quaternion to, float share) {
    Quaternion blended;
    if (glm_quat_dot(PARTS(from), PARTS(to)) < 0) {
        glm_vec4_negate(PARTS(to));
    }
    glm_quat_slerp(PARTS(from), PARTS(to), share, PARTS(blended));
    glm_quat_normalize(PARTS(blended));
    return blended;
}

Box3 box3_transformed(const Matrix *matrix, Box3 box) {
    Box3 result = box;
    if (!box3_is_empty(box)) {
        glm_aabb_transform((vec3 *)&box, COLUMNS(matrix), (vec3 *)&result);
    }
    return result;
}

Frustum frustum_of(const Matrix *world_to_clip) {
    Frustum frustum;
    glm_frustum_planes(COLUMNS(world_to_clip), frustum.planes);
    return frustum;
}

bool frustum_touches(const Frustum *frustum, Box3 box) {
    return !box3_is_empty(box) && glm_aabb_frustum((vec3 *)&box, (vec4 *)frustum->planes);
}
