// Canvases, masks and clipping.
#include "support/artist.h"

#define TWO SQUARE("0 0", 2, "color='#ff0000'") SQUARE("1 0", 2, "color='#00ff00'")

TEST(a_canvas_draws_its_children_where_they_are_and_fades_them_as_one) {
    play_nodes("<node kind='Canvas' position='10 0'>" TWO "</node>");
    assert_shows(9, 0, ".rgg./.rgg./.....");
    lt_find(LtCanvas)->node.color.a = 128;
    assert_near(picture_at(shoot(), 10, 0), 0x800000);
    assert_near(picture_at(shoot(), 11, 0), 0x008000); // No red shows through.
}

TEST(it_has_one_layer_whatever_its_childrens_are_and_may_hold_another) {
    play_nodes("<node kind='Canvas' color='#ffff00'><node kind='Canvas' color='#00ffff'>" SQUARE(
        "0 0", 3, "layer='9'") "</node>" SQUARE("3 0", 1,
                                                "") "</node>" SQUARE("1 0", 1,
                                                                     "layer='1' color='#0000ff'"));
    assert_shows(0, 0, "gbgy.");
}

TEST(its_shader_reads_all_of_its_picture) {
    write_file(
        play_project(), "assets/mirror.glsl",
        "vec4 shade(vec4 color, vec2 uv) { return texture(lt_texture, vec2(1.0 - uv.x, uv.y)); }");
    play_nodes("<node kind='Canvas'>" SCRIPT("Material", PROP("shader", "assets/mirror.glsl")) TWO
               "</node>");
    assert_shows(252, 0, ".ggr/.ggr/....");
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS - 6);
}

TEST(a_resolution_makes_its_pixels_larger) {
    play_nodes("<node kind='Canvas' resolution='64 48'>" SQUARE("1 0", 4, "") "</node>");
    assert_shows(0, 3, "wwww./.....");
}

TEST(a_mask_keeps_or_cuts_out_what_it_covers) {
    play_nodes("<node kind='Canvas' mask='Hole'>" SQUARE("0 0", 4, "color='#ff0000'")
                   SQUARE("2 0", 4, "name='Hole'") "</node>");
    assert_shows(0, 0, "..rr...");
    lt_find(LtCanvas)->invert_mask = true;
    assert_shows(0, 0, "rr.....");
}

TEST(the_3d_view_goes_into_the_canvas_of_its_camera) {
    play_nodes("<node kind='Canvas' color='#00ffff'><node kind='Camera3D' position='0 0 5'/></node>"
               "<node kind='Mesh' unlit='true' position='0 1 0'/>");
    assert_int_equal(picture_at(shoot(), 128, 50), CYAN);
    assert_int_equal(picture_at(shoot(), 128, 142), BLACK);
}

#define CLIPPED(more)                                                                              \
    "<node kind='Node' position='100 100' " more ">" SCRIPT("ClipRect", PROP("size", "40 20"))

TEST(clip_rects_nest_and_turn_with_their_nodes) {
    play_nodes(CLIPPED("") SQUARE("-100 -100", 300, "") "</node>");
    assert_int_equal(picture_count_in(shoot(), WHITE, 80, 90, 40, 20), 800);
    assert_int_equal(picture_count(shoot(), WHITE), 800);
    play_nodes(CLIPPED("") "<node kind='Node' rotation='0 0 90'>" SCRIPT(
        "ClipRect", PROP("size", "40 20")) SQUARE("-100 -100", 300, "") "</node></node>");
    assert_int_equal(picture_count(shoot(), WHITE), 400);
    play_nodes(CLIPPED("rotation='0 0 45'") SQUARE("-100 -100", 300, "") "</node>");
    Picture picture = shoot();
    assert_int_equal(picture_at(picture, 110, 110), WHITE);
    assert_int_equal(picture_at(picture, 110, 90), BLACK);
}

static void draw_clipped(LtNode *node G_GNUC_UNUSED) {
    lt_draw_clip((LtRect){1, 0, 2, 1});
    lt_draw_rect((LtRect){0, 0, 9, 9}, LT_RED);
}

TEST(a_hooks_clip_ends_with_the_hook) {
    play_nodes("<node kind='Artist'/>" SQUARE("4 0", 1, ""));
    lt_find(Artist)->on_draw = draw_clipped;
    assert_shows(0, 0, ".rr.w./......");
}

TEST(a_mask_works_when_it_is_hidden) {
    play_nodes("<node kind='Canvas' mask='Hole'>" SQUARE("0 0", 4, "color='#ff0000'")
                   SQUARE("2 0", 4, "name='Hole' visible='false'") "</node>");
    assert_shows(0, 0, "..rr...");
}

TEST(an_unlit_canvas_keeps_its_children_out_of_the_dark) {
    play_nodes("<node kind='AmbientLight' color='#000000'/><node kind='Canvas'>" SCRIPT(
        "Material", PROP("unlit", "true")) SQUARE("0 0", 2, "") "</node>" SQUARE("2 0", 2, ""));
    assert_shows(0, 0, "ww...");
}

TEST(what_multiplies_in_a_canvas_darkens_what_is_behind_it) {
    play_nodes(SQUARE("0 0", 9, "") "<node kind='Canvas'>" SQUARE(
        "0 0", 2,
        "color='#ff0000'") "<node kind='Node' color='#808080'>" SCRIPT("Material",
                                                                       PROP("blend", "multiply"))
                   SQUARE("0 0", 4, "") "</node></node>");
    assert_near(picture_at(shoot(), 1, 1), 0x800000);
    assert_near(picture_at(shoot(), 3, 3), 0x808080);
}

TEST(its_lights_and_meshes_fade_with_it) {
    play_nodes("<node kind='AmbientLight' color='#000000'/>" SQUARE(
        "0 0", 99,
        "") "<node kind='Canvas' color='#ffffff00'><node kind='Light' position='20 20'/></node>");
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
    play_nodes("<node kind='Camera3D' position='0 0 5'/><node kind='Canvas' "
               "color='#ffffff00'><node kind='Mesh' unlit='true'/></node>");
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
}

TEST(a_resolution_of_another_shape_does_not_stretch_the_3d_view) {
    play_nodes(
        "<node kind='Canvas' resolution='256 48'><node kind='Camera3D' position='0 0 5'/></node>"
        "<node kind='Mesh' unlit='true'/>");
    Picture picture = shoot();
    int across = picture_count_in(picture, WHITE, 0, 96, 256, 1),
        down = picture_count_in(picture, WHITE, 128, 0, 1, 192);
    assert_true(across > 20 && abs(across - down) <= 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_canvas_draws_its_children_where_they_are_and_fades_them_as_one),
        cmocka_unit_test(it_has_one_layer_whatever_its_childrens_are_and_may_hold_another),
        cmocka_unit_test(its_shader_reads_all_of_its_picture),
        cmocka_unit_test(a_resolution_makes_its_pixels_larger),
        cmocka_unit_test(a_mask_keeps_or_cuts_out_what_it_covers),
        cmocka_unit_test(the_3d_view_goes_into_the_canvas_of_its_camera),
        cmocka_unit_test(clip_rects_nest_and_turn_with_their_nodes),
        cmocka_unit_test(a_hooks_clip_ends_with_the_hook),
        cmocka_unit_test(a_mask_works_when_it_is_hidden),
        cmocka_unit_test(an_unlit_canvas_keeps_its_children_out_of_the_dark),
        cmocka_unit_test(what_multiplies_in_a_canvas_darkens_what_is_behind_it),
        cmocka_unit_test(its_lights_and_meshes_fade_with_it),
        cmocka_unit_test(a_resolution_of_another_shape_does_not_stretch_the_3d_view),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
