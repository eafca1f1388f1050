// Shader programs, from the files in glsl/. Each use has a variant that does no more than it needs,
// made when it is first wanted.
#pragma once

#include "runtime/draw/materials.h"
#include "runtime/render/textures.h"

typedef enum { FAMILY_SPRITE, FAMILY_LIGHT, FAMILY_STRAIGHTEN, FAMILY_MESH, FAMILY_SKY } Family;

// In the GLSL, each is LT_ and its name, and is 0 or 1.
// clang-format off
#define EACH_FEATURE(DO)                                                                           \
    DO(IMAGE) DO(CRISP) DO(FILTERED) DO(REPEATS) DO(GRADIENT) DO(PREMULTIPLIED) DO(CLIPPED)        \
    DO(LIT) DO(NORMALS) DO(SHADOWED) DO(CONE) DO(MATERIAL) DO(BONES) DO(CUTOUT) DO(SOLID)          \
    DO(SHINY) DO(MAPS) DO(METAL_MAP) DO(OCCLUSION_MAP) DO(GLOW_MAP) DO(LAMP_SHADOWS)               \
    DO(PANORAMA) DO(FILMIC) DO(FADES_IN_FOG) DO(DARKENS) DO(BOXED)
// clang-format on

#define FEATURE_NUMBER(name) FEATURE_NUMBER_##name,
#define FEATURE_BIT(name) WITH_##name = 1 << FEATURE_NUMBER_##name,
enum { EACH_FEATURE(FEATURE_NUMBER) FEATURE_COUNT };
enum { EACH_FEATURE(FEATURE_BIT) };

// Those that the GLSL and the C must agree on.
enum {
    BRIGHTEST_LIGHT = 4, // That the 2D light buffer holds.
    MOST_LAMPS = 16,
    MOST_SHADOWED_LAMPS = 4,
    SHADOW_LAYERS = 6 * MOST_SHADOWED_LAMPS,
    SUN_MAP_SIZE = 2048,
    LAMP_MAP_SIZE = 512,
    BONES_IN_ROW = 256,
};

// Where each sampler reads. 2D and 3D share those that only one of them has.
enum {
    UNIT_IMAGE,
    UNIT_TEXTURE, // The same image, as a Material samples it.
    UNIT_NORMAL_MAP,
    UNIT_METAL_MAP,
    UNIT_OCCLUSION_MAP,
    UNIT_GLOW_MAP,
    UNIT_SHADOWS,
    UNIT_LAMP_SHADOWS,
    UNIT_PANORAMA,
    UNIT_BONES,
    UNIT_OWN,                    // The first of a Material's.
    UNIT_LIGHT = UNIT_METAL_MAP, // And the two after it.
};

// The locations of Lathe's uniforms, each of which is lt_ and its name. One that a variant lacks is
// -1.
// clang-format off
#define EACH_UNIFORM(DO)                                                                           \
    DO(to_clip) DO(to_world) DO(to_square) DO(to_light) DO(to_list) DO(ambient) DO(time)           \
    DO(screen_size) DO(color) DO(surface) DO(glow) DO(alphas) DO(maps) DO(world_to_clip)            \
    DO(to_box)
// clang-format on

typedef struct {
    Family family;
    uint32_t features, shader_id, shader_revision;
    GLuint name; // Zero if the driver has refused it.
#define LOCATION(uniform) GLint uniform;
    EACH_UNIFORM(LOCATION)
    VEC(GLint) own; // Of its shader's uniforms.
} Program;

// What the 2D and 3D renderers share. All zero is a new one.
typedef struct {
    VEC(Program *) programs;
    Textures textures;
    GLuint no_vertices; // A vertex array for programs that make their own.
    int calls;          // To draw, in this frame.
} Gpu;

void gpu_free(Gpu *gpu); // The context takes the GL objects with it.

// Makes a variant the current program. NULL, after logging why, if the driver refuses it.
const Program *gpu_use(Gpu *gpu, Family family, uint32_t features);

// The same with a material's shader, if it has one, and its uniforms. While the driver refuses that
// shader, its last good version is used, or else none.
const Program *gpu_use_material(Gpu *gpu, Family family, uint32_t features,
                                const Materials *materials, uint32_t material, LtVec2 screen_size);

// Draws so many of the current program's own vertices, as a strip.
void gpu_draw_strip(Gpu *gpu, int count);
