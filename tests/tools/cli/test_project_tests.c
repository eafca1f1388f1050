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

TEST(an_empty_test_and_lines_after_quit_are_warned_of) {
    const char *project = new_project();
    write_file(project, "tests/a.console", "# Nothing yet.\n\n");
    write_file(project, "tests/b.console", "step\nquit\nassert false\n# Remark.\nstep\n");
    write_file(project, "tests/c.console", "assert true\nquit\n");
    Run run = assert_succeeds(lathe("test", project));
    assert_contains(run.err, "a.console:1:1: warning: the test is empty");
    assert_contains(run.err, "b.console:2:1: warning: the test ended here, and skipped 2 lines");
    assert_lacks(run.err, "c.console");
}

TEST(a_tests_edits_are_undone_whether_it_passes_or_fails) {
    const char *project = console_project("", "<node group='player' hitbox='4 4'/>");
    const char *scene = format("%s/scenes/main.xml", project), *before = read_file(scene);
    write_file(project, "tests/a.console", "door Z\nentity Sprite\nassert false\n");
    write_file(project, "tests/b.console", "assert !node('Z')\ndoor Y\nassert node('Y')\n");
    assert_contains(assert_status(lathe("test", project), 1).out, "1 passed, 1 failed.");
    assert_string_equal(read_file(scene), before);
}

TEST(inside_a_project_test_and_check_take_files_with_no_folder) {
    const char *project = new_project();
    write_file(project, "tests/a.console", "assert true\n");
    write_file(project, "tests/b.console", "assert false\n");
    const char *script = "cd \"$0\" && \"$1\" test tests/a.console && \"$1\" check scenes/main.xml";
    assert_string_equal(
        assert_succeeds(run_program(WORDS("sh", "-c", script, project, lathe_path()), false)).out,
        "ok   tests/a.console\n1 passed, 0 failed.\nChecked 1 file: all well.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_runs_in_a_fresh_game),
        cmocka_unit_test(
            a_failure_shows_the_file_the_line_and_the_values_and_the_other_files_still_run),
        cmocka_unit_test(no_tests_is_a_warning_and_a_missing_file_or_broken_code_is_a_failure),
        cmocka_unit_test(the_platformer_passes_its_tests_and_fails_them_once_it_is_broken),
        cmocka_unit_test(an_empty_test_and_lines_after_quit_are_warned_of),
        cmocka_unit_test(a_tests_edits_are_undone_whether_it_passes_or_fails),
        cmocka_unit_test(inside_a_project_test_and_check_take_files_with_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
