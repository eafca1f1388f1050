uniform float strength;
uniform vec4 tone;
uniform sampler2D pattern;

vec4 shade(vec4 color, vec2 uv) {
    float left = texture(pattern, uv).r - strength;
    return vec4(mix(tone.rgb, color.rgb, smoothstep(0.04, 0.09, left)),
                color.a * smoothstep(0.0, 0.02, left));
}
