// The example RPG, made from its template and played in a real `lathe run`. The last test follows
// docs/start/add-a-room.md, with the files and commands taken from the page itself.
#include "support/console.h"

#include <stdio.h>
#include <string.h>

static const char *project;

static int make_project(void **state G_GNUC_UNUSED) {
    project = format("%s/cheese", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "rpg"));
    return 0;
}

static void start(void) {
    console_start(false, project, "--headless", "--paused");
}

static void tap(const char *action) {
    console_hold(action, 1);
    console_value("step 2");
}

static void play_part(const char *name) {
    console_value("exec tests/parts/%s.console", name);
}

static void attack_the_first_of_two(void) {
    tap("accept");
    tap("accept");
    console_value("step 200");
}

TEST(it_checks_without_a_warning) {
    assert_lacks(assert_succeeds(lathe("check", project)).err, "warning");
}

TEST(a_misspelt_foe_is_a_warning_at_its_line) {
    write_file(project, "data/entities/ghost.json", "hp = 1\n_battle_entities = [\"Ratt\"]\n");
    write_file(project, "attic.json", "entities = [{component = \"ghost\"}]\n");
    Run run = assert_succeeds(lathe("check", project, "attic.json"));
    Run unplaced = assert_succeeds(lathe("check", project));
    assert_int_equal(remove(format("%s/data/entities/ghost.json", project)), 0);
    assert_contains(run.err, "ghost.json:2:20: warning: there is no entity 'Ratt'");
    assert_contains(unplaced.err, "ghost.json:2:20: warning: there is no entity 'Ratt'");
    assert_contains(unplaced.out, "no errors, 1 warning.");
}

TEST(entity_replies_with_the_errors_in_its_file) {
    const char *path = write_file(project, "data/entities/imp.json", "attk = 1\n");
    start();
    const char *error = console_error("entity Imp");
    child_stop();
    assert_int_equal(remove(path), 0);
    assert_contains(error, "imp.json:1:1: error: unknown key 'attk'");
    assert_contains(error, "did you mean 'atk'?");
    assert_lacks(error, ".was");
}

TEST(its_console_tests_pass) {
    Run run = assert_succeeds(lathe("test", project));
    assert_contains(run.out, "5 passed, 0 failed");
    assert_lacks(run.err, "warning");
}

TEST(three_rats_with_their_files_values_wander_inside_the_cellar) {
    start();
    console_value("load cellar");
    console_value("step 2");
    console_value("var rats = nodes('Entity').filter(function (e) { return e.name == 'Rat'; })");
    assert_value("rats.length", "3");
    assert_value(
        "var r = rats[0]; [r.collider_radius, r.movement_speed, r.hp, r.atk, r.def, r.spd]",
        "[0.25,2,80,10,5,7]");
    assert_value("[r._flags, r._battle_entities, r._layer, r.no_clip]",
                 "[[\"Noclip\"],[\"Rat\",\"Rat\"],\"NPC\",true]");
    for (int i = 0; i < 5; i++) {
        console_value("step 300");
        console_value("assert rats.every(function (r) { var p = r.position; return "
                      "p.x != r.home.x && Math.abs(p.x) < 7 && Math.abs(p.z) < 3 && p.y == 0; })");
    }
    child_stop();
}

TEST(losing_offers_the_last_save_where_a_beaten_rat_is_still_gone) {
    fresh_data_folder();
    start();
    console_value("load cellar");
    play_part("meet_rat");
    play_part("beat_rats");
    tap("cancel");
    tap("down");
    tap("accept");
    const char *saved = console_value("[globals.story.wounds, player().position.x.toFixed(2)]");
    tap("cancel");

    console_value("globals.story.wounds = 99");
    play_part("meet_rat");
    attack_the_first_of_two();
    assert_value("nodes('Battle')[0].phase.state", "\"lost\"");
    assert_value("nodes('Menu')[0].focus.name", "\"Load last save\"");
    tap("accept");
    assert_value("[game.scene, nodes('Ambush').length]", "[\"cellar\",2]");
    assert_value("[globals.story.wounds, player().position.x.toFixed(2)]", saved);
    child_stop();

    start(); // The next run offers it too.
    console_value("step 3");
    tap("accept");
    assert_value("[game.scene, nodes('Ambush').length]", "[\"cellar\",2]");
    child_stop();
}

TEST(losing_with_no_save_offers_a_new_game) {
    fresh_data_folder();
    start();
    console_value("load cellar");
    console_value("globals.story.wounds = 99");
    play_part("meet_rat");
    attack_the_first_of_two();
    assert_value("nodes('Menu')[0].focus.name", "\"New game\"");
    tap("accept");
    assert_value("[game.scene, globals.story.wounds]", "[\"flat\",0]");
    child_stop();
}

TEST(a_script_saved_in_mid_battle_changes_the_next_blow) {
    start();
    console_value("load cellar");
    play_part("meet_rat");
    attack_the_first_of_two();
    const char *health = "nodes('Fighter').map(function (each) { return each.Fighter.hp; })";
    const char *before = console_value("%s", health);

    // The open menu holds pointers to old code, and each fighter's hp moves within its struct.
    edit_file(format("%s/scripts/fighter.h", project), "bool is_hero;",
              "double luck;\nbool is_hero;");
    edit_file(format("%s/scripts/fighter.c", project), "(int)fmaxf(1, roundf(blow))",
              "blow > 20 ? 11 : 1");
    console_value("reload");
    assert_value(health, before);
    console_value("var was = nodes('Fighter')[1].Fighter.hp");
    attack_the_first_of_two();
    assert_value("was - nodes('Fighter')[1].Fighter.hp", "11");
    child_stop();
}

static const char *block(const char *language, int index) {
    return manual_block("docs/start/add-a-room.md", language, index);
}

static void type_block(int index) {
    g_auto(GStrv) lines = g_strsplit(block("text", index), "\n", -1);
    for (char **line = lines; **line; line++) {
        console_value("%s", *line);
    }
}

TEST(the_manual_adds_a_room_a_door_and_a_monster_to_the_running_game) {

    start();
    write_file(project, "data/scenes/attic.json", block("sjson", 0));
    type_block(0);
    console_value("step 30");
    assert_value("[game.scene, player().position.y]", "[\"attic\",0]");
    assert_succeeds(
        run_program(WORDS("sh", "-c", format("cd \"$0\" && %s", block("sh", 1)), project), false));
    console_await("nodes('Mesh').some(function (m) { return /attic/.test(m.model); })", "true");
    console_hold("left", 120);
    console_value("assert player().position.x > -4.5 && player().on_floor");

    type_block(1);
    console_hold("right", 40);
    type_block(2);
    console_hold("left", 30);
    console_hold("right", 25);
    assert_value("game.scene", "\"attic\"");

    console_hold("right", 60);
    write_file(project, "data/entities/ghost.json", block("sjson", 1));
    type_block(3);
    assert_contains(read_file(format("%s/data/scenes/attic.json", project)), "ghost");
    console_hold("right", 25);
    assert_value("game.scene", "\"attic\"");
    console_value("step 900");
    assert_value("nodes('Fighter').map(function (each) { return each.display_name; })",
                 "[\"Pip\",\"Attic Ghost\",\"Rat\"]");
    assert_contains(console_value("nodes('Battle')[0].news"), "Attic Ghost hits Pip");

    edit_file(format("%s/data/entities/ghost.json", project), "atk = 12", "atk = 13");
    console_await("node('Ghost').atk", "13");
    child_stop();
    assert_lacks(assert_succeeds(lathe("check", project)).err, "warning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_checks_without_a_warning),
        cmocka_unit_test(a_misspelt_foe_is_a_warning_at_its_line),
        cmocka_unit_test(entity_replies_with_the_errors_in_its_file),
        cmocka_unit_test(its_console_tests_pass),
        cmocka_unit_test(three_rats_with_their_files_values_wander_inside_the_cellar),
        cmocka_unit_test(losing_offers_the_last_save_where_a_beaten_rat_is_still_gone),
        cmocka_unit_test(losing_with_no_save_offers_a_new_game),
        cmocka_unit_test(a_script_saved_in_mid_battle_changes_the_next_blow),
        cmocka_unit_test(the_manual_adds_a_room_a_door_and_a_monster_to_the_running_game),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
