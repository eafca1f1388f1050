// Lights and shadows in 2D.
#include "support/artist.h"

#define FLOOR SQUARE("0 0", 256, "name='Floor'")
#define DARK "<node kind='AmbientLight' color='#000000'/>"
#define LIGHT(more) "<node kind='Light' position='100 96' " more "/>"

static int red_at(Picture picture, int x, int y) {
    return (int)(picture_at(picture, x, y) >> 16);
}

TEST(ambient_light_tints_the_world_but_not_the_screen_nor_what_is_unlit) {
    play_nodes("<node kind='AmbientLight' color='#00ff00'/>" SQUARE("0 0", 1, "")
                   SQUARE("1 0", 1, "screen_space='true'") "<node kind='Node'>" SCRIPT(
                       "Material", PROP("unlit", "true")) SQUARE("2 0", 1, "") "</node>");
    assert_shows(0, 0, "gww.");
}

TEST(lights_fade_to_nothing_at_their_range_and_add_up) {
    play_nodes(DARK FLOOR LIGHT("range='50' color='#ff0000'") LIGHT("range='20' color='#0000ff'"));
    Picture picture = shoot();
    assert_near(picture_at(picture, 100, 96), MAGENTA);
    assert_near(picture_at(picture, 125, 96), 0x8c0000);
    assert_int_equal(picture_at(picture, 151, 96), BLACK);
}

TEST(a_cone_points_along_its_nodes_x) {
    play_nodes(DARK FLOOR LIGHT("angle='60' rotation='0 0 90'"));
    Picture picture = shoot();
    assert_true(red_at(picture, 100, 120) > 200);
    assert_int_equal(red_at(picture, 124, 96) + red_at(picture, 100, 72), 0);
}

TEST(solid_bodies_cast_shadows_and_are_lit_themselves) {
    play_nodes(DARK FLOOR LIGHT(
        "shadows='true'") "<node kind='SolidBody' name='Wall' position='130 96' hitbox='10 20'/>"
                          "<node kind='Node' position='70 96' hitbox='10 20'/>");
    Picture picture = shoot();
    assert_true(red_at(picture, 130, 96) > 200 && red_at(picture, 50, 96) > 150);
    assert_int_equal(red_at(picture, 150, 96), 0);
    assert_true(red_at(picture, 150, 130) > 100);
    lt_find(LtLight)->shadow_mask = 2;
    assert_true(red_at(shoot(), 150, 96) > 150);
}

TEST(solid_tiles_cast_shadows) {
    write_file(
        play_project(), "assets/wall.tmx",
        "<map orientation='orthogonal' width='1' height='2' tilewidth='2' tileheight='2'>"
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>"
        "<image source='four.png' width='2' height='2'/><tile id='0'><properties>"
        "<property name='solid' type='bool' value='true'/></properties></tile></tileset>"
        "<layer id='1' name='L' width='1' height='2'><data "
        "encoding='csv'>1,1</data></layer></map>");
    play_nodes(DARK FLOOR LIGHT("shadows='true'") "<node kind='TileMap' map='assets/wall.tmx' "
                                                  "position='120 86' scale='5 5'/>");
    assert_int_equal(red_at(shoot(), 150, 96), 0);
    assert_true(red_at(shoot(), 50, 96) > 150);
}

// Its normals point to the right and up.
TEST(a_normal_map_is_bright_on_the_side_of_the_light_however_it_is_flipped) {
    picture_write(play_project(), "assets/slope.png", "w");
    play_nodes(DARK SQUARE("0 0", 256, "normal_map='assets/slope.png'") LIGHT(""));
    Picture picture = shoot();
    assert_true(red_at(picture, 70, 126) > red_at(picture, 130, 66) + 100);
    lt_find(LtSprite)->flip_x = true;
    picture = shoot();
    assert_true(red_at(picture, 130, 126) > red_at(picture, 70, 66) + 100);
}

TEST(a_collider_casts_the_shadow_of_its_own_shape) {
    play_nodes(
        DARK FLOOR LIGHT("shadows='true'") "<node kind='SolidBody' position='130 96'>" SCRIPT(
            "Collider", PROP("points", "0 2; 0 20; 4 20")) "</node>");
    assert_int_equal(red_at(shoot(), 160, 116), 0);
    assert_true(red_at(shoot(), 160, 90) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ambient_light_tints_the_world_but_not_the_screen_nor_what_is_unlit),
        cmocka_unit_test(lights_fade_to_nothing_at_their_range_and_add_up),
        cmocka_unit_test(a_cone_points_along_its_nodes_x),
        cmocka_unit_test(solid_bodies_cast_shadows_and_are_lit_themselves),
        cmocka_unit_test(solid_tiles_cast_shadows),
        cmocka_unit_test(a_normal_map_is_bright_on_the_side_of_the_light_however_it_is_flipped),
        cmocka_unit_test(a_collider_casts_the_shadow_of_its_own_shape),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
