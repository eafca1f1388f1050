#include "runtime/render/shaders.h"

#include "runtime/render/lighting.h"

#define LIGHTING_BLOCK                                                                             \
    "layout(std140) uniform Lighting {\n"                                                          \
    "    mat4 world_to_clip, clip_to_world, world_to_shadow;\n"                                    \
    "    vec4 eye, sun_way, sun, ambient, sky, horizon;\n"                                         \
    "    vec4 point_light_places[POINT_LIGHTS], point_light_colors[POINT_LIGHTS];\n"               \
    "};\n"

static const char model_vertex[] = LIGHTING_BLOCK
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 texel;\n"
    "layout(location = 3) in vec4 paint;\n"
    "uniform vec4 color, uv;\n"
    "out vec3 place, facing;\n"
    "centroid out vec2 in_image;\n"
    "centroid out vec4 tint;\n"
    "#if BONES\n"
    "layout(location = 4) in vec4 bone;\n"
    "layout(location = 5) in vec4 weight;\n"
    "uniform mat4 bones[BONES];\n"
    "#else\n"
    "uniform mat4 to_world;\n"
    "#endif\n"
    "void main() {\n"
    "#if BONES\n"
    "    mat4 to_world = bones[int(bone.x)] * weight.x + bones[int(bone.y)] * weight.y +\n"
    "                    bones[int(bone.z)] * weight.z + bones[int(bone.w)] * weight.w;\n"
    "#endif\n"
    "    mat3 m = mat3(to_world);\n"
    "    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));\n"
    "    facing = normalize(cofactors * normal) * (dot(cofactors[0], m[0]) < 0.0 ? -1.0 : 1.0);\n"
    "    place = (to_world * vec4(position, 1.0)).xyz;\n"
    "    in_image = uv.xy + texel * uv.zw;\n"
    "    tint = paint * color;\n"
    "    gl_Position = (DEPTH == 1 ? world_to_shadow : world_to_clip) * vec4(place, 1.0);\n"
    "}\n";

static const char model_fragment[] = LIGHTING_BLOCK
    "uniform sampler2D image;\n"
    "uniform vec4 glow;\n" // Its w is the cutoff.
    "in vec3 place, facing;\n"
    "centroid in vec2 in_image;\n"
    "centroid in vec4 tint;\n"
    "out vec4 pixel;\n"
    "#if SHADOWED\n"
    "uniform highp sampler2DShadow shadow_map;\n"
    "float sunshine(vec3 normal) {\n"
    "    vec3 lifted = place + (normal * 1.75 + sun_way.xyz) * sun_way.w;\n"
    "    vec3 at = (world_to_shadow * vec4(lifted, 1.0)).xyz;\n"
    "    float outside = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), at.z));\n"
    "    at = at * 0.5 + 0.5;\n"
    "    const vec3 d = vec3(0.6, -0.6, 0.0) / float(MAP_SIZE);\n"
    "    float lit = texture(shadow_map, at + d.xxz) + texture(shadow_map, at + d.xyz) +\n"
    "                texture(shadow_map, at + d.yxz) + texture(shadow_map, at + d.yyz);\n"
    "    return mix(lit * 0.25, 1.0, outside);\n"
    "}\n"
    "#else\n"
    "float sunshine(vec3 normal) { return 1.0; }\n"
    "#endif\n"
    "vec3 light_on(vec3 normal) {\n"
    "    vec3 light = ambient.rgb * (0.8 + 0.2 * normal.y + 0.08 * normal.z) +\n"
    "                 sun.rgb * max(dot(normal, sun_way.xyz), 0.0) * sunshine(normal);\n"
    "    for (int i = 0; i < int(eye.w); i++) {\n"
    "        vec3 way = point_light_places[i].xyz - place;\n"
    "        float squared = dot(way, way) + 1e-6;\n"
    "        float near = max(1.0 - squared * point_light_places[i].w, 0.0);\n"
    "        float turned = max(dot(normal, way) * inversesqrt(squared) * 0.85 + 0.15, 0.0);\n"
    "        light += point_light_colors[i].rgb * (near * near * near * turned);\n"
    "    }\n"
    "    return light;\n"
    "}\n"
    "void main() {\n"
    "    pixel = tint;\n"
    "#if IMAGE\n"
    "    pixel *= texture(image, in_image);\n"
    "#endif\n"
    "#if CUTOUT\n"
    "    if (pixel.a < glow.w) discard;\n"
    "#endif\n"
    "#if LIT\n"
    "    vec3 light = light_on(normalize(gl_FrontFacing ? facing : -facing));\n"
    "    pixel.rgb = min(sqrt(pixel.rgb * pixel.rgb * light + glow.rgb * glow.rgb), 1.0);\n"
    "#endif\n"
    "    float fog = clamp((distance(place, eye.xyz) - sky.w) * horizon.w, 0.0, 1.0);\n"
    "    pixel.rgb = mix(pixel.rgb, horizon.rgb, fog);\n"
    "}\n";

// One triangle that covers the picture, behind all else.
static const char sky_vertex[] = LIGHTING_BLOCK
    "out vec3 way;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);\n"
    "    vec4 place = clip_to_world * vec4(corner, 0.9, 1.0);\n"
    "    way = place.xyz / place.w - eye.xyz;\n"
    "    gl_Position = vec4(corner, 1.0, 1.0);\n"
    "}\n";

static const char sky_fragment[] =
    LIGHTING_BLOCK "in vec3 way;\n"
                   "out vec4 pixel;\n"
                   "void main() {\n"
                   "    float low = 1.0 - max(normalize(way).y, 0.0);\n"
                   "    pixel = vec4(mix(sky.rgb, horizon.rgb, low * low * low * low), 1.0);\n"
                   "}\n";

static Shader make(int variant) {
    char prelude[256];
    snprintf(prelude, sizeof prelude,
             "#define POINT_LIGHTS %d\n#define MAP_SIZE %d\n#define BONES %d\n#define IMAGE %d\n"
             "#define CUTOUT %d\n#define LIT %d\n#define SHADOWED %d\n#define DEPTH %d\n",
             MOST_POINT_LIGHTS, SHADOW_MAP_SIZE, variant & SHADER_BONES ? MODEL_MAX_BONES : 0,
             !!(variant & SHADER_IMAGE), !!(variant & SHADER_CUTOUT), !!(variant & SHADER_LIT),
             !!(variant & SHADER_SHADOWED), !!(variant & SHADER_DEPTH));
    GLuint program = variant == SHADER_SKY ? gl_program(prelude, sky_vertex, sky_fragment)
                                           : gl_program(prelude, model_vertex, model_fragment);
    if (!program) {
        return (Shader){.was_tried = true};
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    return (Shader){true,
                    program,
                    glGetUniformLocation(program, "to_world"),
                    glGetUniformLocation(program, "bones"),
                    glGetUniformLocation(program, "color"),
                    glGetUniformLocation(program, "glow"),
                    glGetUniformLocation(program, "uv")};
}

const Shader *shader_use(Shader variants[SHADER_VARIANTS], int variant) {
    Shader *shader = &variants[variant];
    if (!shader->was_tried) {
        *shader = make(variant);
    }
    glUseProgram(shader->program);
    return shader->program ? shader : NULL;
}
