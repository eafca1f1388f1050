// What is in front of what, where cameras show it, and how finely.
#include "support/artist.h"

TEST(y_sort_puts_what_is_lower_in_front_within_a_layer) {
    play_nodes("<node kind='Node' name='All' y_sort='true'>" SQUARE(
        "0 2", 4,
        "color='#ff0000'") "<node kind='Node'>" SQUARE("1 1", 4,
                                                       "color='#00ff00'") "</node>" SQUARE("2 0", 4,
                                                                                           "color='"
                                                                                           "#0000ff"
                                                                                           "'")
                   SQUARE("0 -9", 1, "layer='1' offset='0 12'") "</node>");
    assert_shows(0, 3, "wrrrgb.");
    play_node("All")->y_sort = false;
    assert_shows(0, 3, "wgbbbb.");
}

TEST(tiles_are_sorted_with_nodes_by_the_bottoms_of_their_cells) {
    write_file(
        play_project(), "assets/posts.tmx",
        "<map orientation='orthogonal' width='1' height='2' tilewidth='2' tileheight='2'>"
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>"
        "<image source='four.png' width='2' height='2'/></tileset>"
        "<layer id='1' name='L' width='1' height='2'><data "
        "encoding='csv'>1,1</data></layer></map>");
    play_nodes("<node kind='TileMap' map='assets/posts.tmx' y_sort='true'>" SQUARE(
        "0 3", 4, "offset='0 -3'") "</node>");
    assert_shows(0, 0, "www/www/rgw/byw");
}

TEST(a_parallax_passes_more_slowly_and_repeats) {
    play_nodes("<node kind='Camera' position='128 96'/><node kind='Node'>" SCRIPT(
        "Parallax", PROP("scroll", "0.25 1") PROP("repeat", "100 0"))
                   SQUARE("20 0", 1, "") "</node>");
    assert_shows(19, 0, ".w.");
    assert_int_equal(picture_count(shoot(), WHITE), 3);
    lt_find(LtCamera)->node.position.x += 4040;
    assert_shows(9, 0, ".w.");
    assert_int_equal(picture_count(shoot(), WHITE), 3);
}

TEST(a_camera_turns_the_view_and_the_pointer_follows) {
    play_nodes("<node kind='Camera' rotation='0 0 90'/>" SQUARE("10 0", 2, ""));
    assert_shows(127, 83, "..../.ww./.ww./....");
    play_input()->frame.pointer = lt_vec2(129, 85);
    play_steps(2);
    assert_true(lt_vec2_distance(lt_pointer_world(), lt_vec2(11, 1)) < 0.01f);
}

TEST(a_shake_moves_only_the_picture_and_dies_away) {
    play_nodes("<node kind='Camera'/>" SQUARE("0 0", 2, ""));
    Picture still = shoot();
    lt_camera_shake(NULL, 20, 0.5f);
    play_steps(5);
    assert_false(same_picture(shoot(), still));
    assert_true(lt_find(LtCamera)->node.position.x == 0);
    play_steps(30);
    assert_true(same_picture(shoot(), still));
}

TEST(cameras_share_the_screen_and_what_is_on_the_screen_is_drawn_once) {
    play_nodes(
        "<node kind='Camera' viewport_size='0.5 1'/>"
        "<node kind='Camera' viewport_position='0.5 0' viewport_size='0.5 1' zoom='2'/>" SQUARE(
            "0 0", 2, "color='#ff0000'") SQUARE("60 0", 20, "color='#00ff00'")
            SQUARE("126 0", 4, "screen_space='true'"));
    Picture picture = shoot();
    assert_int_equal(picture_count_in(picture, RED, 64, 96, 2, 2), 4);
    assert_int_equal(picture_count_in(picture, RED, 192, 96, 4, 4), 16);
    assert_int_equal(picture_count(picture, GREEN), 4 * 20);
    assert_int_equal(picture_count(picture, WHITE), 16);
}

TEST(a_region_is_any_rectangle_of_a_picture) {
    picture_write(play_project(), "assets/nine.png", "rgb/myc/wrg");
    play_nodes("<node kind='Sprite' texture='assets/nine.png' top_left='true' region_position='1 "
               "1' region_size='2 1'/>");
    assert_shows(0, 0, "yc./...");
}

TEST(a_smooth_picture_is_blended_and_has_mipmaps) {
    g_autoptr(GString) stripes = g_string_new(NULL);
    for (int i = 0; i < 64 * 64; i++) {
        g_string_append_printf(stripes, "%c%s", i % 4 ? 'b' : 'r', i % 64 == 63 ? "/" : "");
    }
    picture_write(play_project(), "assets/stripes.png", stripes->str);
    const char *nodes =
        "<node kind='Sprite' texture='assets/four.png' top_left='true' size='65 64' %s/>"
        "<node kind='Sprite' texture='assets/stripes.png' position='100 100' size='4 4' %s/>";
    play_nodes("%s", format(nodes, "filter='smooth'", "filter='smooth'"));
    Picture own = shoot();
    assert_near(picture_at(own, 32, 2), 0x808000);
    assert_near(picture_at(own, 100, 100), 0x4000bf);
    play_settings("filter = 'smooth'");
    play_nodes("%s", format(nodes, "", ""));
    assert_true(same_picture(shoot(), own));
    play_nodes("%s", format(nodes, "filter='nearest'", ""));
    assert_int_equal(picture_at(shoot(), 30, 2), RED);
    play_settings("");
}

// At 2.56 times, a pixel is two whole ones or three, and its share of the next.
TEST(pixel_art_is_crisp_and_even_at_a_scale_that_is_not_whole) {
    picture_write(play_project(), "assets/pair.png", "rb");
    play_settings("logical_size = [100, 75]");
    play_nodes(
        "<node kind='Sprite' texture='assets/pair.png' top_left='true' size='100 9' fill='tile'/>");
    Picture picture = shoot();
    for (int stripe = 1; stripe < 49; stripe++) {
        int red = 0, whole = 0;
        for (int x = (int)(stripe * 5.12) - 1; x < (int)(stripe * 5.12) + 4; x++) {
            red += (int)(picture_at(picture, x, 5) >> 16);
            whole += picture_at(picture, x, 5) == RED;
        }
        assert_in_range(red, 2.5 * 255, 2.62 * 255);
        assert_in_range(whole, 1, 2);
    }
    play_settings("");
}

TEST(a_smooth_game_is_drawn_in_the_screens_own_pixels) {
    play_settings("logical_size = [128, 96]\nfilter = 'smooth'");
    play_nodes("<node kind='Sprite' texture='assets/four.png' top_left='true' position='0.5 0' "
               "size='1 1'/>");
    assert_shows(0, 0, ".rg./.by./....");
    play_settings("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(y_sort_puts_what_is_lower_in_front_within_a_layer),
        cmocka_unit_test(tiles_are_sorted_with_nodes_by_the_bottoms_of_their_cells),
        cmocka_unit_test(a_parallax_passes_more_slowly_and_repeats),
        cmocka_unit_test(a_camera_turns_the_view_and_the_pointer_follows),
        cmocka_unit_test(a_shake_moves_only_the_picture_and_dies_away),
        cmocka_unit_test(cameras_share_the_screen_and_what_is_on_the_screen_is_drawn_once),
        cmocka_unit_test(a_region_is_any_rectangle_of_a_picture),
        cmocka_unit_test(a_smooth_picture_is_blended_and_has_mipmaps),
        cmocka_unit_test(pixel_art_is_crisp_and_even_at_a_scale_that_is_not_whole),
        cmocka_unit_test(a_smooth_game_is_drawn_in_the_screens_own_pixels),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
