// Gives a canvas's picture straight alpha, as a Material's shader expects of any picture.
#if LT_VERTEX
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
uniform sampler2D lt_image;
out vec4 lt_out;

// What has been added to nothing has colour and no alpha.
vec4 read(ivec2 at) {
    vec4 color = texelFetch(lt_image, clamp(at, ivec2(0), textureSize(lt_image, 0) - 1), 0);
    return vec4(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 own = read(at), color = own;
    if (own.a == 0.0) { // Filtering will mix this in, so it takes the colour of what is beside it.
        color = read(at + ivec2(1, 0)) + read(at - ivec2(1, 0)) + read(at + ivec2(0, 1)) +
                read(at - ivec2(0, 1));
    }
    lt_out = vec4(color.rgb / max(color.a, 1e-4), own.a);
}
#endif
