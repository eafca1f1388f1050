uniform float flash;

vec4 shade(vec4 color, vec2 uv) {
    return vec4(mix(color.rgb, vec3(1.0), flash), color.a);
}
