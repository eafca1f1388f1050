uniform float glow;

vec4 shade(vec4 color, vec2 uv) {
    return vec4(color.rgb + glow * sin(lt_time), color.a);
}
