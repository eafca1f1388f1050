uniform float strength;

vec4 shade(vec4 color, vec2 uv) {
    return texture(lt_texture, uv + vec2(strength * sin(lt_pixel.y * 0.2 + lt_time * 4.0), 0.0));
}
