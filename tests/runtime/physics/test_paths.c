// Paths and flow fields.
#include "support/bodies.h"
#include "support/picture.h"
#include "support/tiles.h"

enum { MOST = 512 };

static LtVec2 path[MOST];

// Rows of cells, with '/' between: '#' is a wall and '~' is mud. Gives the walls.
static LtTileLayer *lay(const char *rows, const char *nodes) {
    picture_write(play_project(), "assets/sheet.png", SHEET("r", "g", "b", "y"));
    play_nodes("<node kind='TileLayer' name='Mud' texture='assets/sheet.png' cell_size='8 8' "
               "body='trigger' cost='6'/>"
               "<node kind='TileLayer' name='Walls' texture='assets/sheet.png' cell_size='8 8'/>%s",
               nodes);
    for (int column = 0, row = 0; *rows; rows++) {
        if (*rows == '#' || *rows == '~') {
            lt_tile_set(lt_node_as(play_node(*rows == '#' ? "Walls" : "Mud"), LtTileLayer), column,
                        row, 1);
        }
        row += *rows == '/';
        column = *rows == '/' ? 0 : column + 1;
    }
    return lt_node_as(play_node("Walls"), LtTileLayer);
}

// It fails if an agent of that size would touch anything on the way. Zero if there is none.
static float length_of_way(LtVec2 from, LtVec2 to, float size) {
    float length = 0;
    for (int i = 0, count = lt_path_find(path, MOST, .from = from, .to = to, .size = size);
         i < count; from = path[i++]) {
        assert_null(lt_shape_cast(.position = from, .motion = lt_vec2_sub(path[i], from),
                                  .size = {size, size})
                        .node);
        length += lt_vec2_distance(from, path[i]);
        assert_true(i + 1 < count || lt_vec2_distance(path[i], to) < 1e-3f);
    }
    return length;
}

#define ROOMS                                                                                      \
    "############/#....#.....#/#..........#/#....#.....#/#....#.....#/#....#.....#/#..........#/"  \
    "#..........#/############"

TEST(a_small_agent_takes_the_narrow_door_and_a_large_one_goes_round) {
    lay(ROOMS, "");
    assert_about(length_of_way(lt_vec2(20, 20), lt_vec2(76, 20), 6), 56, 0.01);
    assert_true(length_of_way(lt_vec2(24, 24), lt_vec2(72, 24), 14) > 85);
    assert_true(length_of_way(lt_vec2(24, 24), lt_vec2(72, 24), 20) == 0);
    assert_int_equal(lt_path_find(path, MOST, .from = {12, 12}, .to = {36, 44}, .size = 4),
                     1); // In a straight line.
}

TEST(it_follows_changes_to_cells_and_to_solids_at_once) {
    LtTileLayer *walls =
        lay(ROOMS,
            "<node kind='SolidBody' name='Rock' position='300 300'>" COLLIDER(RADIUS(7)) "</node>");
    assert_about(length_of_way(lt_vec2(20, 20), lt_vec2(76, 20), 6), 56, 0.01);
    lt_tile_set(walls, 5, 2, 1);
    assert_true(length_of_way(lt_vec2(20, 20), lt_vec2(76, 20), 6) > 80);
    play_node("Rock")->position = lt_vec3(44, 56, 0);
    assert_true(length_of_way(lt_vec2(20, 20), lt_vec2(76, 20), 6) == 0);
    assert_false(lt_path_flow(.from = {20, 20}, .to = {76, 20}).found);
    assert_true(lt_path_find(path, MOST, .from = {20, 20}, .to = {76, 20},
                             .ignore = play_node("Rock")) > 0);
    lt_tile_set(walls, 5, 4, 0);
    assert_true(lt_path_flow(.from = {20, 20}, .to = {76, 20}).found);
}

TEST(mud_is_gone_round_unless_that_is_longer) {
    lay("#########/#..~~~..#/#..~~~..#/#.......#/#########", "");
    assert_true(length_of_way(lt_vec2(12, 12), lt_vec2(60, 12), 4) > 60);
    lay("#########/#..~~~..#/#########", "");
    assert_about(length_of_way(lt_vec2(12, 12), lt_vec2(60, 12), 4), 48, 0.01);
    assert_about(lt_path_flow(.from = {12, 12}, .to = {60, 12}).cost, 24 + 6 * 24, 0.5);
}

TEST(a_tiles_own_property_gives_its_cost_to_those_who_ask_by_that_name) {
    picture_write(play_project(), "assets/sheet.png", SHEET("r", "g", "b", "y"));
    write_file(play_project(), "assets/map.tmx",
               TMX(3, 1,
                   TMX_SHEET("<tile id='1'>" TMX_PROPERTIES(TMX_PROPERTY(
                       "cost", "int", "-1") TMX_PROPERTY("swim", "int", "2")) "</tile>")
                       TMX_LAYER("Ground", "1,2,1")));
    play_nodes("<node kind='TileMap' map='assets/map.tmx'/>");
    assert_false(lt_path_flow(.from = {4, 4}, .to = {20, 4}).found);
    assert_about(lt_path_flow(.from = {4, 4}, .to = {20, 4}, .cost = "swim").cost, 24, 0.5);
}

TEST(with_no_tiles_it_goes_round_the_solids_and_too_large_a_grid_is_refused) {
    play_nodes(BLOCK("0 0", "10 400") POLYGON("30 -250; 90 -100; -60 -190"));
    assert_in_range((int)length_of_way(lt_vec2(-50, 0), lt_vec2(50, 0), 12), 420, 500);
    assert_int_equal(lt_path_find(path, MOST, .to = {1e6f, 1e6f}), 0);
    assert_contains(play_log(), "smaller .area");
}

TEST(in_random_caves_a_path_is_clear_and_the_field_leads_as_far) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int found = 0;
    for (int round = 0; round < 60; round++) {
        g_autoptr(GString) rows = g_string_new(NULL);
        for (int i = 0; i < 40 * 40; i++) {
            int x = i % 40, y = i / 40;
            bool is_end = (x < 4 && y < 4) || (x > 35 && y > 35),
                 is_edge = !x || !y || x == 39 || y == 39;
            g_string_append_printf(
                rows, "%c%s",
                is_edge || (!is_end && g_rand_int_range(random, 0, 100) < (round % 2 ? 9 : 32))
                    ? '#'
                    : '.',
                x == 39 ? "/" : "");
        }
        float size = round % 2 ? 13 : 6;
        LtVec2 from = {17, 18}, to = {303, 301};
        lay(rows->str,
            format("<node kind='CharacterMover' top_down='true' position='17 18' hitbox='%g %g'/>",
                   size, size));
        float length = length_of_way(from, to, size);
        LtPathFlow flow = lt_path_flow(.from = from, .to = to, .size = size);
        assert_int_equal(flow.found, length > 0);
        assert_true(!flow.found || (length < flow.cost + 16 && length > flow.cost * 0.85f));
        found += flow.found;
        LtCharacterMover *agent = lt_find(LtCharacterMover);
        for (int step = 0; flow.found && lt_vec2_distance(lt_xy(agent->node.position), to) >= 2;
             step++) {
            assert_true((float)step < 1.3f * length);
            agent->velocity = lt_vec2_scale(
                lt_path_flow(.from = lt_xy(agent->node.position), .to = to, .size = size).direction,
                60);
            lt_move_and_slide(agent, 1.0f / 60);
        }
    }
    assert_in_range(found, 20, 58);
}

typedef struct {
    LtNode node;
    int found;
} Asker;

// Asks often enough for the engine to stop looking at every node.
static void asker_update(Asker *self, float dt G_GNUC_UNUSED) {
    LtNode *door = lt_node_find(NULL, "Door");
    for (int i = 0; i < 400; i++) {
        door->collision_layer = i % 4 == 1 ? 2 : 1;
        door->position.y = i % 4 == 3 ? 400 : 12;
        bool found = lt_path_find(path, MOST, .from = {4, 12}, .to = {36, 12}, .mask = 1) > 0;
        self->found += found == (i % 2 == 1);
    }
}

LT_NODE_TYPE(Asker, LtNode, .update = asker_update);

TEST(a_solid_that_changes_between_two_calls_of_one_step_is_seen) {
    lay("#####/...../#####",
        "<node kind='SolidBody' name='Door' position='20 12' hitbox='8 8'/><node kind='Asker'/>");
    play_steps(1);
    assert_int_equal(lt_find(Asker)->found, 400);
}

TEST(a_flow_ends_at_its_goal_and_a_way_keeps_to_an_isometric_map) {
    picture_write(play_project(), "assets/sheet.png", SHEET("r", "g", "b", "y"));
    write_file(play_project(), "assets/iso.tmx",
               "<map orientation='isometric' width='3' height='3' tilewidth='32' "
               "tileheight='32'>" TMX_SHEET(
                   "<tile id='0'>" TMX_PROPERTIES(TMX_PROPERTY("cost", "int", "-1")) "</tile>")
                   TMX_LAYER("Ground", "2,1,2,2,1,2,2,1,2") "</map>");
    play_nodes("<node kind='TileMap' map='assets/iso.tmx'/>");
    LtTileLayer *ground = lt_find(LtTileLayer);
    assert_about(lt_tile_layer_bounds(ground).width, 96, 0);
    LtVec2 from = lt_tile_cell_center(ground, 0, 1), to = lt_tile_cell_center(ground, 2, 1);
    assert_int_equal(lt_path_find(path, MOST, .from = from, .to = to), 0);
    lt_tile_set(ground, 1, 2, 2);
    LtPathFlow flow = {0};
    for (int step = 0; step < 200; step++) {
        flow = lt_path_flow(.from = from, .to = to);
        from = lt_vec2_add(from, flow.direction);
    }
    assert_true(flow.found && lt_vec2_length(flow.direction) == 0 &&
                lt_vec2_distance(from, to) < 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_agent_takes_the_narrow_door_and_a_large_one_goes_round),
        cmocka_unit_test(it_follows_changes_to_cells_and_to_solids_at_once),
        cmocka_unit_test(mud_is_gone_round_unless_that_is_longer),
        cmocka_unit_test(a_tiles_own_property_gives_its_cost_to_those_who_ask_by_that_name),
        cmocka_unit_test(with_no_tiles_it_goes_round_the_solids_and_too_large_a_grid_is_refused),
        cmocka_unit_test(in_random_caves_a_path_is_clear_and_the_field_leads_as_far),
        cmocka_unit_test(a_solid_that_changes_between_two_calls_of_one_step_is_seen),
        cmocka_unit_test(a_flow_ends_at_its_goal_and_a_way_keeps_to_an_isometric_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
