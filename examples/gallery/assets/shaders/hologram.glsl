uniform vec4 tone;

vec4 shade(vec4 color, vec2 uv) {
    float rim = 1.0 - abs(dot(lt_normal, lt_to_eye));
    float lines = 0.5 + 0.5 * sin(lt_position.y * 60.0 - lt_time * 6.0);
    return vec4(tone.rgb, rim * rim + 0.3 * lines);
}
