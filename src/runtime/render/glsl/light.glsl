// Adds one 2D light to the light buffer. For normal maps two more buffers hold the same light,
// weighted by the x and the y of the way to it, each moved from -1..1 to 0..1.
LT_VARYING vec2 lt_own; // From the light, in shares of its range.

uniform vec3 lt_to_list[2];

#if LT_VERTEX
uniform vec4 lt_to_clip;

void main() {
    lt_own = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    vec2 at = vec2(dot(lt_to_list[0], vec3(lt_own, 1.0)), dot(lt_to_list[1], vec3(lt_own, 1.0)));
    gl_Position = vec4(at * lt_to_clip.xy + lt_to_clip.zw, 0.0, 1.0);
}
#else
uniform sampler2D lt_image, lt_shadows;
uniform vec4 lt_color;   // Its w is the light's height.
uniform vec4 lt_surface; // Half of its cone and its softness, in turns; and its row of shadows.
layout(location = 0) out vec4 lt_out;
#if LT_NORMALS
layout(location = 1) out vec4 lt_out_x;
layout(location = 2) out vec4 lt_out_y;
#endif

const int TAPS = 7;

float lit_share(float turns, float distance) {
    int rays = textureSize(lt_shadows, 0).x;
    float sum = 0.0, fade = max(fwidth(distance), 1e-4);
    for (int i = 0; i < TAPS; i++) {
        float ray = fract(turns + 0.5 + lt_surface.y * (float(i) / float(TAPS - 1) - 0.5)) * float(rays);
        float reach = texelFetch(lt_shadows, ivec2(min(int(ray), rays - 1), int(lt_surface.z)), 0).r;
        sum += clamp((reach - distance) / fade + 0.5, 0.0, 1.0);
    }
    return sum / float(TAPS);
}

void main() {
    float squared = dot(lt_own, lt_own), near = max(1.0 - squared, 0.0);
#if LT_IMAGE
    vec4 shape = texture(lt_image, lt_own * 0.5 + 0.5);
    vec3 light = lt_color.rgb * shape.rgb * shape.a;
#else
    vec3 light = lt_color.rgb * near * near;
#endif
#if LT_SHADOWED || LT_CONE
    float turns = atan(lt_own.y, lt_own.x) / 6.2831853;
#endif
#if LT_CONE
    light *= 1.0 - smoothstep(0.7 * lt_surface.x, lt_surface.x, abs(turns));
#endif
#if LT_SHADOWED
    light *= lit_share(turns, sqrt(squared));
#endif
    lt_out = vec4(light / LT_BRIGHTEST_LIGHT, 0.0);
#if LT_NORMALS
    vec2 way = -vec2(dot(lt_to_list[0].xy, lt_own), dot(lt_to_list[1].xy, lt_own));
    way = normalize(vec3(way, lt_color.w + 1e-4)).xy * 0.5 + 0.5;
    lt_out_x = lt_out * way.x;
    lt_out_y = lt_out * way.y;
#endif
}
#endif
