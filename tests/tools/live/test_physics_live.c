// Bodies, joints, changed tiles and players through a rewind, a snapshot, a reload and a replay.
#include "support/console.h"

static const char *project;

typedef struct {
    const char *template, *script;
    const char *member; // A reload puts another before it.
} Game;

static const Game games[] = {{"hills", "bridge.c", "    LtRigidBody body;\n"},
                             {"mine", "mine.c", "    LtTileLayer layer;\n"},
                             {"party", "party.h", "    LtRigidBody body;\n"}};

static void begin(Game game, const char *option) {
    project = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", game.template));
    console_start(false, project, "--headless", "--paused", "--no-saves", option);
    if (g_str_equal(game.template, "party")) { // Two players join.
        console_hold("accept", 2);
        console_value("step 9");
        console_hold("accept", 2);
        console_value("step 60");
        console_value("press dash 0");
        console_value("press dash 1");
        console_value("step 2");
        assert_value("nodes('Penguin').length", "2");
        console_value("release dash 0");
        console_value("release dash 1");
    }
    console_value("press right");
    console_value("step %d", g_str_equal(game.template, "hills") ? 340 : 60);
}

static const char *finish(void) {
    console_value("step 90");
    return console_value("hash");
}

TEST(a_rewind_a_snapshot_in_another_process_and_a_replay_give_the_same_hash) {
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        const char *snapshot = format("%s/state.json", scratch_folder());
        const char *recording = format("%s/play.json", scratch_folder());
        begin(games[i], format("--record=%s", recording));
        console_value("snapshot %s", snapshot);
        const char *middle = console_value("hash"), *end = finish();
        const char *steps = console_value("game.step");
        assert_string_not_equal(middle, end);
        console_value("rewind 90");
        assert_value("hash", middle);
        console_value("press right");
        assert_string_equal(finish(), end);
        child_stop();

        console_start(false, project, "--headless", "--paused", "--no-saves", "--restore",
                      snapshot);
        assert_value("hash", middle);
        console_value("press right");
        assert_string_equal(finish(), end);
        child_stop();

        console_start(false, project, "--headless", "--paused", "--no-saves", "--replay",
                      recording);
        console_value("step %s", steps);
        assert_value("hash", end);
        child_stop();
    }
}

TEST(a_reload_that_changes_the_bodies_struct_changes_nothing_that_follows) {
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        begin(games[i], NULL);
        const char *script = format("%s/scripts/%s", project, games[i].script);
        const char *grown = format("%s    double added[9];\n", games[i].member), *end = finish();
        console_value("rewind 90");
        console_value("press right");
        edit_file(script, games[i].member, grown);
        console_value("reload");
        console_value("step 45");
        edit_file(script, grown, games[i].member);
        console_value("reload");
        console_value("step 45");
        assert_value("hash", end);
        child_stop();
    }
}

TEST(tunnels_come_back_from_a_save_game) {
    fresh_data_folder();
    project = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "mine"));
    edit_file(format("%s/scripts/mine.c", project), "tile.gid == GEM", "true");
    const char *walk = "press right\nstep 70\nMath.round(node('Miner').position.x)\n";
    int first = atoi(assert_succeeds(console_run(project, NULL, walk)).out);
    int second = atoi(assert_succeeds(console_run(project, NULL, walk)).out);
    assert_in_range(first, 100, second - 5);
}

TEST(gravity_comes_from_the_settings_and_a_mistake_there_is_named) {
    project = console_project("", "<node kind='RigidBody' name='Box' hitbox='8 8'/>");
    write_file(project, "lathe.toml", "[Physics]\ngravity = [60, 0]\n");
    assert_contains(console_run(project, NULL, "step 60\nMath.round(node('Box').velocity.x)\n").out,
                    "60");
    write_file(project, "lathe.toml", "[physics]\ngravty = [0, 1]\nsubsteps = 0\nname = 'x'\n");
    const char *errors = assert_status(lathe("check", project), 1).err;
    assert_contains(errors, "lathe.toml:2:1: error: unknown key 'gravty' in [physics]");
    assert_contains(errors, "lathe.toml:3:");
    assert_contains(errors, "'name' is inside [physics]");
}

TEST(an_edit_that_moves_a_pinned_body_moves_its_pin) {
    project =
        console_project("", "<node kind='RigidBody' name='Arm' position='10 10' hitbox='60 8'>"
                            "<node kind='PinJoint'/></node>");
    console_start(false, project, "--headless", "--paused");
    console_value("step 5");
    edit_file(format("%s/scenes/main.xml", project), "10 10", "90 40");
    child_wait_for("reloaded scenes/main.xml");
    console_value("step 30");
    assert_value("Math.round(node('Arm').position.x)", "90");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_a_snapshot_in_another_process_and_a_replay_give_the_same_hash),
        cmocka_unit_test(a_reload_that_changes_the_bodies_struct_changes_nothing_that_follows),
        cmocka_unit_test(tunnels_come_back_from_a_save_game),
        cmocka_unit_test(gravity_comes_from_the_settings_and_a_mistake_there_is_named),
        cmocka_unit_test(an_edit_that_moves_a_pinned_body_moves_its_pin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
