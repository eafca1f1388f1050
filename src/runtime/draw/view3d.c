#include "runtime/draw/view3d.h"

View3D view3d_looking_at(LtVec3 target, LtVec3 degrees, float distance) {
    const LtVec3 one = {1, 1, 1};
    Matrix turn = matrix_make(target, degrees, one);
    return (View3D){matrix_make(matrix_point(&turn, lt_vec3(0, 0, distance)), degrees, one), 50,
                    0.1f, 500, 0};
}

static float slope_of(const View3D *view) {
    return tanf(lt_radians(view->fov) / 2);
}

View3D view3d_framing(Box3 box, LtVec2 size) {
    const LtVec3 degrees = {-25, 25, 0};
    float radius = box3_is_empty(box) ? 0 : lt_vec3_distance(box.min, box.max) / 2;
    View3D view = view3d_looking_at((LtVec3){0}, degrees, 8);
    if (radius > 0 && isfinite(radius)) {
        float distance = radius / sinf(atanf(slope_of(&view) * fminf(1, size.x / size.y)));
        view = view3d_looking_at(box3_center(box), degrees, distance);
        view.near = distance / 100;
        view.far = distance * 4;
    }
    return view;
}

Matrix view3d_world_to_clip(const View3D *view, LtVec2 size) {
    float up = view->height / 2, side = up * size.x / size.y;
    Matrix lens =
        up > 0 ? matrix_orthographic((Box3){{-side, -up, -view->far}, {side, up, -view->near}})
               : matrix_perspective(view->fov, size.x / size.y, view->near, view->far);
    Matrix from_world = matrix_inverse(&view->to_world);
    return matrix_join(&lens, &from_world);
}

static LtVec3 from_world(const View3D *view, LtVec3 place) {
    LtVec3 way = lt_vec3_sub(place, matrix_column(&view->to_world, 3));
    return lt_vec3(lt_vec3_dot(way, matrix_column(&view->to_world, 0)),
                   lt_vec3_dot(way, matrix_column(&view->to_world, 1)),
                   lt_vec3_dot(way, matrix_column(&view->to_world, 2)));
}

static LtVec2 flatten(const View3D *view, LtVec2 size, LtVec3 seen) {
    float scale = view->height > 0 ? size.y / view->height : size.y / 2 / slope_of(view) / -seen.z;
    return lt_vec2(size.x / 2 + seen.x * scale, size.y / 2 - seen.y * scale);
}

bool view3d_project(const View3D *view, LtVec2 size, LtVec3 place, LtVec2 *in_picture) {
    LtVec3 seen = from_world(view, place);
    *in_picture = seen.z < 0 ? flatten(view, size, seen) : (LtVec2){0};
    return seen.z < 0;
}

bool view3d_project_line(const View3D *view, LtVec2 size, LtVec3 from, LtVec3 to, LtVec2 ends[2]) {
    LtVec3 seen[2] = {from_world(view, from), from_world(view, to)};
    if (!(seen[0].z < -view->near) && !(seen[1].z < -view->near)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        LtVec3 end = seen[i], other = seen[1 - i];
        if (end.z > -view->near) {
            end = lt_vec3_lerp(end, other, (end.z + view->near) / (end.z - other.z));
        }
        ends[i] = flatten(view, size, end);
    }
    return true;
}

LtRay3D view3d_ray(const View3D *view, LtVec2 size, LtVec2 in_picture) {
    if (view->height > 0) {
        LtVec2 at = lt_vec2_scale(lt_vec2(in_picture.x - size.x / 2, size.y / 2 - in_picture.y),
                                  view->height / size.y);
        return (LtRay3D){.mask = UINT32_MAX,
                         .from = matrix_point(&view->to_world, lt_vec3(at.x, at.y, -view->near)),
                         .to = matrix_point(&view->to_world, lt_vec3(at.x, at.y, -view->far))};
    }
    float slope = slope_of(view) / (size.y / 2);
    LtVec3 way = {(in_picture.x - size.x / 2) * slope, (size.y / 2 - in_picture.y) * slope, -1};
    return (LtRay3D){.mask = UINT32_MAX,
                     .from = matrix_point(&view->to_world, lt_vec3_scale(way, view->near)),
                     .to = matrix_point(&view->to_world, lt_vec3_scale(way, view->far))};
}
