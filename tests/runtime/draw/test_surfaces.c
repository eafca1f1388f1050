// How light meets surfaces in 3D: glTF's maps, lamps, the sky, Materials and particles.
#include "runtime/render/3d/quality.h"
#include "support/artist.h"
#include "support/models.h"

#define FACING_SQUARE "<node kind='Camera3D' position='0.5 0.5 1.5'/>"
#define FROM_ABOVE                                                                                 \
    "<node kind='Camera3D' position='0 10 0' rotation='-90 0 0'/><node kind='Mesh' shape='plane' " \
    "size='20 1 20'/>"
#define NIGHT "<node kind='Atmosphere' ambient='#000000' tone_mapping='none'/>"
#define MATT "'pbrMetallicRoughness':{'metallicFactor':0}"

static uint32_t color_of(float x, float y, float z) {
    LtVec2 at = {0};
    Picture picture = shoot();
    assert_true(lt_world_to_screen(lt_vec3(x, y, z), &at));
    return picture_at(picture, (int)at.x, (int)at.y);
}

// The square of models.h, whose texture 0 has these pixels.
static void play_square(const char *material, const char *pixels, const char *sampler,
                        const char *nodes) {
    static int count;
    const char *name = format("square%d", ++count);
    picture_write(play_project(), format("%s.png", name), pixels);
    gltf_write(
        play_project(), format("%s.gltf", name),
        (Gltf){.material = material,
               .rest = format("'samplers':[{'magFilter':9728%s}],'images':[{'uri':'%s.png'}],"
                              "'textures':[{'source':0,'sampler':0}]",
                              sampler, name)});
    play_nodes(FACING_SQUARE "<node kind='Mesh' model='%s.gltf'/>%s", name, nodes);
}

#define SUN(rotation, energy)                                                                      \
    "<node kind='DirectionalLight' rotation='" rotation "' energy='" energy "'/>"

TEST(light_adds_up_as_light_does_and_tone_mapping_keeps_what_is_too_bright) {
    play_square(MATT, "w", "", NIGHT SUN("0 60 0", "1"));
    assert_near(color_of(0.5f, 0.5f, 0), 0xbcbcbc); // Half of the light is not half of 255.
    play_square(MATT, "w", "", "<node kind='Atmosphere' ambient='#000000'/>" SUN("0 0 0", "1"));
    uint32_t bright = color_of(0.5f, 0.5f, 0);
    lt_find(LtAtmosphere)->exposure = 2;
    assert_in_range(color_of(0.5f, 0.5f, 0), bright + 1, WHITE - 1);
}

TEST(a_map_wraps_as_its_sampler_says) {
    const char *const samplers[] = {"", ",'wrapS':33071", ",'wrapS':33648"};
    const uint32_t third[] = {RED, BLUE, BLUE}, fourth[] = {BLUE, BLUE, RED};
    for (int i = 0; i < 3; i++) {
        play_square("'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0,'extensions':{'KHR_"
                    "texture_transform':{'scale':[2,1]}}}",
                    "rb", samplers[i], NIGHT);
        assert_int_equal(color_of(0.12f, 0.5f, 0), RED);
        assert_int_equal(color_of(0.62f, 0.5f, 0), third[i]);
        assert_int_equal(color_of(0.88f, 0.5f, 0), fourth[i]);
    }
}

TEST(a_normal_map_tilts_and_an_occlusion_map_shades_only_the_light_from_all_round) {
    play_square(MATT ",'normalTexture':{'index':0}", "wc", "", NIGHT SUN("0 45 0", "1"));
    assert_near(color_of(0.25f, 0.5f, 0), 0xe9e9e9);
    assert_near(color_of(0.75f, 0.5f, 0), BLACK);
    play_square(MATT ",'normalTexture':{'index':0}", "wm", "", NIGHT SUN("-45 0 0", "1"));
    assert_near(color_of(0.25f, 0.5f, 0), 0xe9e9e9); // Green is up.
    play_square(MATT ",'occlusionTexture':{'index':0}", "rb", "",
                "<node kind='Atmosphere' ambient='#ffffff'/>");
    assert_true(color_of(0.25f, 0.5f, 0) > 0xc00000);
    assert_int_equal(color_of(0.75f, 0.5f, 0), BLACK);
}

TEST(smooth_metal_mirrors_the_sky_and_what_is_rough_and_matt_takes_the_sun) {
    play_square("'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}}", "bg", "",
                "<node kind='Atmosphere' sky='#0000ff' horizon='#0000ff'/>"
                "<node kind='DirectionalLight' rotation='0 60 0' color='#ff0000'/>");
    uint32_t metal = color_of(0.25f, 0.7f, 0), matt = color_of(0.75f, 0.7f, 0);
    assert_true(metal >> 16 < 16 && (metal & 255) > 200);
    assert_true(matt >> 16 > 150);
}

TEST(the_sky_lights_from_above) {
    picture_write(play_project(), "assets/sky.png", "gggg/gggg/rrrr/rrrr");
    play_nodes(
        "<node kind='Camera3D' position='0 0 4'/><node kind='Mesh' shape='sphere' size='2 2 2'/>"
        "<node kind='Atmosphere' panorama='assets/sky.png'/>" SUN("0 0 0", "0"));
    uint32_t top = color_of(0, 0.9f, 0.4f), bottom = color_of(0, -0.9f, 0.4f);
    assert_true((top >> 8 & 255) > (top >> 16) + 100 && bottom >> 16 > (bottom >> 8 & 255) + 100);
}

TEST(a_spot_light_keeps_to_its_cone_and_lamps_cast_shadows_when_asked) {
    play_nodes(FROM_ABOVE NIGHT "<node kind='SpotLight' position='0 3 0' rotation='-90 0 0'/>");
    assert_true(color_of(1, 0, 0) > 0x800000);
    assert_int_equal(color_of(2, 0, 0), BLACK);
    const char *const lamps[] = {"kind='PointLight'",
                                 "kind='SpotLight' angle='150' rotation='-90 0 0'"};
    for (int i = 0; i < 2; i++) {
        play_nodes(FROM_ABOVE NIGHT "<node %s position='0 2 0' range='12'/><node kind='Mesh' "
                                    "position='1 1 0' size='0.4 0.4 0.4'/>",
                   lamps[i]);
        uint32_t lit = color_of(2, 0, 0);
        assert_true(lit > 0x800000);
        lt_find(LtPointLight)->shadows = true;
        assert_int_equal(color_of(2, 0, 0), BLACK);
        assert_near(color_of(-2, 0, 0), lit);
    }
}

TEST(a_material_colours_a_mesh_makes_it_glow_and_cuts_holes_in_it) {
    write_file(play_project(), "assets/half.glsl",
               "vec4 shade(vec4 color, vec2 uv) {\n lt_emission = vec3(0, 1, 0);\n return "
               "vec4(color.rgb, lt_position.x > 0.0);\n}");
    play_nodes(NIGHT "<node kind='Camera3D' position='0 0 3'/><node kind='Mesh'>" SCRIPT(
        "Material", PROP("shader", "assets/half.glsl")) "</node>");
    assert_int_equal(color_of(0.25f, 0, 0.5f), GREEN);
    assert_int_equal(color_of(-0.25f, 0, 0.5f), BLACK);
}

TEST(copies_of_a_mesh_take_no_more_draw_calls_than_one) {
    play_nodes(FROM_ABOVE "<node kind='Mesh'/>");
    shoot();
    int calls = shot_draw_calls;
    for (int i = 0; i < 500; i++) {
        LtNode *copy = lt_node_spawn(NULL, "Mesh");
        copy->position = lt_vec3_rotate_y(lt_vec3(3, 0, 0), (float)i);
        copy->color = i % 2 ? LT_RED : LT_BLUE;
    }
    assert_true((color_of(3, 0.5f, 0) & 0xff00) == 0);
    assert_int_equal(shot_draw_calls, calls);
}

TEST(particles_fly_in_the_world_and_are_one_draw_call) {
    play_nodes("<node kind='Camera3D' position='0 0 5'/><node kind='Emitter3D' burst='50' "
               "velocity='2 0 0' "
               "texture='assets/white.png' start_color='#ff0000' end_color='#ff0000'/>");
    play_steps(30);
    lt_find(LtEmitter3D)->node.position.y = 1;
    assert_int_equal(color_of(1, 0, 0), RED);
    assert_int_equal(shot_draw_calls, 1);
    play_steps(31);
    assert_int_equal(lt_find(LtEmitter3D)->count, 0);
}

TEST(slow_frames_in_a_row_cost_antialiasing_and_then_pixels_and_quick_ones_win_them_back) {
    Quality quality = {0};
    for (int i = 0; i < 100; i++) {
        quality_note_frame(&quality, i % 3 ? 0.2 : 0.03);
    }
    assert_true(quality_is_antialiased(quality));
    for (int i = 0; i < 100; i++) {
        quality_note_frame(&quality, 0.2);
    }
    assert_false(quality_is_antialiased(quality));
    assert_int_equal(quality_pixels(quality, 1280), 640);
    for (int i = 0; i < 1000; i++) {
        quality_note_frame(&quality, 0.005);
    }
    assert_true(quality_is_antialiased(quality) && quality_pixels(quality, 1280) == 1280);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_adds_up_as_light_does_and_tone_mapping_keeps_what_is_too_bright),
        cmocka_unit_test(a_map_wraps_as_its_sampler_says),
        cmocka_unit_test(
            a_normal_map_tilts_and_an_occlusion_map_shades_only_the_light_from_all_round),
        cmocka_unit_test(smooth_metal_mirrors_the_sky_and_what_is_rough_and_matt_takes_the_sun),
        cmocka_unit_test(the_sky_lights_from_above),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone_and_lamps_cast_shadows_when_asked),
        cmocka_unit_test(a_material_colours_a_mesh_makes_it_glow_and_cuts_holes_in_it),
        cmocka_unit_test(copies_of_a_mesh_take_no_more_draw_calls_than_one),
        cmocka_unit_test(particles_fly_in_the_world_and_are_one_draw_call),
        cmocka_unit_test(
            slow_frames_in_a_row_cost_antialiasing_and_then_pixels_and_quick_ones_win_them_back),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
