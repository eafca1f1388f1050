// Cells that scripts change: what is drawn, what is solid, and the text for a save game.
#include "support/artist.h"
#include "support/bodies.h"
#include "support/tiles.h"

// Red is solid, and green is not. Blue is a slope that rises to the right.
static const char level[] = TMX(
    4, 2,
    TMX_SHEET("<tile id='0' type='Wall'>" TMX_SOLID(
        true) "</tile><tile id='2'><objectgroup>"
              "<object x='0' y='8'><polygon points='0,0 8,0 8,-8'/></object></objectgroup></tile>")
        TMX_LAYER("Rock", "0,0,0,2,1,1,1,1"));

static LtTileLayer *open_level(const char *nodes) {
    picture_write(play_project(), "assets/sheet.png", SHEET("r", "g", "b", "y"));
    write_file(play_project(), "assets/level.tmx", level);
    play_nodes("<node kind='TileMap' map='assets/level.tmx'/>%s", nodes);
    return lt_find(LtTileLayer);
}

// How far down the first solid is. Zero for none.
static float depth_at(float x) {
    LtRayHit hit = lt_ray_cast(.from = {x, -100}, .to = {x, 100});
    return hit.node ? hit.point.y + 1000 : 0;
}

TEST(a_changed_cell_is_drawn_and_hit_at_once_also_outside_the_map) {
    LtTileLayer *rock = open_level("");
    assert_about(depth_at(12), 1008, 0);
    lt_tile_set(rock, 1, 1, 0);
    lt_tile_set(rock, 2, 0, lt_tile_gid(rock, "Wall"));
    lt_tile_set(rock, 20, 3, 1);
    assert_about(depth_at(12), 0, 0);
    assert_about(depth_at(20), 1000, 0);
    assert_about(depth_at(164), 1024, 0);
    assert_shows(15, 7, ".r/.r");
    assert_shows(159, 24, ".r");
    assert_string_equal(lt_tile_at(NULL, lt_vec2(20, 4)).type, "Wall");
    assert_int_equal(lt_tile_get(rock, 1, 1).gid, 0);
}

TEST(a_tiles_polygon_flips_with_it) {
    LtTileLayer *rock = open_level("");
    lt_tile_set(rock, 0, 0, 3);
    lt_tile_set(rock, 1, 0, 3 | LT_TILE_FLIP_X);
    assert_about(depth_at(2), 1006, 1e-3);
    assert_about(depth_at(10), 1002, 1e-3);
}

TEST(a_mover_walks_over_sloping_tiles_and_a_body_falls_when_its_tile_goes) {
    LtTileLayer *rock = open_level("<node kind='CharacterMover' position='3 6' hitbox='4 4'/>"
                                   "<node kind='RigidBody' position='28 6' hitbox='4 4'/>");
    lt_tile_set(rock, 1, 0, 3);
    lt_tile_set(rock, 2, 0, 1);
    LtCharacterMover *mover = lt_find(LtCharacterMover);
    for (int step = 0; step < 30; step++) {
        mover->velocity = lt_vec2(36, 10);
        lt_move_and_slide(mover, 1.0f / 60);
        assert_true(mover->on_floor && !mover->on_wall);
    }
    assert_about(mover->node.position.y, -2, 0.1);
    play_steps(120);
    assert_true(lt_find(LtRigidBody)->asleep);
    lt_tile_set(rock, 3, 1, 0);
    play_steps(20);
    assert_true(lt_find(LtRigidBody)->node.position.y > 30);
}

TEST(random_changes_come_back_from_their_text_in_another_game) {
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    static uint32_t wanted[60][60];
    LtTileLayer *rock = open_level("");
    for (int at = 0; at < 60 * 60; at++) {
        wanted[at / 60][at % 60] = (uint32_t)lt_tile_get(rock, at % 60 - 30, at / 60 - 30).gid;
    }
    for (int i = 0; i < 3000; i++) {
        int column = g_rand_int_range(random, 0, 60), row = g_rand_int_range(random, 0, 60);
        uint32_t gid = (uint32_t)g_rand_int_range(random, 0, 5);
        wanted[row][column] = gid ? gid | (g_rand_int(random) & 0xe0000000U) : 0;
        lt_tile_set(rock, column - 30, row - 30, wanted[row][column]);
    }
    const char *text = format("%s", lt_tile_layer_changes(rock));
    rock = open_level("");
    lt_tile_set(rock, 100, 100, 1);
    assert_true(lt_tile_layer_restore(rock, text));
    for (int at = 0; at < 60 * 60; at++) {
        LtTile tile = lt_tile_get(rock, at % 60 - 30, at / 60 - 30);
        assert_int_equal((uint32_t)tile.gid | tile.flips, wanted[at / 60][at % 60]);
    }
    assert_int_equal(lt_tile_get(rock, 100, 100).gid, 0);

    assert_false(lt_tile_layer_restore(rock, format("%.200s", text)));
    assert_contains(play_log(), "is left as it is");
    assert_string_equal(lt_tile_layer_changes(rock), text);
    assert_true(lt_tile_layer_restore(rock, NULL));
    assert_int_equal(lt_tile_get(rock, 3, 0).gid, 2);
}

TEST(the_first_format_of_the_text_is_read_and_a_cell_that_is_put_back_is_no_change) {
    LtTileLayer *rock = open_level("");
    assert_true(lt_tile_layer_restore(rock, "tiles1;0,0:4*2,,0,*252"));
    assert_shows(15, 0, "y.");
    assert_shows(24, 0, ".");
    lt_tile_set(rock, 0, 0, 0);
    lt_tile_set(rock, 1, 0, 0);
    lt_tile_set(rock, 3, 0, 2);
    assert_string_equal(lt_tile_layer_changes(rock), "tiles1");
}

TEST(a_wrong_gid_a_far_cell_and_a_layer_with_no_tiles_are_warned_of) {
    LtTileLayer *rock = open_level("<node kind='TileLayer' name='Bare'/>");
    lt_tile_set(rock, 0, 0, 5);
    lt_tile_set(rock, 1 << 24, 0, 1);
    lt_tile_set(lt_node_as(play_node("Bare"), LtTileLayer), 0, 0, 1);
    assert_contains(play_log(), "they go from 1 to 4");
    assert_contains(play_log(), "must be within");
    assert_contains(play_log(), "'Bare' has no tiles to set");
    assert_string_equal(lt_tile_layer_changes(rock), "tiles1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_cell_is_drawn_and_hit_at_once_also_outside_the_map),
        cmocka_unit_test(a_tiles_polygon_flips_with_it),
        cmocka_unit_test(a_mover_walks_over_sloping_tiles_and_a_body_falls_when_its_tile_goes),
        cmocka_unit_test(random_changes_come_back_from_their_text_in_another_game),
        cmocka_unit_test(
            the_first_format_of_the_text_is_read_and_a_cell_that_is_put_back_is_no_change),
        cmocka_unit_test(a_wrong_gid_a_far_cell_and_a_layer_with_no_tiles_are_warned_of),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
