// One triangle that covers the picture, behind all else.
LT_VARYING vec3 lt_way;

#if LT_VERTEX
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    vec4 place = lt_scene.clip_to_world * vec4(corner, 0.9, 1.0);
    lt_way = place.xyz / place.w - lt_scene.eye.xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
out vec4 lt_out;

void main() {
    vec3 way = normalize(lt_way);
#if LT_PANORAMA
    lt_out = vec4(lt_panorama_at(way, 0.0), 1.0);
#else
    lt_out = vec4(mix(lt_scene.sky.rgb, lt_scene.horizon.rgb, lt_lowness(way.y)), 1.0);
#endif
}
#endif
