// The Door kind, in a real game that the console drives.
#include "support/console.h"
#include "support/live.h"

// Each walks at `speed` pixels a step. A Late player has no hitbox until `ready`, and a Nursery
// spawns the player in its own.
// clang-format off
static const char *const code = CODE(
    typedef struct { LtCharacterMover mover; } Walker;
    static float speed = 2;
    static void walk(Walker *self, float dt) {
        self->mover.velocity.x = lt_input_axis("left", "right") * speed / dt;
        lt_move_and_slide(&self->mover, dt);
    }
    LT_NODE_TYPE(Walker, LtCharacterMover, .update = walk);

    typedef struct { Walker walker; } Late;
    static void grow(Late *self) { lt_node(self)->hitbox = (LtVec3){8, 8}; }
    LT_NODE_TYPE(Late, Walker, .ready = grow);

    typedef struct { LtNode node; } Nursery;
    static void hatch(Nursery *self) {
        LtNode *player = lt_node_spawn(NULL, "Late");
        lt_group_add("player", player);
    }
    LT_NODE_TYPE(Nursery, LtNode, .ready = hatch););
// clang-format on

#define PLAYER "<node kind='Walker' group='player' hitbox='8 8'/>"
#define DOOR(name, x, scene, pair)                                                                 \
    "<node kind='Door' name='" name "' position='" #x " 0' scene='" scene "' pair='" pair "'/>"
#define EXIT DOOR("Exit", 20, "cellar", "Stairs")
#define STAIRS DOOR("Stairs", 100, "main", "Exit")

#define assert_at(place)                                                                           \
    assert_value("game.scene + ' ' + Math.round(player().position.x)", "\"" place "\"")

static const char *project;

static void start(const char *main_nodes, const char *cellar_nodes) {
    write_file(project, "scenes/main.xml", format("<scene>%s</scene>", main_nodes));
    write_file(project, "scenes/cellar.xml", format("<scene>%s</scene>", cellar_nodes));
    console_start(false, project, "--headless", "--paused", "--no-reload");
}

static void walk(const char *way, int steps) {
    console_hold(way, steps);
    console_value("step");
}

TEST(the_player_arrives_on_the_pair_which_works_only_after_they_have_left_it) {
    start(PLAYER EXIT, PLAYER STAIRS);
    walk("right", 3);
    assert_at("main 6");
    walk("right", 2);
    console_value("step 30");
    assert_at("cellar 100");
    walk("left", 2);
    walk("right", 4);
    assert_at("cellar 104");
    walk("right", 6);
    assert_at("cellar 116");
    walk("left", 3);
    console_value("step 30");
    assert_at("main 20");
    child_stop();
}

TEST(a_fast_player_who_leaves_the_pair_in_the_first_step_does_not_bounce) {
    start(PLAYER EXIT, PLAYER STAIRS);
    console_value("globals.speed = 50");
    walk("right", 1);
    assert_at("cellar 100");
    walk("right", 2);
    assert_at("cellar 200");
    walk("left", 2);
    assert_at("main 20");
    child_stop();
}

TEST(a_player_who_is_made_in_ready_arrives_too_and_touches_no_other_door) {
    const char *const cellars[] = {"<node kind='Late' group='player'/>" STAIRS,
                                   "<node kind='Nursery'/>" STAIRS DOOR("Trap", 0, "main", "Exit")};
    for (size_t i = 0; i < G_N_ELEMENTS(cellars); i++) {
        start(PLAYER EXIT, cellars[i]);
        console_value("player().position.x = 20");
        console_value("step 2");
        assert_at("cellar 100");
        console_value("step 30");
        assert_at("cellar 100");
        child_stop();
    }
}

TEST(only_the_player_sets_a_door_off) {
    start("<node kind='Walker' name='Rat' hitbox='8 8'/><node kind='Node' group='player'/>" EXIT,
          PLAYER STAIRS);
    walk("right", 20);
    assert_value("[game.scene, Math.round(node('Rat').position.x)]", "[\"main\",40]");
    child_stop();
}

TEST(two_doors_of_one_scene_lead_to_each_other) {
    start(PLAYER DOOR("A", 20, "main", "B") DOOR("B", 200, "main", "A"), "");
    console_value("globals.speed = 30");
    walk("right", 1);
    console_value("step 30");
    assert_at("main 200");
    walk("right", 1);
    walk("left", 1);
    assert_at("main 20");
    child_stop();
}

TEST(an_unpaired_door_does_nothing_and_warns_once_in_play_and_in_check) {
    start(PLAYER "<node kind='Door' name='Loose' position='20 0'/>", "");
    walk("right", 20);
    walk("left", 20);
    assert_at("main 0");
    child_stop();
    assert_int_equal(count_occurrences(child_output(), "'Loose' in 'main' is unpaired"), 1);
    assert_contains(assert_succeeds(lathe("check", project)).err,
                    "warning: the door 'Loose' is unpaired");
}

TEST(a_door_to_a_missing_scene_leaves_the_player_where_they_are) {
    start(PLAYER DOOR("Exit", 20, "celar", "Exit"), "");
    walk("right", 20);
    assert_at("main 40");
    assert_int_equal(count_occurrences(child_output(), "could not go to the scene 'celar'"), 1);
    child_stop();
}

TEST(with_its_pair_missing_the_player_starts_where_the_scene_says) {
    start(PLAYER EXIT, PLAYER);
    console_value("player().position.x = 20");
    console_value("step 5");
    assert_at("cellar 0");
    assert_contains(child_output(), "no door 'Stairs' in 'cellar'");
    child_stop();
}

TEST(an_arrival_that_found_no_player_is_forgotten_at_the_next_load) {
    start(PLAYER DOOR("Exit", 20, "cellar", "Exit"), DOOR("Exit", 0, "main", "Exit"));
    console_value("player().position.x = 20");
    console_value("step 5");
    assert_value("game.scene", "\"cellar\"");
    console_value("load main");
    assert_at("main 0");
    child_stop();
}

TEST(a_door_made_before_the_first_step_waits_until_the_player_has_left_it) {
    const char *const players[] = {PLAYER, "<node kind='Late' group='player'/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++) {
        start(PLAYER EXIT, players[i]);
        console_value("load cellar");
        console_value("door Stairs");
        console_value("link Stairs main:Exit");
        console_value("step 5");
        assert_at("cellar 0");
        walk("right", 10);
        walk("left", 10);
        assert_value("game.scene", "\"main\"");
        child_stop();
    }
}

TEST(a_door_on_the_players_start_takes_them_at_once_and_link_and_check_say_so) {
    const char *warning = "warning: the player starts on the door 'Exit' in 'main'";
    start(PLAYER DOOR("Exit", 4, "cellar", "Stairs"), PLAYER STAIRS);
    console_value("step");
    assert_at("cellar 100");
    assert_contains(console_value("link Stairs main:Exit"), warning);
    child_stop();
    const char *said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said, warning);
    assert_int_equal(count_occurrences(said, "warning"), 1);
}

TEST(door_link_and_check_warn_of_a_player_with_no_hitbox) {
    const char *warning = "warning: the player 'Walker' in 'main' has no hitbox";
    start("<node kind='Walker' group='player'/>" DOOR("Other", 50, "cellar", "Stairs"),
          "<node kind='Late' group='player'/>" STAIRS);
    assert_contains(console_value("door Exit"), warning);
    const char *linked = console_value("link Exit cellar:Stairs");
    assert_contains(linked, warning);
    assert_int_equal(count_occurrences(linked, "warning"), 1);
    child_stop();
    const char *said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said, warning);
    assert_int_equal(count_occurrences(said, "no hitbox"), 1);
}

TEST(doors_work_in_a_new_project) {
    const char *folder = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", folder));
    write_file(folder, "tests/door.console",
               "player().position.x = 100\ndoor A\nplayer().position.x = 900\ndoor B\n"
               "link A main:B\nstep\nplayer().position.x = 100\nstep 2\n"
               "assert player().position.x == 900\n");
    assert_contains(assert_succeeds(lathe("test", folder)).out, "2 passed");
}

static int make_project(void **state G_GNUC_UNUSED) {
    project = console_project(code, "");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_arrives_on_the_pair_which_works_only_after_they_have_left_it),
        cmocka_unit_test(a_fast_player_who_leaves_the_pair_in_the_first_step_does_not_bounce),
        cmocka_unit_test(a_player_who_is_made_in_ready_arrives_too_and_touches_no_other_door),
        cmocka_unit_test(only_the_player_sets_a_door_off),
        cmocka_unit_test(two_doors_of_one_scene_lead_to_each_other),
        cmocka_unit_test(an_unpaired_door_does_nothing_and_warns_once_in_play_and_in_check),
        cmocka_unit_test(a_door_to_a_missing_scene_leaves_the_player_where_they_are),
        cmocka_unit_test(with_its_pair_missing_the_player_starts_where_the_scene_says),
        cmocka_unit_test(an_arrival_that_found_no_player_is_forgotten_at_the_next_load),
        cmocka_unit_test(a_door_made_before_the_first_step_waits_until_the_player_has_left_it),
        cmocka_unit_test(a_door_on_the_players_start_takes_them_at_once_and_link_and_check_say_so),
        cmocka_unit_test(door_link_and_check_warn_of_a_player_with_no_hitbox),
        cmocka_unit_test(doors_work_in_a_new_project),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
