// The 3D shaders. Each use has a variant that does no more than it needs, made when first wanted.
#pragma once

#include "runtime/render/gl.h"

enum {
    SHADER_BONES = 1,
    SHADER_IMAGE = 2,
    SHADER_CUTOUT = 4,
    SHADER_LIT = 8,
    SHADER_SHADOWED = 16,
    SHADER_DEPTH = 32, // For the shadow map.
    SHADER_SKY = 64,
    SHADER_VARIANTS
};

enum { UNIT_IMAGE, UNIT_SHADOW_MAP };

typedef struct {
    bool was_tried;
    GLuint program;
    GLint to_world, bones, color, glow, uv;
} Shader;

// Makes a variant the current program. Its uniform block, a Lighting, is that of binding 0. NULL if
// the driver refuses it.
const Shader *shader_use(Shader variants[SHADER_VARIANTS], int variant);
