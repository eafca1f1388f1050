// Every surface in 3D, by glTF's model of metal and roughness. A light of 1 that meets a matt surface
// squarely shows its own colour, so no term here is divided by pi.
LT_VARYING vec3 lt_place, lt_facing;
centroid LT_VARYING vec2 lt_uv;
centroid LT_VARYING vec4 lt_color_given; // Its colour is squared, so that it blends much as light does.
LT_FLAT LT_VARYING vec4 lt_own;   // The instance's colour, squared, and its alpha.
#if LT_MAPS
centroid LT_VARYING vec4 lt_uv_sets;
#endif
#if LT_NORMALS
LT_VARYING vec4 lt_tangent;
#endif
#if LT_MATERIAL
LT_VARYING vec4 lt_edges, lt_in_clip;
#endif

uniform vec4 lt_maps[10]; // For each map, the two rows of its transform. The first's w is its set.

vec2 lt_map_place(int map, vec4 sets) {
    vec3 uv = vec3(lt_maps[2 * map].w > 0.5 ? sets.zw : sets.xy, 1.0);
    return vec2(dot(lt_maps[2 * map].xyz, uv), dot(lt_maps[2 * map + 1].xyz, uv));
}

#if LT_VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texel;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec4 bones;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 tangent;
layout(location = 7) in vec2 second_texel;
layout(location = 8) in vec4 row0; // The rest are the instance's.
layout(location = 9) in vec4 row1;
layout(location = 10) in vec4 row2;
layout(location = 11) in vec4 frame;
layout(location = 12) in vec4 color;
layout(location = 13) in float first_bone;
uniform mat4 lt_world_to_clip;
uniform vec4 lt_color;
uniform sampler2D lt_bones;

mat3x4 bone(float number) {
    int at = int(first_bone + number);
    ivec2 first = ivec2(at % LT_BONES_IN_ROW * 3, at / LT_BONES_IN_ROW);
    return mat3x4(texelFetch(lt_bones, first, 0), texelFetch(lt_bones, first + ivec2(1, 0), 0),
                  texelFetch(lt_bones, first + ivec2(2, 0), 0));
}

void main() {
#if LT_BONES
    mat3x4 rows = bone(bones.x) * weights.x + bone(bones.y) * weights.y +
                  bone(bones.z) * weights.z + bone(bones.w) * weights.w;
#else
    mat3x4 rows = mat3x4(row0, row1, row2);
#endif
    mat3 m = transpose(mat3(rows));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float mirror = dot(cofactors[0], m[0]) < 0.0 ? -1.0 : 1.0;
    vec4 sets = vec4(texel, second_texel), tint = paint * lt_color * vec4(color.rgb, 1.0);
    lt_facing = normalize(cofactors * normal) * mirror;
    lt_place = vec4(position, 1.0) * rows;
    lt_uv = frame.xy + lt_map_place(0, sets) * frame.zw;
    lt_color_given = vec4(tint.rgb * tint.rgb, tint.a);
    lt_own = vec4(color.rgb * color.rgb, color.a);
    gl_Position = lt_world_to_clip * vec4(lt_place, 1.0);
#if LT_MAPS
    lt_uv_sets = sets;
#endif
#if LT_NORMALS
    lt_tangent = vec4(m * tangent.xyz, tangent.w * mirror);
#endif
#if LT_MATERIAL
    lt_edges = frame;
    lt_in_clip = gl_Position;
#endif
}
#else
uniform sampler2D lt_image, lt_normal_map, lt_metal_map, lt_occlusion_map, lt_glow_map;
uniform highp sampler2DShadow lt_shadows;
uniform highp sampler2DArrayShadow lt_lamp_shadows;
uniform vec4 lt_surface; // Metal, roughness, the normal map's scale and the occlusion's strength.
uniform vec4 lt_glow;    // Its w is the alpha below which nothing is drawn.
uniform vec2 lt_alphas; // The range that this pass draws.
out vec4 lt_out;

struct lt_Surface {
    vec3 normal, to_eye, diffuse, specular;
    float roughness;
};

#if LT_NORMALS
// Where the model has no tangents, they follow from how the map lies on the triangle.
vec3 lt_mapped_normal(vec3 normal) {
    vec2 uv = lt_map_place(1, lt_uv_sets);
    vec3 tilt = texture(lt_normal_map, uv).xyz * 2.0 - 1.0;
    vec3 x = dFdx(lt_place), y = dFdy(lt_place);
    vec2 u = dFdx(uv), v = dFdy(uv);
    float turn = u.x * v.y - u.y * v.x < 0.0 ? -1.0 : 1.0;
    bool has_own = abs(lt_tangent.w) > 0.5;
    vec3 right = has_own ? lt_tangent.xyz : (x * v.y - y * u.y) * turn;
    right -= normal * dot(normal, right);
    if (dot(right, right) < 1e-30) {
        return normal;
    }
    right = normalize(right);
    vec3 up = cross(normal, right);
    up *= (has_own ? lt_tangent.w : dot(up, x * v.x - y * u.x) * turn) < 0.0 ? -1.0 : 1.0;
    return normalize((right * tilt.x + up * tilt.y) * lt_surface.z + normal * tilt.z);
}
#endif

// Of a light from that way: GGX's distribution, Smith's visibility and Schlick's Fresnel term.
vec3 lt_reflected(lt_Surface surface, vec3 way, float facing) {
#if LT_SHINY
    vec3 between = normalize(way + surface.to_eye);
    float toward = max(dot(surface.normal, way), 0.0);
    float seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    float along = max(dot(surface.normal, between), 0.0), edge = 1.0 - max(dot(between, way), 0.0);
    float a = surface.roughness * surface.roughness, d = along * along * (a * a - 1.0) + 1.0;
    float lobe = a * a / (d * d) * 0.5 / mix(2.0 * toward * seen, toward + seen, a);
    vec3 fresnel = mix(surface.specular, vec3(1.0), edge * edge * edge * edge * edge);
    return surface.diffuse * facing + fresnel * (lobe * toward);
#else
    return surface.diffuse * facing;
#endif
}

float lt_sunshine(vec3 normal) {
#if LT_SHADOWED
    vec3 lifted = lt_place + (normal * 1.75 + lt_scene.sun_way.xyz) * lt_scene.sun_way.w;
    vec3 at = (lt_scene.world_to_shadow * vec4(lifted, 1.0)).xyz;
    float outside = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), at.z));
    at = at * 0.5 + 0.5;
    const vec3 d = vec3(0.6, -0.6, 0.0) / float(LT_SUN_MAP_SIZE);
    float lit = texture(lt_shadows, at + d.xxz) + texture(lt_shadows, at + d.xyz) +
                texture(lt_shadows, at + d.yxz) + texture(lt_shadows, at + d.yyz);
    return mix(lit * 0.25, 1.0, outside);
#else
    return 1.0;
#endif
}

#if LT_LAMP_SHADOWS
// A lamp that shines all round has a layer for each of +x, -x, +y, -y, +z and -z.
float lt_lamplight(int lamp, vec3 normal, vec3 way, float distance) {
    vec4 cone = lt_scene.lamp_cones[lamp];
    vec3 lifted = lt_place + (normal * 2.0 + way) * distance * cone.w;
    vec3 outward = lifted - lt_scene.lamp_places[lamp].xyz, size = abs(outward);
    float face = size.x >= max(size.y, size.z) ? step(outward.x, 0.0)
                 : size.y >= size.z            ? 2.0 + step(outward.y, 0.0)
                                               : 4.0 + step(outward.z, 0.0);
    float layer = cone.z + face * lt_scene.lamp_ways[lamp].w;
    vec4 clip = lt_scene.world_to_layer[int(layer)] * vec4(lifted, 1.0);
    vec3 in_map = clip.xyz / clip.w * 0.5 + 0.5;
    vec4 at = vec4(in_map.xy, layer, in_map.z);
    const vec3 d = vec3(0.6, -0.6, 0.0) / float(LT_LAMP_MAP_SIZE);
    return 0.25 * (texture(lt_lamp_shadows, at + d.xxzz) + texture(lt_lamp_shadows, at + d.xyzz) +
                   texture(lt_lamp_shadows, at + d.yxzz) + texture(lt_lamp_shadows, at + d.yyzz));
}
#endif

vec3 lt_from_lamps(lt_Surface surface, vec3 flat_normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < int(lt_scene.eye.w); i++) {
        vec3 way = lt_scene.lamp_places[i].xyz - lt_place;
        float squared = dot(way, way) + 1e-6;
        float near = max(1.0 - squared * lt_scene.lamp_places[i].w, 0.0);
        way *= inversesqrt(squared);
        vec2 cone = lt_scene.lamp_cones[i].xy;
        float within = clamp(dot(way, lt_scene.lamp_ways[i].xyz) * cone.x + cone.y, 0.0, 1.0);
        float share = near * near * near * within * within;
#if LT_LAMP_SHADOWS
        if (lt_scene.lamp_cones[i].z >= 0.0) {
            share *= lt_lamplight(i, flat_normal, way, sqrt(squared));
        }
#endif
        float facing = max(dot(surface.normal, way) * 0.85 + 0.15, 0.0); // A lamp is not a point.
        sum += lt_scene.lamp_colors[i].rgb * share * lt_reflected(surface, way, facing);
    }
    return sum;
}

vec3 lt_ambient_from(vec3 way) {
    return max(lt_scene.ambient[0].rgb + lt_scene.ambient[1].rgb * way.x +
                   lt_scene.ambient[2].rgb * way.y + lt_scene.ambient[3].rgb * way.z,
               0.0);
}

vec3 lt_from_all_round(lt_Surface surface) {
    vec3 light = surface.diffuse * lt_ambient_from(surface.normal);
#if LT_SHINY
    vec3 way = reflect(-surface.to_eye, surface.normal);
    float rough = surface.roughness;
#if LT_PANORAMA
    float last_level = log2(float(textureSize(lt_panorama, 0).x) / 8.0);
    vec3 mirrored = lt_linear(lt_panorama_at(way, sqrt(rough) * last_level)) * lt_scene.film.z;
#else
    vec3 mirrored = mix(lt_scene.reflected[0].rgb, lt_scene.reflected[1].rgb, lt_lowness(way.y));
    mirrored = mix(lt_scene.reflected[2].rgb, mirrored, smoothstep(-0.02 - rough, rough, way.y));
#endif
    float edge = 1.0 - max(dot(surface.normal, surface.to_eye), 0.0);
    vec3 grazing = max(vec3(1.0 - rough), surface.specular);
    vec3 fresnel = mix(surface.specular, grazing, edge * edge * edge * edge * edge);
    light += fresnel * mix(mirrored, lt_ambient_from(way), rough * rough);
#endif
    return light;
}

vec3 lt_tone_mapped(vec3 light) {
    light *= lt_scene.film.x;
#if LT_FILMIC
    light *= 0.8;
    return min(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 1.0);
#else
    // Neutral leaves all below the knee as it is. With no tone mapping, the knee is out of reach.
    float peak = max(max(light.r, light.g), max(light.b, 1e-6)), knee = lt_scene.film.y;
    float shown = peak > knee ? 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee) : peak;
    float paled = peak > knee ? 1.0 - 1.0 / (0.15 * max(peak - 1.0, 0.0) + 1.0) : 0.0;
    return min(mix(light * (shown / peak), vec3(shown), paled), 1.0);
#endif
}

vec3 lt_lit(vec3 color, vec3 flat_normal, vec3 glow) {
    vec3 base = lt_linear(color), normal = flat_normal;
    vec2 finish = lt_surface.xy;
    float open = 1.0;
#if LT_NORMALS
    normal = lt_mapped_normal(normalize(lt_facing)) * (gl_FrontFacing ? 1.0 : -1.0);
#endif
#if LT_METAL_MAP
    finish *= texture(lt_metal_map, lt_map_place(2, lt_uv_sets)).bg;
#endif
#if LT_OCCLUSION_MAP
    open = mix(1.0, texture(lt_occlusion_map, lt_map_place(3, lt_uv_sets)).r, lt_surface.w);
#endif
    lt_Surface surface = lt_Surface(normal, normalize(lt_scene.eye.xyz - lt_place),
                                    base * (1.0 - finish.x), mix(vec3(0.04), base, finish.x),
                                    clamp(finish.y, 0.06, 1.0));
    vec3 sun_way = lt_scene.sun_way.xyz;
    vec3 light = lt_from_all_round(surface) * open + lt_from_lamps(surface, flat_normal) +
                 lt_scene.sun.rgb * lt_sunshine(flat_normal) *
                     lt_reflected(surface, sun_way, max(dot(normal, sun_way), 0.0));
    return lt_srgb(lt_tone_mapped(light + glow));
}

void main() {
    vec4 color = vec4(sqrt(max(lt_color_given.rgb, 0.0)), lt_color_given.a);
    vec3 normal = normalize(gl_FrontFacing ? lt_facing : -lt_facing), glow = lt_glow.rgb * lt_own.rgb;
#if LT_IMAGE
    color *= texture(lt_image, lt_uv);
#endif
#if LT_GLOW_MAP
    glow *= lt_linear(texture(lt_glow_map, lt_map_place(4, lt_uv_sets)).rgb);
#endif
    // A surface that does not blend is all there or not at all, until its node fades it.
#if LT_CUTOUT
    if (color.a < lt_glow.w) {
        discard;
    }
#endif
    color.a = (LT_SOLID == 1 ? 1.0 : color.a) * lt_own.a;
#if LT_MATERIAL
    lt_frame = lt_edges;
    lt_tint = vec4(sqrt(max(lt_color_given.rgb, 0.0)), lt_color_given.a * lt_own.a);
    lt_pixel = (lt_in_clip.xy / lt_in_clip.w * vec2(0.5, -0.5) + 0.5) * lt_screen_size;
    lt_position = lt_place;
    lt_normal = normal;
    lt_to_eye = normalize(lt_scene.eye.xyz - lt_place);
    lt_emission = vec3(0.0);
    color = clamp(shade(color, lt_uv), 0.0, 1.0);
    if (color.a < lt_alphas.x || color.a >= lt_alphas.y) {
        discard;
    }
    glow += lt_linear(max(lt_emission, 0.0));
#endif
#if LT_LIT
    color.rgb = lt_lit(color.rgb, normal, glow);
#elif LT_MATERIAL
    color.rgb = min(color.rgb + lt_emission, 1.0);
#endif
    // What adds or multiplies fades to nothing in the fog, and not to the fog's colour.
    float fog = clamp((distance(lt_place, lt_scene.eye.xyz) - lt_scene.sky.w) * lt_scene.horizon.w, 0.0, 1.0);
#if LT_FADES_IN_FOG
    color.a *= 1.0 - fog;
#else
    color.rgb = mix(color.rgb, lt_scene.horizon.rgb, fog);
#endif
    lt_out = vec4(color.rgb * (LT_PREMULTIPLIED == 1 ? color.a : 1.0), color.a);
}
#endif
