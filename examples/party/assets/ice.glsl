// Cracks spread over a slab as it wears.
uniform float wear;

vec2 scatter(vec2 p) {
    return fract(sin(vec2(dot(p, vec2(127.1, 311.7)), dot(p, vec2(269.5, 183.3)))) * 43758.5453);
}

vec4 shade(vec4 color, vec2 uv) {
    if (wear <= 0.0) {
        return color;
    }
    // A crack lies where the two nearest of some scattered points are equally near.
    vec2 p = lt_position.xy / 24.0;
    float first = 9.0, second = 9.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3 - 1, i / 3 - 1);
        float away = distance(p, cell + scatter(cell));
        second = min(second, max(first, away));
        first = min(first, away);
    }
    float crack = smoothstep(0.03 + 0.13 * wear, 0.05 * wear, second - first) * min(wear * 4.0, 1.0);
    vec3 wet = color.rgb * mix(vec3(1.0), vec3(0.55, 0.75, 0.95), wear);
    return vec4(mix(wet, vec3(0.08, 0.2, 0.48), crack * 0.85), color.a);
}
