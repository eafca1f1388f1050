// A player's crash, from their game to the line of source.
#include "support/console.h"
#include "support/exports.h"

#include <string.h>

static const char *project, *game;

static void need_game(void) {
    project = project ? project : reported_project();
    game = game ? game : format("%s/game", export_for("linux", project, NULL));
    fresh_data_folder();
}

static Run play_key(const char *key) {
    return run_program(WORDS(game, "--headless", "--steps=50", "--replay", recording_of_key(key)),
                       false);
}

static const char *line_of(const char *comment) {
    const char *code = read_file(format("%s/scripts/game.c", project));
    return format(
        "scripts/game.c:%d:",
        1 + count_occurrences(format("%.*s", (int)(strstr(code, comment) - code), code), "\n"));
}

TEST(a_crash_is_played_again_with_the_players_saves_and_clock_and_can_be_rewound) {
    skip_under_sanitizers(); // They would end the game first.
    need_game();
    assert_succeeds(run_program(WORDS(game, "--headless", "--steps=1"), false));
    child_start_words(WORDS(game), true);
    child_wait_for("run 2 1");
    child_wait_for("in step 30");
    xdotool("mousemove", "700", "500", "click", "1", "key", "space");
    const char *stirred = child_wait_for("stirred");
    xdotool("key", "c");
    child_wait_for("It holds your key presses");
    const char *report = report_named_in(child_output());
    assert_contains(child_output(), "The game has crashed (a bad pointer");

    fresh_data_folder();
    console_start(false, project, "--headless", "--replay", report);
    assert_contains(child_wait_for("\"event\":\"fault\""), line_of("// The crash."));
    assert_contains(child_output(), "run 2 1");
    assert_contains(child_output(), g_strchomp((char *)stirred));
    console_value("@goto 1");
    assert_value("[game.step, globals.runs]", "[1,2]");
    child_end_input();
    child_wait();
}

TEST(a_failed_assert_an_overflow_and_an_endless_loop_come_home_to_their_lines) {
    skip_under_sanitizers();
    need_game();
    const char *const faults[][3] = {{"X", "assert", "assert(!lt"},
                                     {"O", "stack overflow", "static int recurse"},
                                     {"L", "stopped responding", "// The endless loop."}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        Run played = assert_status(play_key(faults[i][0]), 1);
        assert_contains(played.err, faults[i][1]);
        Run home = assert_status(lathe("run", project, "--headless", "--no-reload", "--replay",
                                       report_named_in(played.err)),
                                 1);
        assert_string_equal(home.out, played.out);
        assert_contains(home.err, i == 1 ? "in recurse at scripts/game.c" : line_of(faults[i][2]));
    }
}

TEST(a_report_that_the_game_asks_for_ends_in_a_pause_and_names_an_older_build) {
    need_game();
    const char *asks = recording_of_key("R"), *own = format("%s/own.json", scratch_folder());
    Run played = assert_succeeds(run_program(
        WORDS(game, "--headless", "--steps=50", "--replay", asks, "--record", own), false));
    assert_string_equal(
        assert_succeeds(lathe("run", project, "--headless", "--steps=50", "--replay", own)).out,
        played.out);
    assert_string_equal(
        assert_succeeds(
            run_program(WORDS(game, "--headless", "--steps=50", "--replay", own), false))
            .out,
        played.out);

    const char *other = reported_project();
    edit_file(format("%s/scripts/game.c", other), "lt_key_pressed(\"R\")", "lt_step() == 77");
    Run asked = assert_succeeds(run_program(
        WORDS(format("%s/game", export_for("linux", other, NULL)), "--headless", "--steps=90"),
        false));
    Run home = assert_succeeds(
        lathe("run", project, "--headless", "--no-reload", "--replay", report_named_in(asked.err)));
    assert_contains(home.err, "recorded with other code (version 1.2.3 beta, build ");
    assert_contains(home.err, "paused at step 77");
}

TEST(a_snapshot_in_a_strangers_recording_is_refused) {
    need_game();
    const char *recording = format("%s/play.json", scratch_folder()),
               *stranger = reported_project();
    assert_succeeds(console_run(stranger, format("--record=%s", recording),
                                "step 2\nglobals.runs = 9\nstep 2\n"));
    assert_succeeds(lathe("run", stranger, "--headless", "--steps=4", "--replay", recording));
    assert_contains(
        assert_status(lathe("run", project, "--headless", "--steps=4", "--replay", recording), 1)
            .err,
        "add --trust");
    assert_succeeds(
        lathe("run", project, "--headless", "--steps=4", "--replay", recording, "--trust"));
    assert_contains(
        assert_status(run_program(WORDS(game, "--headless", "--replay", recording), false), 1).err,
        "record plain play");
    edit_file(recording, "\"step\":2", "\"step\":3");
    assert_contains(
        assert_status(lathe("run", stranger, "--headless", "--steps=4", "--replay", recording), 1)
            .err,
        "add --trust");
}

TEST(a_recording_plays_however_it_was_saved_and_a_damaged_line_is_named) {
    need_game();
    g_autoptr(GString) text = g_string_new(read_file(recording_of_key("K")));
    g_string_replace(text, "\n", "\r\n\r\n", 0);
    g_string_replace(text, ":39,", " : 3.9e1 , ", 0);
    const char *path =
        write_file(scratch_folder(), "play.json", format("\xef\xbb\xbf%s", text->str));
    assert_contains(
        assert_succeeds(
            run_program(WORDS(game, "--headless", "--steps=41", "--replay", path), false))
            .out,
        "in step 40");
    edit_file(path, "Space", "Spade");
    assert_contains(
        assert_status(run_program(WORDS(game, "--headless", "--replay", path), false), 1).err,
        "play.json:5:1: error:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_crash_is_played_again_with_the_players_saves_and_clock_and_can_be_rewound),
        cmocka_unit_test(a_failed_assert_an_overflow_and_an_endless_loop_come_home_to_their_lines),
        cmocka_unit_test(a_report_that_the_game_asks_for_ends_in_a_pause_and_names_an_older_build),
        cmocka_unit_test(a_snapshot_in_a_strangers_recording_is_refused),
        cmocka_unit_test(a_recording_plays_however_it_was_saved_and_a_damaged_line_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
