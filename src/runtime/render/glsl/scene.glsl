// What all of a 3D frame shares. It is laid out as Lighting, in runtime/render/3d/lighting.h.
layout(std140) uniform lt_Scene {
    mat4 clip_to_world, world_to_shadow;
    vec4 eye, sun_way, sun, sky, horizon, film;
    vec4 ambient[4], reflected[3];
    vec4 lamp_places[LT_LAMPS], lamp_colors[LT_LAMPS], lamp_cones[LT_LAMPS], lamp_ways[LT_LAMPS];
    mat4 world_to_layer[LT_SHADOW_LAYERS];
} lt_scene;

uniform sampler2D lt_panorama;

vec3 lt_linear(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 lt_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// From the share of the way up, to how much of the horizon's colour the sky has there.
float lt_lowness(float up) {
    float low = 1.0 - max(up, 0.0);
    return low * low * low * low;
}

// Its middle is along -z.
vec3 lt_panorama_at(vec3 way, float level) {
    vec2 uv = vec2(atan(way.x, -way.z) / 6.2831853 + 0.5, acos(clamp(way.y, -1.0, 1.0)) / 3.1415927);
    return textureLod(lt_panorama, uv, level).rgb;
}
