// What reaches the screen in 3D, and where nodes are in it.
#include "support/play.h"
#include "support/screen.h"

#include "runtime/world/settings.h"

enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00 };

#define CAMERA "<node kind='Camera3D' name='Eye' position='0 0 5'/>"
#define FROM_ABOVE "<node kind='Camera3D' position='0 10 0' rotation='-90 0 0'/>"
#define GROUND "<node kind='Mesh' shape='plane' size='20 1 20'/>"

static uint32_t color_of(Picture picture, float x, float y, float z) {
    LtVec2 at = {0};
    assert_true(lt_world_to_screen(lt_vec3(x, y, z), &at));
    return picture_at(picture, (int)at.x, (int)at.y);
}

static int green_of(Picture picture, float x, float y, float z) {
    return (int)(color_of(picture, x, y, z) >> 8 & 255);
}

#define assert_at(vector, ...) assert_true(lt_vec3_distance(vector, lt_vec3(__VA_ARGS__)) < 1e-3f)

TEST(a_camera_looks_down_its_minus_z_with_y_up_and_near_things_hide_far_ones) {
    play_nodes(CAMERA "<node kind='Mesh' unlit='true' color='#ff0000' position='0 0 1'/>"
                      "<node kind='Mesh' unlit='true' color='#00ff00' position='0.7 0.7 0'/>"
                      "<node kind='Mesh' unlit='true' color='#0000ff' position='0 0 7'/>");
    Picture picture = shoot();
    assert_int_equal(picture_at(picture, 128 + 20, 96 - 20), RED);
    assert_int_equal(picture_at(picture, 128 + 45, 96 - 45), GREEN);
    assert_int_equal(picture_count(picture, BLUE), 0);
    play_node("Eye")->rotation.y = 180;
    assert_int_equal(picture_at(shoot(), 128, 96), BLUE);
}

TEST(each_shape_fills_its_size_and_a_capsules_ends_stay_round) {
    const char *const shapes[] = {"box", "sphere", "capsule", "plane"};
    const uint32_t at_corner[] = {RED, BLACK, BLACK, RED}, at_shoulder[] = {RED, BLACK, RED, RED};
    for (int i = 0; i < 4; i++) {
        play_nodes(CAMERA "<node kind='Mesh' unlit='true' color='#ff0000' shape='%s' %s/>",
                   shapes[i], i == 3 ? "size='1 1 3' rotation='90 0 0'" : "size='1 3 0.01'");
        Picture picture = shoot();
        assert_int_equal(color_of(picture, 0, 1.42f, 0), RED);
        assert_int_equal(color_of(picture, 0, 1.58f, 0), BLACK);
        assert_int_equal(color_of(picture, 0.44f, 0, 0), RED);
        assert_int_equal(color_of(picture, 0.44f, 1.42f, 0), at_corner[i]);
        assert_int_equal(color_of(picture, 0.44f, 1, 0), at_shoulder[i]);
    }
}

TEST(a_texture_is_upright_and_a_mirrored_mesh_is_not_inside_out) {
    play_nodes(CAMERA "<node kind='Mesh' name='M' unlit='true' texture='assets/four.png'/>");
    assert_int_equal(color_of(shoot(), -0.25f, 0.25f, 0.5f), RED);
    assert_int_equal(color_of(shoot(), 0.25f, -0.25f, 0.5f), YELLOW);
    play_node("M")->scale.x = -1;
    assert_int_equal(color_of(shoot(), -0.25f, 0.25f, 0.5f), GREEN);
}

TEST(a_billboard_faces_the_camera_and_an_upright_one_only_turns) {
    play_nodes("<node kind='Camera3D' position='5 0 0' rotation='0 90 0'/>"
               "<node kind='Billboard' texture='assets/four.png'/>");
    assert_int_equal(color_of(shoot(), 0, 0.25f, 0.25f), RED);
    assert_int_equal(color_of(shoot(), 0, -0.25f, -0.25f), YELLOW);
    play_nodes(FROM_ABOVE
               "<node kind='Billboard' name='B' texture='assets/four.png' frame_size='1 1' "
               "frame='2'/>");
    assert_int_equal(color_of(shoot(), 0, 0, 0), BLUE);
    lt_node_as(play_node("B"), LtBillboard)->upright = true;
    assert_int_equal(picture_count(shoot(), BLUE), 0);
}

TEST(with_no_camera_and_no_light_all_is_in_view_and_its_faces_differ) {
    play_nodes("<node kind='Mesh' position='100 50 -300' size='40 40 40' color='#c0c0c0'/>");
    Picture picture = shoot();
    int top = green_of(picture, 100, 70, -300), front = green_of(picture, 100, 50, -280);
    int side = green_of(picture, 120, 50, -300);
    assert_true(top > front + 10 && front > side + 10 && side > 60);
    assert_int_equal(picture_count_in(picture, BLACK, 0, 0, 256, 4), 256 * 4);
}

TEST(the_sun_casts_shadows_unless_it_or_the_mesh_says_not) {
    play_nodes(FROM_ABOVE GROUND "<node kind='Mesh' name='M' position='0 2 0'/>"
                                 "<node kind='DirectionalLight' name='S' rotation='-45 90 0'/>");
    int lit = green_of(shoot(), 2, 0, 0);
    assert_true(green_of(shoot(), -2, 0, 0) < lit - 60);
    lt_node_as(play_node("M"), LtMesh)->no_shadow = true;
    assert_int_equal(green_of(shoot(), -2, 0, 0), lit);
    lt_node_as(play_node("M"), LtMesh)->no_shadow = false;
    lt_node_as(play_node("S"), LtDirectionalLight)->no_shadow = true;
    assert_int_equal(green_of(shoot(), -2, 0, 0), lit);
}

TEST(what_is_out_of_view_is_not_drawn_but_still_casts_its_shadow) {
    play_nodes(FROM_ABOVE GROUND "<node kind='Mesh' position='12 12 0'/>"
                                 "<node kind='DirectionalLight' name='S' rotation='-45 90 0'/>");
    assert_true(green_of(shoot(), 0, 0, 0) < green_of(shoot(), 3, 0, 0) - 60);
    lt_node_as(play_node("S"), LtDirectionalLight)->no_shadow = true;
    shoot();
    assert_int_equal(shot_draw_calls, 1);
}

TEST(a_point_light_lights_in_its_colour_as_far_as_its_range_however_many_are_elsewhere) {
    play_nodes(FROM_ABOVE GROUND "<node kind='Atmosphere' ambient='#000000'/>");
    for (int i = 0; i <= 40; i++) {
        LtPointLight *point_light = lt_node_as(lt_node_spawn(NULL, "PointLight"), LtPointLight);
        point_light->node.position = lt_vec3(20.0f * (40 - i), 1, 0);
        point_light->node.color = LT_GREEN;
        point_light->range = 3;
    }
    Picture picture = shoot();
    assert_int_equal(color_of(picture, 0, 0, 0) & 0xff00ff, 0);
    assert_true(green_of(picture, 0, 0, 0) > green_of(picture, 1.5f, 0, 0) + 50);
    assert_true(green_of(picture, 1.5f, 0, 0) > 50);
    assert_int_equal(color_of(picture, 3, 0, 0), BLACK);
}

TEST(fog_fades_to_the_horizon_and_the_sky_is_overhead) {
    play_nodes(CAMERA "<node kind='Atmosphere' sky='#0000ff' horizon='#00ff00' fog_start='10' "
                      "fog_end='20'/>"
                      "<node kind='Mesh' unlit='true' color='#ff0000' position='-2 -1 0'/>"
                      "<node kind='Mesh' unlit='true' color='#ff0000' position='0 -1 -10.5'/>"
                      "<node kind='Mesh' unlit='true' color='#ff0000' position='4 -1 -20'/>");
    Picture picture = shoot();
    assert_int_equal(color_of(picture, -2, -1, 0.5f), RED);
    assert_in_range(green_of(picture, 0, -1, -10), 120, 136);
    assert_int_equal(color_of(picture, 4, -1, -19.5f), GREEN);
    play_node("Eye")->rotation.x = 90;
    assert_int_equal(picture_at(shoot(), 128, 96), BLUE);
}

TEST(see_through_meshes_blend_from_back_to_front) {
    play_nodes(CAMERA "<node kind='Mesh' unlit='true' color='#00ff0080' position='0 0 2'/>"
                      "<node kind='Mesh' unlit='true' color='#ff000080'/>");
    uint32_t color = picture_at(shoot(), 128, 96);
    assert_in_range(color >> 16, 62, 66);
    assert_in_range(color >> 8 & 255, 126, 130);
}

TEST(what_is_2d_goes_over_3d_at_any_scaling) {
    Settings usual = *settings, small = usual;
    for (int fit = 0; fit < 2; fit++) {
        play_nodes(
            "<node kind='Sprite' texture='assets/four.png' position='20 20' size='20 20'/>" CAMERA
            "<node kind='Mesh' unlit='true' color='#0000ff' size='20 20 1'/>");
        small.logical_size = lt_vec2(100, 75);
        small.scaling = fit ? SCALING_FIT : SCALING_WHOLE;
        settings_use(small);
        Picture picture = shoot();
        settings_use(usual);
        assert_int_equal(fit ? picture_at(picture, 38, 38) : picture_at(picture, 58, 51), RED);
        assert_int_equal(picture_at(picture, 128, 96), BLUE);
        assert_int_equal(picture_at(picture, 254, 190), fit ? BLUE : BLACK);
    }
}

TEST(motion_in_depth_is_blended_between_steps_but_a_teleport_is_not) {
    play_nodes(FROM_ABOVE "<node kind='Mesh' name='M' unlit='true' color='#ff0000'/>");
    play_steps(1);
    play_node("M")->position.z = 4;
    assert_int_equal(color_of(shoot_with((FrameStyle){.blend = 0.5}), 0, 0, 2), RED);
    lt_node_teleport_3d(play_node("M"), lt_vec3(0, 0, -3));
    assert_int_equal(color_of(shoot_with((FrameStyle){.blend = 0.5}), 0, 0, -3), RED);
}

TEST(a_following_camera_keeps_its_rotation_and_looks_straight_at_its_target) {
    play_nodes("<node kind='Node' name='T' position='3 1 -4'/>"
               "<node kind='Camera3D' name='C' rotation='-30 40 0' follow='T' aim='0 1 0'/>");
    play_node("T")->position.z = -9;
    play_steps(1);
    LtVec2 at = {0};
    assert_true(lt_world_to_screen(lt_vec3(3, 2, -9), &at));
    assert_true(lt_vec2_distance(at, lt_vec2(128, 96)) < 0.01f);
    LtRay3D ray = lt_screen_ray(at);
    assert_at(lt_vec3_normalize(lt_vec3_sub(ray.to, ray.from)), -0.5567f, -0.5f, -0.6634f);
    assert_at(lt_node_forward(play_node("C")), -0.5567f, -0.5f, -0.6634f);
    assert_float_equal(lt_vec3_distance(play_node("C")->position, lt_vec3(3, 2, -9)), 8, 1e-3);
}

TEST(places_and_looks_go_through_every_parent) {
    play_nodes("<node kind='Node' position='1 2 3' rotation='0 90 0' scale='2 2 2'>"
               "<node kind='Node' name='N' position='0 1 -1'/></node>");
    LtNode *node = play_node("N");
    assert_at(lt_node_world_position_3d(node), -1, 4, 3);
    lt_node_set_world_position_3d(node, lt_vec3(5, 5, 5));
    assert_at(lt_node_world_position_3d(node), 5, 5, 5);
    lt_node_look_at(node, lt_vec3(5, 8, 9));
    assert_at(lt_node_forward(node), 0, 0.6f, 0.8f);
    assert_at(lt_vec3_rotate_y(lt_vec3(0, 0, -1), lt_yaw_of(lt_vec3(3, 7, 4))), 0.6f, 0, 0.8f);
}

TEST(debug_shapes_go_over_everything_and_stop_at_the_view3d) {
    play_nodes(CAMERA "<node kind='Mesh' unlit='true' color='#0000ff' size='20 20 1' "
                      "position='0 0 2'/>");
    lt_debug_box(lt_vec3(-1, 0, 0), lt_vec3(1, 1, 1), LT_RED);
    lt_debug_sphere(lt_vec3(1, 0, 0), 0.5f, LT_GREEN);
    lt_debug_line_3d(lt_vec3(0, -1, 0), lt_vec3(0, -1, 50), LT_YELLOW);
    lt_debug_label(lt_vec3(0, 1, 0), LT_WHITE, "%s", "above");
    lt_debug_label(lt_vec3(0, 1, 9), LT_WHITE, "behind");
    Picture picture = shoot();
    assert_true(picture_count_in(picture, RED, 0, 0, 128, 192) > 200);
    assert_true(picture_count_in(picture, GREEN, 128, 0, 128, 192) > 100);
    assert_int_equal(picture_at(picture, 128, 191), YELLOW);
    assert_int_equal(picture_count_in(picture, YELLOW, 0, 0, 256, 130), 0);
    assert_true(picture_count_in(picture, BLUE, 108, 36, 40, 20) < 40 * 20 - 100);
    assert_int_equal(picture_count_in(picture, BLUE, 0, 124, 120, 68), 120 * 68);
}

TEST(the_overlay_outlines_hitboxes_that_have_depth_as_boxes) {
    play_nodes(CAMERA "<node kind='SolidBody' hitbox='2 2 2'/>");
    Picture picture = shoot_with((FrameStyle){.blend = 1, .debug = true});
    assert_int_equal(color_of(picture, 0, 1, 1), RED);
    assert_int_equal(color_of(picture, 0, 1, -1), RED);
    assert_int_equal(color_of(picture, 0, 0, 1), BLACK);
}

TEST(the_manuals_scene_shows_its_ball_in_the_middle) {
    const char *nodes = strstr(read_file(source_path("docs/3d/3d.md")), "  <node");
    play_nodes("%.*s", (int)(strstr(nodes, "</scene>") - nodes), nodes);
    assert_in_range(picture_at(shoot(), 128, 90) & 255, 200, 255);
    assert_in_range(picture_at(shoot(), 128, 180) & 255, 60, 140);
}

TEST(a_point_light_adds_to_the_default_sun_which_an_ambient_colour_puts_out) {
    play_nodes(FROM_ABOVE GROUND);
    int sunlit = green_of(shoot(), 4, 0, 0);
    play_nodes(FROM_ABOVE GROUND "<node kind='PointLight' position='0 1 0' range='2'/>");
    assert_int_equal(green_of(shoot(), 4, 0, 0), sunlit);
    play_nodes(FROM_ABOVE GROUND "<node kind='Atmosphere' ambient='#000000'/>");
    assert_int_equal(green_of(shoot(), 4, 0, 0), 0);
}

TEST(a_debug_label_goes_over_lines_that_were_added_later) {
    play_nodes(CAMERA);
    lt_debug_label((LtVec3){0}, LT_WHITE, "HHHH");
    for (int i = 0; i < 100; i++) {
        lt_debug_line_3d(lt_vec3(-2, 0.01f * (float)i, 0), lt_vec3(2, 0.01f * (float)i, 0), LT_RED);
    }
    Picture picture = shoot();
    assert_int_equal(picture_count_in(picture, RED, 160, 80, 20, 12), 20 * 12);
    assert_true(picture_count_in(picture, RED, 118, 80, 20, 12) < 20 * 12 - 30);
}

TEST(transparent_pixels_leave_no_fringe) {
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 256 * 256; i++) {
        g_string_append(rows, hypot(i % 256 - 128, (i >> 8) - 128) < 100 ? "w" : ".");
        g_string_append(rows, i % 256 == 255 ? "/" : "");
    }
    picture_write(play_project(), "assets/disc.png", rows->str);
    play_nodes("<node kind='Camera3D'/><node kind='Atmosphere' sky='#ffffff' horizon='#ffffff'/>"
               "<node kind='Billboard' texture='assets/disc.png' position='-1 0 -5'/>"
               "<node kind='Mesh' texture='assets/disc.png' position='1 0 -5' unlit='true'/>");
    Picture picture = shoot();
    for (int i = 0; i < 256 * 192; i++) { // Filtering may round down.
        assert_in_range(picture_at(picture, i % 256, i / 256) & 0xff, 250, 255);
    }
}

static int open_window(void **state) {
    picture_write(play_project(), "assets/four.png", "rg/by");
    return screen_open(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_looks_down_its_minus_z_with_y_up_and_near_things_hide_far_ones),
        cmocka_unit_test(each_shape_fills_its_size_and_a_capsules_ends_stay_round),
        cmocka_unit_test(a_texture_is_upright_and_a_mirrored_mesh_is_not_inside_out),
        cmocka_unit_test(a_billboard_faces_the_camera_and_an_upright_one_only_turns),
        cmocka_unit_test(with_no_camera_and_no_light_all_is_in_view_and_its_faces_differ),
        cmocka_unit_test(the_sun_casts_shadows_unless_it_or_the_mesh_says_not),
        cmocka_unit_test(what_is_out_of_view_is_not_drawn_but_still_casts_its_shadow),
        cmocka_unit_test(
            a_point_light_lights_in_its_colour_as_far_as_its_range_however_many_are_elsewhere),
        cmocka_unit_test(fog_fades_to_the_horizon_and_the_sky_is_overhead),
        cmocka_unit_test(see_through_meshes_blend_from_back_to_front),
        cmocka_unit_test(what_is_2d_goes_over_3d_at_any_scaling),
        cmocka_unit_test(motion_in_depth_is_blended_between_steps_but_a_teleport_is_not),
        cmocka_unit_test(a_following_camera_keeps_its_rotation_and_looks_straight_at_its_target),
        cmocka_unit_test(places_and_looks_go_through_every_parent),
        cmocka_unit_test(debug_shapes_go_over_everything_and_stop_at_the_view3d),
        cmocka_unit_test(the_overlay_outlines_hitboxes_that_have_depth_as_boxes),
        cmocka_unit_test(the_manuals_scene_shows_its_ball_in_the_middle),
        cmocka_unit_test(a_point_light_adds_to_the_default_sun_which_an_ambient_colour_puts_out),
        cmocka_unit_test(a_debug_label_goes_over_lines_that_were_added_later),
        cmocka_unit_test(transparent_pixels_leave_no_fringe),
    };
    return cmocka_run_group_tests(tests, open_window, screen_close);
}
