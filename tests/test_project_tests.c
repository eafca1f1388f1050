// `lathe test`, and the platformer's own tests.
#include "support/console.h"

static const char *new_project(void) {
    return console_project(
        "static int score = 5;"
        "static const char *leave(const char *const *words) { lt_quit(); return NULL; }"
        "LT_COMMAND(leave, .run = leave);",
        "<node kind='Node' name='Keg'/>");
}

TEST(each_file_runs_in_a_fresh_game) {
    const char *project = new_project();
    const char *lines = "assert game.step == 0 && globals.score == 5 && node('Keg').layer == 0\n"
                        "assert typeof mine == 'undefined'\n"
                        "exec parts/change.console\n"
                        "assert game.step == 3\n";
    write_file(project, "tests/a.console", lines);
    write_file(project, "tests/b.console", lines);
    write_file(project, "tests/parts/change.console",
               "var mine = globals.score = node('Keg').layer = 1\nstep 3\n");
    write_file(project, "tests/notes.txt", "not a test");
    write_file(project, "startup.console", "globals.score = 0\n");
    assert_string_equal(
        assert_succeeds(lathe("test", project)).out,
        format("ok   %s/tests/a.console\nok   %s/tests/b.console\n2 passed, 0 failed.\n", project,
               project));
}

TEST(a_failure_shows_the_file_the_line_and_the_values_and_the_other_files_still_run) {
    const char *project = new_project();
    write_file(project, "tests/a.console",
               "step 2\n\nassert globals.score > 9 || game.step == 1\nprint('after')\n");
    write_file(project, "tests/b.console", "assert true\n");
    write_file(project, "tests/c.console", "assert node('Cask').layer\n");
    write_file(project, "tests/d.console", "leave\nassert false\n");
    Run run = assert_status(lathe("test", project), 1);
    assert_contains(
        run.err,
        "tests/a.console:3:1: error: assertion failed: globals.score > 9 || game.step == 1\n"
        "  globals.score is 5\n  game.step is 2\n");
    assert_contains(run.err, "tests/c.console:1:1: error: assert node('Cask').layer: TypeError");
    assert_contains(run.err, "tests/d.console:1:1: error: the game called lt_quit");
    assert_contains(run.out, "1 passed, 3 failed.");
    assert_lacks(run.out, "after");
    assert_contains(assert_succeeds(lathe("test", project, "tests/b.console")).out, "1 passed");
}

TEST(no_tests_is_a_warning_and_a_missing_file_or_broken_code_is_a_failure) {
    const char *project = new_project();
    assert_contains(assert_succeeds(lathe("test", project)).err, "there are no tests");
    assert_contains(assert_status(lathe("test", project, "none.console"), 1).err, "no file");
    write_file(project, "scripts/bad.c", "?");
    assert_status(lathe("test", project), 1);
    assert_status(lathe("test"), 2);
}

TEST(the_platformer_passes_its_tests_and_fails_them_once_it_is_broken) {
    const char *project = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "platformer"));
    assert_true(count_occurrences(assert_succeeds(lathe("test", project)).out, "ok   ") >= 6);
    edit_file(format("%s/scripts/coin.c", project), "game_get()->coins++;", "");
    assert_contains(assert_status(lathe("test", project), 1).err, "coins.console:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_runs_in_a_fresh_game),
        cmocka_unit_test(
            a_failure_shows_the_file_the_line_and_the_values_and_the_other_files_still_run),
        cmocka_unit_test(no_tests_is_a_warning_and_a_missing_file_or_broken_code_is_a_failure),
        cmocka_unit_test(the_platformer_passes_its_tests_and_fails_them_once_it_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
