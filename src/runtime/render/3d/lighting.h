// Works out a frame's light from its 3D draw list: the defaults, the light from the sky, which
// lamps count, and where shadows are wanted. It makes no OpenGL call.
#pragma once

#include "runtime/base/color.h"
#include "runtime/draw/draw_list3d.h"
#include "runtime/render/programs.h"

typedef struct {
    LtVec3 xyz;
    float w;
} Vec4;

// Laid out as the uniform block in scene.glsl. Light is linear.
typedef struct {
    Matrix clip_to_world, world_to_shadow;
    Vec4 eye;     // w: the number of lamps.
    Vec4 sun_way; // Toward it. w: the width of a texel of its shadow map, or zero for no shadows.
    Vec4 sun;
    Vec4 sky;          // As it is shown. w: where the fog starts.
    Vec4 horizon;      // The same. w: how fast the fog thickens.
    Vec4 film;         // The exposure, the tone mapping's knee, and the panorama's energy.
    Vec4 ambient[4];   // From all round, and how that grows with a normal's x, y and z.
    Vec4 reflected[3]; // Overhead, level and below.
    Vec4 lamp_places[MOST_LAMPS]; // w: one over the square of the range.
    Vec4 lamp_colors[MOST_LAMPS];
    Vec4 lamp_cones[MOST_LAMPS]; // A scale and an offset for the cosine from its axis; its first
                                 // shadow layer or -1; and a texel's width there, at 1 metre.
    Vec4 lamp_ways[MOST_LAMPS];  // Against its axis. w: 1 if it has a layer for each of six ways.
    Matrix world_to_layer[SHADOW_LAYERS];
} SceneBlock;

typedef struct {
    SceneBlock block;
    Matrix world_to_clip;
    int layer_count;
} Lighting;

// `bounds` is around all that is drawn.
void lighting_find(Lighting *lighting, const DrawList3D *list, LtVec2 size, Box3 bounds);
