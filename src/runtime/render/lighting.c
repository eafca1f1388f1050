#include "runtime/render/lighting.h"

#include "runtime/world/settings.h"

// Shadows reach this many metres past three times the distance of the nearest thing.
enum { SHADOW_REACH = 36 };

static const Sun default_sun = {true, false, {0.47f, -0.76f, -0.45f}, {255, 246, 228, 255}, 0.85f};
static const LtColor default_ambient = {150, 157, 174, 255};

static bool is_set(LtColor color) {
    return color.r || color.g || color.b || color.a;
}

static LtColor color_or(LtColor color, LtColor otherwise) {
    return is_set(color) ? color : otherwise;
}

LtVec3 color_parts(LtColor color) {
    return lt_vec3(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f);
}

// Squaring stands in for sRGB's curve here and in the shaders, at a fraction of its cost.
static LtVec3 linear(LtColor color, float energy) {
    LtVec3 c = color_parts(color);
    return lt_vec3_scale(lt_vec3(c.x * c.x, c.y * c.y, c.z * c.z), energy);
}

LtColor lighting_horizon(const Environment *environment) {
    LtColor color =
        color_or(environment->horizon, color_or(environment->sky, settings->background));
    return (LtColor){color.r, color.g, color.b, 255};
}

typedef struct {
    const PointLight *point_light;
    float distance;
} Candidate;

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(a->point_light, b->point_light);
}

static void add_point_lights(Lighting *lighting, const DrawList3D *list) {
    static VEC(Candidate) seen;
    Frustum frustum = frustum_of(&lighting->world_to_clip);
    seen.count = 0;
    VEC_EACH (list->point_lights, light) {
        float width = 2 * light->range;
        if (width > 0 && light->energy > 0 &&
            frustum_touches(&frustum, box3_around(light->position, lt_vec3(width, width, width)))) {
            vec_push(seen,
                     (Candidate){light, lt_vec3_distance(light->position, lighting->view3d.xyz)});
        }
    }
    vec_sort(seen, compare_candidates);
    for (uint32_t i = 0; i < seen.count && i < MOST_POINT_LIGHTS; i++) {
        const PointLight *light = seen.items[i].point_light;
        lighting->point_light_places[i] =
            (Vec4){light->position, 1 / (light->range * light->range)};
        lighting->point_light_colors[i].xyz = linear(light->color, light->energy);
        lighting->view3d.w++;
    }
}

typedef struct {
    LtVec3 center;
    float radius;
} Ball;

// Around the nearer part of what the view sees, or around everything if that is less.
static Ball shadowed_part(const View3D *view3d, LtVec2 size, Box3 bounds) {
    Matrix from_world = matrix_inverse(&view3d->to_world);
    Box3 seen = box3_transformed(&from_world, bounds);
    float near = fmaxf(view3d->near, -seen.max.z);
    float far = fmaxf(near, fminf(fminf(view3d->far, -seen.min.z), 3 * near + SHADOW_REACH));
    float spread = tanf(lt_radians(view3d->fov) / 2) * hypotf(1, size.x / size.y);
    Ball view = {matrix_point(&view3d->to_world, lt_vec3(0, 0, -(near + far) / 2)),
                 hypotf((far - near) / 2, far * spread * 0.6f)};
    Ball all = {box3_center(bounds), lt_vec3_distance(bounds.min, bounds.max) * 0.55f};
    return all.radius < view.radius ? all : view;
}

// The map's size and place go in steps, so that shadows' edges hold still as the view moves.
static void aim_shadows(Lighting *lighting, const DrawList3D *list, LtVec2 size) {
    Box3 bounds = draw_list3d_bounds(list);
    if (box3_is_empty(bounds)) {
        return;
    }
    Ball part = shadowed_part(&list->view3d, size, bounds);
    float radius = exp2f(ceilf(log2f(fmaxf(part.radius, 0.01f)) * 3) / 3);
    float texel = 2 * radius / SHADOW_MAP_SIZE;
    LtVec3 way = lt_vec3_scale(lighting->sun_way.xyz, -1);
    Matrix sun = matrix_make((LtVec3){0},
                             lt_vec3(lt_degrees(asinf(lt_clamp(way.y, -1, 1))), lt_yaw_of(way), 0),
                             lt_vec3(1, 1, 1));
    Matrix from_world = matrix_inverse(&sun);
    LtVec3 center = matrix_point(&from_world, part.center);
    center = lt_vec3(roundf(center.x / texel) * texel, roundf(center.y / texel) * texel, center.z);
    Box3 lit = box3_around(center, lt_vec3(2 * radius, 2 * radius, 2 * radius));
    lit.max.z = fmaxf(lit.max.z, box3_transformed(&from_world, bounds).max.z + 1);
    Matrix lens = matrix_orthographic(lit);
    lighting->world_to_shadow = matrix_join(&lens, &from_world);
    lighting->sun_way.w = isfinite(texel) ? texel : 0;
}

Lighting lighting_of(const DrawList3D *list, LtVec2 size) {
    const Environment *environment = &list->environment;
    const Sun *sun = list->sun.exists || is_set(environment->ambient) ? &list->sun : &default_sun;
    LtColor horizon = lighting_horizon(environment);
    float thickening = environment->fog_end > 0
                           ? 1 / fmaxf(environment->fog_end - environment->fog_start, 1e-3f)
                           : 0;
    Lighting lighting = {
        .world_to_clip = view3d_world_to_clip(&list->view3d, size),
        .view3d.xyz = matrix_column(&list->view3d.to_world, 3),
        .sun_way.xyz = lt_vec3_normalize(lt_vec3_scale(sun->direction, -1)),
        .sun.xyz = linear(sun->color, sun->energy),
        .ambient.xyz = linear(color_or(environment->ambient, default_ambient), 1),
        .sky = {color_parts(color_or(environment->sky, horizon)), environment->fog_start},
        .horizon = {color_parts(horizon), thickening},
    };
    lighting.clip_to_world = matrix_inverse(&lighting.world_to_clip);
    add_point_lights(&lighting, list);
    if (sun->energy > 0 && !sun->no_shadow) {
        aim_shadows(&lighting, list, size);
    }
    return lighting;
}
