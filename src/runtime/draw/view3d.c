#include "runtime/draw/view3d.h"

Eye eye_looking_at(LtVec3 target, LtVec3 degrees, float distance) {
    const LtVec3 one = {1, 1, 1};
    Matrix turn = matrix_make(target, degrees, one);
    return (Eye){matrix_make(matrix_point(&turn, lt_vec3(0, 0, distance)), degrees, one), 50, 0.1f,
                 500};
}

static float slope_of(const Eye *eye) {
    return tanf(lt_radians(eye->fov) / 2);
}

Eye eye_framing(Box3 box, LtVec2 size) {
    const LtVec3 degrees = {-25, 25, 0};
    float radius = box3_is_empty(box) ? 0 : lt_vec3_distance(box.min, box.max) / 2;
    Eye eye = eye_looking_at((LtVec3){0}, degrees, 8);
    if (radius > 0 && isfinite(radius)) {
        float distance = radius / sinf(atanf(slope_of(&eye) * fminf(1, size.x / size.y)));
        eye = eye_looking_at(box3_center(box), degrees, distance);
        eye.near = distance / 100;
        eye.far = distance * 4;
    }
    return eye;
}

Matrix eye_world_to_clip(const Eye *eye, LtVec2 size) {
    Matrix lens = matrix_perspective(eye->fov, size.x / size.y, eye->near, eye->far);
    Matrix from_world = matrix_inverse(&eye->to_world);
    return matrix_join(&lens, &from_world);
}

static LtVec3 from_world(const Eye *eye, LtVec3 place) {
    LtVec3 way = lt_vec3_sub(place, matrix_column(&eye->to_world, 3));
    return lt_vec3(lt_vec3_dot(way, matrix_column(&eye->to_world, 0)),
                   lt_vec3_dot(way, matrix_column(&eye->to_world, 1)),
                   lt_vec3_dot(way, matrix_column(&eye->to_world, 2)));
}

static LtVec2 flatten(const Eye *eye, LtVec2 size, LtVec3 seen) {
    float scale = size.y / 2 / slope_of(eye) / -seen.z;
    return lt_vec2(size.x / 2 + seen.x * scale, size.y / 2 - seen.y * scale);
}

bool eye_project(const Eye *eye, LtVec2 size, LtVec3 place, LtVec2 *in_picture) {
    LtVec3 seen = from_world(eye, place);
    *in_picture = seen.z < 0 ? flatten(eye, size, seen) : (LtVec2){0};
    return seen.z < 0;
}

bool eye_project_line(const Eye *eye, LtVec2 size, LtVec3 from, LtVec3 to, LtVec2 ends[2]) {
    LtVec3 seen[2] = {from_world(eye, from), from_world(eye, to)};
    if (!(seen[0].z < -eye->near) && !(seen[1].z < -eye->near)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        LtVec3 end = seen[i], other = seen[1 - i];
        if (end.z > -eye->near) {
            end = lt_vec3_lerp(end, other, (end.z + eye->near) / (end.z - other.z));
        }
        ends[i] = flatten(eye, size, end);
    }
    return true;
}

LtRay3D eye_ray(const Eye *eye, LtVec2 size, LtVec2 in_picture) {
    float slope = slope_of(eye) / (size.y / 2);
    LtVec3 way = {(in_picture.x - size.x / 2) * slope, (size.y / 2 - in_picture.y) * slope, -1};
    return (LtRay3D){.mask = UINT32_MAX,
                     .from = matrix_point(&eye->to_world, lt_vec3_scale(way, eye->near)),
                     .to = matrix_point(&eye->to_world, lt_vec3_scale(way, eye->far))};
}
