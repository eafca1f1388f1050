// Everything in 2D. Pictures have straight alpha, and what is written has been multiplied by it.
#if LT_GRADIENT
#define LT_TINT
#else
#define LT_TINT LT_FLAT
#endif
#define LT_FRAMED (LT_CRISP + LT_FILTERED + LT_MATERIAL + LT_NORMALS > 0)
#define LT_PLACED (LT_MATERIAL + LT_LIT + LT_CLIPPED > 0)

LT_VARYING vec2 lt_uv;
LT_TINT LT_VARYING vec4 lt_color_given;
#if LT_FRAMED
LT_FLAT LT_VARYING vec4 lt_edges; // Of the frame: left, top, right and bottom.
#endif
#if LT_PLACED
LT_VARYING vec2 lt_at; // In the draw list.
#endif

#if LT_VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 edges;
uniform vec4 lt_to_clip;

void main() {
    lt_uv = texel;
    lt_color_given = color;
#if LT_FRAMED
    lt_edges = edges;
#endif
#if LT_PLACED
    lt_at = position;
#endif
    gl_Position = vec4(position * lt_to_clip.xy + lt_to_clip.zw, 0.0, 1.0);
}
#else
uniform sampler2D lt_image, lt_normal_map, lt_light, lt_light_x, lt_light_y;
uniform vec3 lt_to_world[2], lt_to_square[2], lt_to_box[2], lt_ambient;
uniform vec2 lt_to_light;
out vec4 lt_out;

vec2 lt_apply(vec3 rows[2], vec2 point) {
    return vec2(dot(rows[0], vec3(point, 1.0)), dot(rows[1], vec3(point, 1.0)));
}

// Filtering must not reach the frame's neighbours in the sheet.
vec2 lt_within_frame(vec2 uv, vec2 margin) {
#if LT_FRAMED && !LT_REPEATS
    margin = min(margin, (lt_edges.zw - lt_edges.xy) * 0.5);
    return clamp(uv, lt_edges.xy + margin, lt_edges.zw - margin);
#else
    return uv;
#endif
}

// An enlarged pixel keeps its colour, and blends with the next over one pixel of the target.
vec2 lt_sample_place() {
#if LT_CRISP || LT_FILTERED
    vec2 size = vec2(textureSize(lt_image, 0)), at = lt_uv * size;
    vec2 across = dFdx(at), down = dFdy(at), span = sqrt(across * across + down * down);
#if LT_CRISP
    vec2 seam = floor(at + 0.5);
    vec2 blended = seam + clamp((at - seam) / max(span, 1e-5), -0.5, 0.5);
    return lt_within_frame(mix(blended, floor(at) + 0.5, step(0.99, span)) / size, 0.5 / size);
#else
    return lt_within_frame(lt_uv, 0.5 * max(span, 1.0) / size);
#endif
#else
    return lt_uv;
#endif
}

#if LT_LIT
// See light.glsl. A flat normal map changes nothing.
vec3 lt_light_here(vec2 uv) {
    vec3 light = texture(lt_light, lt_at * lt_to_light).rgb;
#if LT_NORMALS
    mat2 to_list = mat2(dFdx(lt_at), dFdy(lt_at)) * inverse(mat2(dFdx(lt_uv), dFdy(lt_uv)));
    vec3 normal = normalize(texture(lt_normal_map, uv).xyz * 2.0 - 1.0);
    vec2 tilt = normal.x * normalize(to_list[0]) - normal.y * normalize(to_list[1]);
    vec3 from_x = 2.0 * texture(lt_light_x, lt_at * lt_to_light).rgb - light;
    vec3 from_y = 2.0 * texture(lt_light_y, lt_at * lt_to_light).rgb - light;
    light = max(light * normal.z + 1.5 * (from_x * tilt.x + from_y * tilt.y), 0.0);
#endif
    return lt_ambient + light * LT_BRIGHTEST_LIGHT;
}
#endif

void main() {
    vec2 uv = lt_sample_place();
    vec4 color = lt_color_given;
#if LT_PREMULTIPLIED
    color.rgb *= color.a;
#endif
#if LT_IMAGE
    color *= texture(lt_image, uv);
#endif
#if LT_MATERIAL
    lt_frame = vec4(lt_edges.xy, lt_edges.zw - lt_edges.xy);
    lt_tint = lt_color_given;
    lt_pixel = lt_at;
    lt_position = vec3(lt_apply(lt_to_world, lt_at), 0.0);
    lt_normal = lt_to_eye = vec3(0.0, 0.0, 1.0);
    lt_emission = vec3(0.0);
#if LT_BOXED
    lt_frame = vec4(0.0, 0.0, 1.0, 1.0);
    vec2 place = lt_apply(lt_to_box, lt_at);
#else
    vec2 place = lt_within_frame(lt_uv, float(LT_IMAGE) / 64.0 / vec2(textureSize(lt_texture, 0)));
#endif
    color = clamp(shade(color, place), 0.0, 1.0);
#endif
#if LT_LIT
    color.rgb = min(color.rgb * lt_light_here(uv), 1.0);
#endif
#if !LT_PREMULTIPLIED
    color.rgb *= color.a;
#endif
#if LT_CLIPPED
    vec2 in_square = lt_apply(lt_to_square, lt_at);
    vec2 inside = clamp(min(in_square, 1.0 - in_square) / fwidth(in_square) + 0.5, 0.0, 1.0);
    color *= inside.x * inside.y;
#endif
#if LT_DARKENS
    // Where the canvas is clear there is nothing to multiply, so a black that is as dark stands in.
    color.rgb += 1.0 - color.a;
    color.a = 1.0 - dot(color.rgb, vec3(0.299, 0.587, 0.114));
#endif
    lt_out = max(color, 0.0); // With products alone, llvmpipe 22 takes a short cut that is wrong.
}
#endif
