vec4 shade(vec4 color, vec2 uv) {
    return color;
}
