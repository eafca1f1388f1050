#include "editor/model/tools/orbit.h"

static const float least_distance = 0.02f, most_distance = 20000;

static float slope_of(const View3D *view) {
    return tanf(lt_radians(view->fov) / 2);
}

// An orthographic view stands well back, so that coming nearer cuts nothing away.
View3D orbit_view3d(Orbit orbit) {
    float back = orbit.is_orthographic ? fmaxf(orbit.distance * 10, 100) : orbit.distance;
    View3D view = view3d_looking_at(orbit.target, lt_vec3(orbit.pitch, orbit.yaw, 0), back);
    view.near = orbit.distance / 100;
    view.far = orbit.is_orthographic ? 2 * back : fmaxf(orbit.distance * 50, 300);
    view.height = orbit.is_orthographic ? 2 * orbit.distance * slope_of(&view) : 0;
    return view;
}

Orbit orbit_of_view3d(const View3D *view, float distance) {
    LtVec3 degrees = matrix_degrees(&view->to_world);
    return (Orbit){matrix_point(&view->to_world, lt_vec3(0, 0, -distance)), degrees.x, degrees.y,
                   distance, false};
}

Orbit orbit_framing(Orbit orbit, Box3 box, LtVec2 size) {
    const float margin = 1.1f;
    if (box3_is_empty(box) || !isfinite(lt_vec3_distance(box.min, box.max))) {
        return orbit;
    }
    if (lt_vec3_distance(box.min, box.max) == 0) {
        box = box3_around(box.min, lt_vec3(1, 1, 1));
    }
    orbit.target = box3_center(box);
    View3D view =
        orbit_view3d((Orbit){.target = orbit.target, .pitch = orbit.pitch, .yaw = orbit.yaw});
    Matrix from_world = matrix_inverse(&view.to_world);
    float slope = slope_of(&view) / margin, distance = 0;
    for (int i = 0; i < 8; i++) {
        LtVec3 seen = matrix_point(&from_world, box3_corner(box, i));
        float side = fmaxf(fabsf(seen.y), fabsf(seen.x) * size.y / fmaxf(size.x, 1));
        distance = fmaxf(distance, seen.z + side / slope);
    }
    orbit.distance = lt_clamp(distance, least_distance, most_distance);
    return orbit;
}

Orbit orbit_turned(Orbit orbit, LtVec2 by) {
    orbit.yaw = remainderf(orbit.yaw - by.x, 360);
    orbit.pitch = lt_clamp(orbit.pitch - by.y, -90, 90);
    return orbit;
}

static LtVec3 place_of(Orbit orbit) {
    View3D view = orbit_view3d(orbit);
    return matrix_column(&view.to_world, 3);
}

Orbit orbit_looking(Orbit orbit, LtVec2 by) {
    orbit.is_orthographic = false;
    Orbit turned = orbit_turned(orbit, by);
    turned.target = lt_vec3_add(turned.target, lt_vec3_sub(place_of(orbit), place_of(turned)));
    return turned;
}

Orbit orbit_panned(Orbit orbit, LtVec2 pixels, LtVec2 size) {
    View3D view = orbit_view3d(orbit);
    float metres = 2 * orbit.distance * slope_of(&view) / size.y;
    LtVec3 way = {-pixels.x * metres, pixels.y * metres, 0};
    orbit.target = lt_vec3_add(orbit.target, matrix_direction(&view.to_world, way));
    return orbit;
}

Orbit orbit_flown(Orbit orbit, LtVec3 way) {
    View3D view = orbit_view3d(orbit);
    orbit.target =
        lt_vec3_add(orbit.target, matrix_direction(&view.to_world, lt_vec3(way.x, 0, way.z)));
    orbit.target.y += way.y;
    return orbit;
}

Orbit orbit_dollied(Orbit orbit, float factor, LtVec3 toward) {
    float distance = lt_clamp(orbit.distance * factor, least_distance, most_distance);
    orbit.target = lt_vec3_lerp(toward, orbit.target, distance / orbit.distance);
    orbit.distance = distance;
    return orbit;
}

float screen_view_metres_per_point(const ScreenView *view, LtVec3 place) {
    const Matrix *view3d = &view->view3d.to_world;
    float depth =
        lt_vec3_dot(lt_vec3_sub(matrix_column(view3d, 3), place), matrix_column(view3d, 2));
    float height =
        view->view3d.height > 0 ? view->view3d.height : 2 * depth * slope_of(&view->view3d);
    return height / view->size.y * view->scale;
}

bool screen_view_meets_plane(const ScreenView *view, LtVec2 pixel, LtVec3 on_plane, LtVec3 normal,
                             LtVec3 *place) {
    LtRay3D ray = view3d_ray(&view->view3d, view->size, pixel);
    float share = lt_vec3_dot(lt_vec3_sub(on_plane, ray.from), normal) /
                  lt_vec3_dot(lt_vec3_sub(ray.to, ray.from), normal);
    bool meets = share >= 0 && share <= 1;
    *place = meets ? lt_vec3_lerp(ray.from, ray.to, share) : on_plane;
    return meets;
}
