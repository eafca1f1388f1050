uniform float strength;
uniform vec4 tone;

vec4 shade(vec4 color, vec2 uv) {
    float near = 0.0;
    for (float angle = 0.0; angle < 6.28; angle += 0.4) {
        near = max(near, texture(lt_texture, uv + strength * vec2(cos(angle), sin(angle))).a);
    }
    return mix(vec4(tone.rgb, near), color, color.a);
}
