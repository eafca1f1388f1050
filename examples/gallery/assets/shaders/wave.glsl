uniform float strength;

vec4 shade(vec4 color, vec2 uv) {
    return texture(lt_texture, uv + vec2(0.0, strength * sin(uv.x * 9.0 - lt_time * 3.0)));
}
