#include "runtime/render/3d/lighting.h"

#include "runtime/render/3d/sky_light.h"
#include "runtime/world/settings.h"

// Shadows reach this many metres past three times the distance of the nearest thing.
enum { SHADOW_REACH = 36 };

static const Sun default_sun = {true, false, {0.47f, -0.76f, -0.45f}, {255, 246, 228, 255}, 0.85f};

static LtColor color_or(LtColor color, LtColor otherwise) {
    return color_is_set(color) ? color : otherwise;
}

// From the world to the space of an eye there.
static Matrix looking_along(LtVec3 from, LtVec3 way) {
    Matrix eye =
        matrix_make(from, lt_vec3(lt_degrees(asinf(lt_clamp(way.y, -1, 1))), lt_yaw_of(way), 0),
                    lt_vec3(1, 1, 1));
    return matrix_inverse(&eye);
}

typedef struct {
    const Lamp *lamp;
    float distance;
} Candidate;

static int compare_candidates(const void *left, const void *right) {
    return COMPARE(((const Candidate *)left)->distance, ((const Candidate *)right)->distance);
}

// Gives the width of a texel at 1 metre. A layer sees a little more than it must, for the filter.
static float add_layers(Lighting *lighting, const Lamp *lamp) {
    static const LtVec3 ways[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                  {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    bool is_round = lamp->angle >= 360;
    float degrees = (is_round ? 90 : lamp->angle) + 2;
    Matrix lens = matrix_perspective(degrees, 1, fminf(lamp->range / 100, 0.05f), lamp->range);
    for (int i = 0; i < (is_round ? 6 : 1); i++) {
        Matrix from_world = looking_along(lamp->position, is_round ? ways[i] : lamp->direction);
        lighting->block.world_to_layer[lighting->layer_count++] = matrix_join(&lens, &from_world);
    }
    return 2 * tanf(lt_radians(degrees / 2)) / LAMP_MAP_SIZE;
}

static void add_lamp(Lighting *lighting, const Lamp *lamp, bool shadows) {
    SceneBlock *block = &lighting->block;
    int i = (int)block->eye.w++;
    bool is_round = lamp->angle >= 360;
    float outer = cosf(lt_radians(lamp->angle / 2));
    float scale =
        1 / fmaxf(cosf(lt_radians(lamp->angle / 2 * (1 - lamp->softness))) - outer, 1e-4f);
    block->lamp_places[i] = (Vec4){lamp->position, 1 / (lamp->range * lamp->range)};
    block->lamp_colors[i].xyz = color_linear(lamp->color, lamp->energy);
    block->lamp_ways[i] = (Vec4){lt_vec3_scale(lamp->direction, -1), is_round};
    block->lamp_cones[i].xyz = lt_vec3(is_round ? 0 : scale, is_round ? 1 : -outer * scale,
                                       shadows ? (float)lighting->layer_count : -1);
    block->lamp_cones[i].w = shadows ? add_layers(lighting, lamp) : 0;
}

static void add_lamps(Lighting *lighting, const DrawList3D *list) {
    static VEC(Candidate) seen;
    Frustum frustum = frustum_of(&lighting->world_to_clip);
    seen.count = 0;
    VEC_EACH (list->lamps, lamp) {
        float width = 2 * lamp->range;
        if (width > 0 && lamp->energy > 0 &&
            frustum_touches(&frustum, box3_around(lamp->position, lt_vec3(width, width, width)))) {
            vec_push(seen,
                     (Candidate){lamp, lt_vec3_distance(lamp->position, lighting->block.eye.xyz)});
        }
    }
    vec_sort(seen, compare_candidates);
    for (uint32_t i = 0, shadowed = 0; i < seen.count && i < MOST_LAMPS; i++) {
        const Lamp *lamp = seen.items[i].lamp;
        add_lamp(lighting, lamp, lamp->shadows && shadowed++ < MOST_SHADOWED_LAMPS);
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
static void aim_shadows(SceneBlock *block, const DrawList3D *list, LtVec2 size, Box3 bounds) {
    if (box3_is_empty(bounds)) {
        return;
    }
    Ball part = shadowed_part(&list->view3d, size, bounds);
    float radius = exp2f(ceilf(log2f(fmaxf(part.radius, 0.01f)) * 3) / 3);
    float texel = 2 * radius / SUN_MAP_SIZE;
    Matrix from_world = looking_along((LtVec3){0}, lt_vec3_scale(block->sun_way.xyz, -1));
    LtVec3 center = matrix_point(&from_world, part.center);
    center = lt_vec3(roundf(center.x / texel) * texel, roundf(center.y / texel) * texel, center.z);
    Box3 lit = box3_around(center, lt_vec3(2 * radius, 2 * radius, 2 * radius));
    lit.max.z = fmaxf(lit.max.z, box3_transformed(&from_world, bounds).max.z + 1);
    Matrix lens = matrix_orthographic(lit);
    block->world_to_shadow = matrix_join(&lens, &from_world);
    block->sun_way.w = isfinite(texel) ? texel : 0;
}

void lighting_find(Lighting *lighting, const DrawList3D *list, LtVec2 size, Box3 bounds) {
    const float neutral_knee = 0.8f, no_knee = 1e9f;
    const Environment *environment = &list->environment;
    const Sun *sun =
        list->sun.exists || color_is_set(environment->ambient) ? &list->sun : &default_sun;
    LtColor horizon = sky_horizon(environment);
    float thickening = environment->fog_end > 0
                           ? 1 / fmaxf(environment->fog_end - environment->fog_start, 1e-3f)
                           : 0;
    lighting->world_to_clip = view3d_world_to_clip(&list->view3d, size);
    lighting->layer_count = 0;
    lighting->block = (SceneBlock){
        .clip_to_world = matrix_inverse(&lighting->world_to_clip),
        .eye.xyz = matrix_column(&list->view3d.to_world, 3),
        .sun_way.xyz = lt_vec3_normalize(lt_vec3_scale(sun->direction, -1)),
        .sun.xyz = color_linear(sun->color, sun->energy),
        .sky = {color_parts(color_or(environment->sky, horizon)), environment->fog_start},
        .horizon = {color_parts(horizon), thickening},
        .film.xyz = {environment->exposure,
                     environment->tone_mapping == LT_TONE_NONE ? no_knee : neutral_knee, 0},
    };
    sky_light_find(&lighting->block, environment);
    add_lamps(lighting, list);
    if (sun->energy > 0 && !sun->no_shadow) {
        aim_shadows(&lighting->block, list, size, bounds);
    }
}
