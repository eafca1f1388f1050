// Works out a frame's light from its scenery: the defaults, which lamps count, and where the sun's
// shadows are wanted. No OpenGL is involved.
#pragma once

#include "runtime/draw/draw_list3d.h"

enum { MOST_LAMPS = 16, SHADOW_MAP_SIZE = 2048 };

// Laid out as the shaders' uniform block.
typedef struct {
    LtVec3 xyz;
    float w;
} Vec4;

typedef struct {
    Matrix world_to_clip, clip_to_world, world_to_shadow;
    Vec4 eye;     // w: the number of lamps.
    Vec4 sun_way; // Toward it. w: the width of a texel of the shadow map, or zero for no shadows.
    Vec4 sun, ambient;            // Linear.
    Vec4 sky;                     // w: where the fog starts.
    Vec4 horizon;                 // w: how fast it thickens.
    Vec4 lamp_places[MOST_LAMPS]; // w: one over the square of the range.
    Vec4 lamp_colors[MOST_LAMPS]; // Linear.
} Lighting;

Lighting lighting_of(const Scenery *scenery, LtVec2 size);

// The colour behind everything, where the sky has but one.
LtColor lighting_horizon(const Air *air);

LtVec3 color_parts(LtColor color); // From 0 to 1.
