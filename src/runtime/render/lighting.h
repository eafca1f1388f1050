// Works out a frame's light from its 3D draw list: the defaults, which point lights count, and
// where the sun's shadows are wanted. No OpenGL is involved.
#pragma once

#include "runtime/draw/draw_list3d.h"

enum { MOST_POINT_LIGHTS = 16, SHADOW_MAP_SIZE = 2048 };

// Laid out as the shaders' uniform block.
typedef struct {
    LtVec3 xyz;
    float w;
} Vec4;

typedef struct {
    Matrix world_to_clip, clip_to_world, world_to_shadow;
    Vec4 view3d;  // w: the number of point lights.
    Vec4 sun_way; // Toward it. w: the width of a texel of the shadow map, or zero for no shadows.
    Vec4 sun, ambient;                          // Linear.
    Vec4 sky;                                   // w: where the fog starts.
    Vec4 horizon;                               // w: how fast it thickens.
    Vec4 point_light_places[MOST_POINT_LIGHTS]; // w: one over the square of the range.
    Vec4 point_light_colors[MOST_POINT_LIGHTS]; // Linear.
} Lighting;

Lighting lighting_of(const DrawList3D *list, LtVec2 size);

// The colour behind everything, where the sky has but one.
LtColor lighting_horizon(const Environment *environment);

LtVec3 color_parts(LtColor color); // From 0 to 1.
