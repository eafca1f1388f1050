// Dark water, in which the northern lights and the stars are mirrored.
float hash(vec2 p) {
    return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5453);
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), f.x), f.y);
}

vec4 shade(vec4 color, vec2 uv) {
    vec2 p = lt_position.xy;
    float swell = noise(p * vec2(0.016, 0.045) + lt_time * vec2(0.25, 0.4));
    float drift = noise(p * 0.004 + lt_time * 0.06);
    float band = sin(p.y * 0.011 + p.x * 0.006 + drift * 4.5 + swell * 0.55 + lt_time * 0.2);
    vec3 glow = mix(vec3(0.05, 0.75, 0.55), vec3(0.55, 0.2, 0.85), smoothstep(-420.0, 420.0, p.x));
    vec3 water = vec3(0.03, 0.08, 0.22) + glow * pow(band * 0.5 + 0.5, 3.0) * (0.35 + swell * 0.3);
    water += vec3(0.1, 0.2, 0.3) * smoothstep(0.025, 0.0, abs(swell - 0.72)) * (0.25 + drift * 0.5);

    vec2 cell = floor(p / 38.0);
    vec2 star = (cell + 0.2 + 0.6 * vec2(hash(cell), hash(cell + 7.0))) * 38.0;
    float twinkle = max(sin(lt_time * 1.5 + hash(cell + 3.0) * 40.0), 0.0);
    water += smoothstep(2.0, 0.3, distance(p, star)) * twinkle * step(0.6, hash(cell + 5.0));
    return vec4(water * (1.1 - 0.5 * length(p) / 560.0), 1.0);
}
