// Follows docs/start/add-an-entity.md, with the code and the TOML taken from the page itself.
#include "support/picture.h"
#include "support/platformer.h"
#include "support/process.h"

#include <string.h>

static const char *project;

static const char *block(const char *language, int index) {
    return manual_block("docs/start/add-an-entity.md", language, index);
}

static void add_to_the_level(const char *text) {
    const char *name = "levels/01_fernwood.toml";
    write_file(project, name, format("%s%s", read_file(format("%s/%s", project, name)), text));
}

static void restart_from_the_menu(void) {
    xdotool("key", "Escape");
    child_wait_for("menu at Resume");
    xdotool("key", "Down");
    child_wait_for("menu at Restart");
    xdotool("key", "Return");
    child_wait_for("started 01_fernwood");
}

// Does as a reader does, with the game running in a window all the while. The tests then use the
// project that this leaves.
static int follow_the_tutorial(void **state G_GNUC_UNUSED) {
    project = format("%s/trail", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "platformer"));
    child_start(true, "run", project, "--scene", "01_fernwood", "--log", "debug");
    child_wait_for("started 01_fernwood");

    write_file(project, "scripts/token.c", block("c", 0));
    child_wait_for("reloaded:");
    add_to_the_level(block("toml", 0));
    restart_from_the_menu();
    xdotool("keydown", "Right");
    child_wait_for("picked up Token");
    xdotool("keyup", "Right");

    write_file(project, "scripts/bouncer.c", block("c", 1));
    child_wait_for("reloaded:");
    add_to_the_level(block("toml", 1));
    child_stop();
    return 0;
}

// The token lies just right of the start, and short of the first coin.
static void walk_onto_the_token(void) {
    hold("right", 12);
    play_steps(30);
}

TEST(the_token_scores_once_and_stays_gone_after_a_lost_life) {
    play_open(project, "01_fernwood");
    walk_onto_the_token();
    assert_int_equal(game()->score, 250);

    lose_a_life();
    assert_null(find("Token"));
    walk_onto_the_token();
    assert_int_equal(game()->score, 250);
    assert_int_equal(count_occurrences(play_log(), "picked up Token"), 1);
}

TEST(the_token_returns_on_retry) {
    play_open(project, "01_fernwood");
    walk_onto_the_token();
    while (!lt_find(Menu)) {
        lose_a_life();
    }
    assert_null(find("Token"));
    choose("Retry");

    assert_int_equal(game()->score, 0);
    walk_onto_the_token();
    assert_int_equal(game()->score, 250);
}

TEST(the_token_is_a_tinted_coin_and_shows_its_hitbox) {
    const char *shot = format("%s/shot.png", scratch_folder());
    assert_succeeds(lathe_in_window("run", project, "--scene", "01_fernwood", "--steps", "1",
                                    "--debug", "--screenshot", shot));
    Picture picture = picture_read(shot);

    // The window shows the game at twice its size. A plain coin lies 24 right of the token.
    assert_int_equal(picture_count_in(picture, 0x00ff00, 2 * 72, 2 * 232, 32, 32), 4 * 31);
    uint32_t token = picture_at(picture, 2 * 80, 2 * 240);
    uint32_t coin = picture_at(picture, 2 * 104, 2 * 240);
    assert_in_range(token >> 16, (coin >> 16) * 90 / 255 - 1, (coin >> 16) * 90 / 255 + 1);
    assert_int_equal(token & 0x00ff00, coin & 0x00ff00);
}

TEST(the_token_appears_in_check_and_catalog) {
    assert_succeeds(lathe("check", project));
    const char *bad = write_file(scratch_folder(), "bad.toml", "[[tokens]]\npoints = 0\n");
    Run check = assert_status(lathe("check", project, bad), 1);
    assert_contains(check.err, "bad.toml:2:");
    assert_contains(check.err, "points");

    Run catalog = assert_succeeds(lathe("catalog", project));
    assert_contains(catalog.out, "Token");
    assert_contains(catalog.out, "tokens");
    assert_contains(catalog.out, "A rare coin.");
}

TEST(the_bouncer_moves_and_hurts) {
    play_open(project, "01_fernwood");
    play_steps(36);
    assert_near(find("Bouncer")->position.y, 240 - 100, 0.1);

    put_player(136, 252);
    play_steps(20);
    assert_int_equal(player()->hearts, 3);
    play_steps(20);
    assert_int_equal(player()->hearts, 2);
    assert_contains(play_log(), "hit by Bouncer");
}

TEST(a_saved_change_keeps_the_game_in_play) {
    const char *level = write_file(scratch_folder(), "still.toml",
                                   "player_start_x = 76\nplayer_start_y = 252\n"
                                   "bouncers = [{x = 200, height = 0}]\n");
    child_start(true, "run", project, "--scene", level, "--log", "debug");
    child_wait_for("started still");
    xdotool("key", "Escape");
    child_wait_for("menu at Resume");

    // The open menu holds pointers to old code, and the player's hearts move within its struct.
    edit_file(format("%s/scripts/player.h", project), "int hearts;",
              "double stamina;\nint hearts;");
    child_wait_for("reloaded:");
    xdotool("key", "Return");
    xdotool("keydown", "Right");
    assert_contains(child_wait_for("hit by Bouncer"), "hearts left: 2");
    xdotool("keyup", "Right");
    child_stop();
    assert_int_equal(count_occurrences(child_output(), "started still"), 1);
    assert_lacks(child_output(), "warning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_token_scores_once_and_stays_gone_after_a_lost_life),
        cmocka_unit_test(the_token_returns_on_retry),
        cmocka_unit_test(the_token_is_a_tinted_coin_and_shows_its_hitbox),
        cmocka_unit_test(the_token_appears_in_check_and_catalog),
        cmocka_unit_test(the_bouncer_moves_and_hurts),
        cmocka_unit_test(a_saved_change_keeps_the_game_in_play),
    };
    int failures = cmocka_run_group_tests(tests, follow_the_tutorial, NULL);
    play_close();
    return failures;
}
