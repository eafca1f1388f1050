#include "runtime/render/3d/sky_light.h"

#include "runtime/world/settings.h"

#include <string.h>

enum { RINGS = 16, SIDES = 32 }; // Of the ways in which the sky is sampled.

static const LtColor default_ambient = {150, 157, 174, 255};
static const float ground_share = 0.35f; // Of the horizon's light, that comes from below.

LtColor sky_horizon(const Environment *environment) {
    LtColor color = color_is_set(environment->horizon) ? environment->horizon
                    : color_is_set(environment->sky)   ? environment->sky
                                                       : settings->background;
    return (LtColor){color.r, color.g, color.b, 255};
}

static float brightness(LtVec3 light) {
    return lt_vec3_dot(light, lt_vec3(0.2126f, 0.7152f, 0.0722f));
}

// As the shaders have it. `round` is the share of a turn from +z.
static LtVec3 sky_at(const SceneBlock *block, const Image *panorama, float up, float round) {
    if (panorama) {
        int x = (int)(round * (float)panorama->width);
        int y = (int)(acosf(up) / LT_PI * (float)panorama->height);
        LtColor pixel;
        memcpy(&pixel, panorama->pixels + sizeof pixel * ((size_t)y * panorama->width + x),
               sizeof pixel);
        return color_linear(pixel, 1);
    }
    return up < 0 ? block->reflected[2].xyz
                  : lt_vec3_lerp(block->reflected[0].xyz, block->reflected[1].xyz, powf(1 - up, 4));
}

// What a matt surface gets is very nearly a constant and a slope along each axis.
static void gather_sky(SceneBlock *block, const Image *panorama) {
    for (int ring = 0; ring < RINGS; ring++) {
        float up = (2 * (float)ring + 1) / RINGS - 1; // Each ring then has the same area.
        for (int side = 0; side < SIDES; side++) {
            float round = ((float)side + 0.5f) / SIDES;
            LtVec2 level = lt_vec2_rotate(lt_vec2(sqrtf(1 - up * up), 0), 360 * round);
            const float weights[] = {1, -2 * level.y, 2 * up, 2 * level.x};
            LtVec3 light = sky_at(block, panorama, up, round);
            for (int i = 0; i < 4; i++) {
                block->ambient[i].xyz = lt_vec3_add(
                    block->ambient[i].xyz, lt_vec3_scale(light, weights[i] / (RINGS * SIDES)));
            }
        }
    }
}

static void scale_all(Vec4 *lights, int count, float factor) {
    for (int i = 0; i < count; i++) {
        lights[i].xyz = lt_vec3_scale(lights[i].xyz, factor);
    }
}

// A little more comes from above and in front, so that no two faces of a box look alike.
static void use_ambient(SceneBlock *block, LtVec3 light) {
    const float shares[] = {0.8f, 0, 0.2f, 0.08f};
    for (int i = 0; i < 4; i++) {
        block->ambient[i].xyz = lt_vec3_scale(light, shares[i]);
    }
}

void sky_light_find(SceneBlock *block, const Environment *environment) {
    bool has_ambient = color_is_set(environment->ambient);
    LtVec3 ambient = color_linear(has_ambient ? environment->ambient : default_ambient, 1);
    if (!environment->panorama && !color_is_set(environment->sky) &&
        !color_is_set(environment->horizon)) {
        const float shares[] = {1.6f, 1, ground_share}; // As in a studio.
        use_ambient(block, ambient);
        for (int i = 0; i < 3; i++) {
            block->reflected[i].xyz = lt_vec3_scale(ambient, shares[i]);
        }
        return;
    }
    LtColor horizon = sky_horizon(environment);
    block->reflected[0].xyz =
        color_linear(color_is_set(environment->sky) ? environment->sky : horizon, 1);
    block->reflected[1].xyz = color_linear(horizon, 1);
    block->reflected[2].xyz = color_linear(horizon, ground_share);
    gather_sky(block, environment->panorama);
    // Metal mirrors the sky even so, but no more brightly than a dark room allows.
    float energy = has_ambient
                       ? fminf(brightness(ambient) / (brightness(block->ambient[0].xyz) + 1e-6f), 1)
                       : environment->sky_energy;
    scale_all(block->ambient, 4, energy);
    scale_all(block->reflected, 3, energy);
    block->film.xyz.z = energy;
    if (has_ambient) {
        use_ambient(block, ambient);
    }
}
