// `lathe run` in a real window: scaling, the debug keys, and a keyboard and mouse from xdotool.
#include "support/picture.h"
#include "support/process.h"

enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, CYAN = 0x00ffff };

// Reports input as it comes, and when steps stop and start again.
static const char *const reporter =
    "#include <lathe.h>\n"
    "typedef struct { LtNode node; } Reporter;\n"
    "static int frames_since_step;\n"
    "static void update(Reporter *self, float dt) {\n"
    "    if (lt_step() == 1 || frames_since_step >= 30) lt_print(\"running\");\n"
    "    if (lt_step() == 2) lt_print(\"screen %g %g\", lt_screen_size().x, lt_screen_size().y);\n"
    "    frames_since_step = 0;\n"
    "    lt_debug_rect((LtRect){50, 0, 2, 2}, 1, LT_CYAN);\n"
    "    if (lt_input_pressed(\"jump\")) lt_print(\"jump\");\n"
    "    if (lt_key_released(\"Q\")) lt_print(\"let go of Q\");\n"
    "    if (*lt_input_text()) lt_print(\"typed [%s]\", lt_input_text());\n"
    "    if (lt_wheel().y) lt_print(\"wheel %g\", lt_wheel().y);\n"
    "    if (lt_key_pressed(\"MouseRight\"))\n"
    "        lt_print(\"click %g %g\", lt_pointer().x, lt_pointer().y);\n"
    "}\n"
    "static void draw(const Reporter *self) {\n"
    "    if (++frames_since_step == 30) lt_print(\"frozen\");\n"
    "}\n"
    "LT_NODE_TYPE(Reporter, LtNode, .update = update, .draw = draw);\n";

static const char *project, *shot, *more_settings = "scaling = 'whole'";

// The logical size is 100 x 80, on blue.
static void set_window(int width, int height) {
    write_file(project, "lathe.toml",
               format("format = 1\nname = \"Window test\"\nwindow = [%d, %d]\n"
                      "logical_size = [100, 80]\nbackground = \"#0000ff\"\n%s\n",
                      width, height, more_settings));
}

static Picture screenshot(int width, int height, const char *option) {
    set_window(width, height);
    assert_succeeds(lathe_in_window("run", project, "--steps", "2", "--screenshot", shot, option));
    Picture picture = picture_read(shot);
    assert_true(picture.width == width && picture.height == height);
    return picture;
}

static void start_playing(void) {
    set_window(420, 330);
    child_start(true, "run", project, "--no-reload", "--screenshot", shot);
    child_wait_for("running");
    xdotool("search", "--sync", "--name", "Window test", "windowfocus", "--sync");
}

TEST(with_whole_scaling_the_picture_is_enlarged_by_a_whole_number_and_centred_on_black) {
    Picture picture = screenshot(390, 250, NULL);
    assert_int_equal(picture_count(picture, BLACK), 390 * 250 - 300 * 240);
    assert_int_equal(picture_count_in(picture, BLACK, 45, 5, 300, 240), 0);
    assert_int_equal(picture_count(picture, RED), 2 * 9);
    assert_int_equal(picture_count_in(picture, RED, 45 + 3, 5 + 3, 3, 3), 9);
}

TEST(a_window_below_the_logical_size_shows_all_of_the_picture) {
    Picture picture = screenshot(50, 60, NULL);
    assert_int_equal(picture_count(picture, BLACK), 50 * 20);
    assert_int_equal(picture_at(picture, 49, 49), BLUE);
}

TEST(debug_starts_with_hitboxes_outlined_at_the_windows_resolution) {
    assert_int_equal(picture_count(screenshot(400, 320, NULL), GREEN), 0);
    assert_int_equal(picture_count(screenshot(400, 320, "--debug"), GREEN), 4 * 39);
}

TEST(f3_shows_hitboxes_and_f2_freezes_with_the_debug_shapes_still_there) {
    start_playing();
    xdotool("key", "F2");
    child_wait_for("frozen");
    xdotool("key", "space", "F2");
    child_wait_for("running");
    xdotool("key", "F3", "F2");
    child_wait_for("frozen");
    child_stop();
    assert_lacks(child_output(), "jump"); // A tap while frozen is forgotten.
    assert_int_equal(picture_count(picture_read(shot), GREEN), 4 * 39);
    assert_int_equal(picture_count(picture_read(shot), CYAN), 8 * 8);
}

TEST(keys_text_clicks_and_the_wheel_reach_the_game) {
    start_playing();
    xdotool("key", "space");
    child_wait_for("typed [ ]");
    xdotool("key", "shift+q");
    child_wait_for("typed [Q]");
    child_wait_for("let go of Q");
    xdotool("search", "--name", "Window test", "mousemove", "--window", "%1", "130", "45", "click",
            "3");
    assert_string_equal(child_wait_for("click"), "click 30 10");
    xdotool("click", "4");
    assert_string_equal(child_wait_for("wheel"), "wheel 1");
    child_stop();
    assert_int_equal(count_occurrences(child_output(), "jump"), 1);
}

TEST(with_no_display_run_says_what_to_do) {
    set_window(100, 80);
    assert_contains(assert_status(lathe("run", project, "--steps", "1"), 1).err, "--headless");
}

TEST(by_default_the_picture_fills_the_window_as_far_as_its_shape_allows) {
    more_settings = "";
    Picture picture = screenshot(391, 260, NULL);
    assert_int_equal(picture_count(picture, BLACK), (391 - 325) * 260);
    assert_int_equal(picture_count(screenshot(375, 300, NULL), BLACK), 0);
}

TEST(a_game_that_expands_has_no_bars_and_a_replay_has_the_same_screen) {
    more_settings = "aspect = 'expand'";
    assert_int_equal(picture_count(screenshot(480, 240, NULL), BLACK), 0);
    const char *recording = format("%s/wide.json", project);
    assert_contains(
        assert_succeeds(lathe_in_window("run", project, "--steps", "2", "--record", recording)).out,
        "screen 160 80");
    assert_contains(
        assert_succeeds(lathe("run", project, "--headless", "--steps", "2", "--replay", recording))
            .out,
        "screen 160 80");
}

static int make_project(void **state G_GNUC_UNUSED) {
    project = scratch_folder();
    shot = format("%s/shot.png", scratch_folder());
    picture_write(project, "dots.png", "r./.r");
    write_file(project, "scripts/reporter.c", reporter);
    write_file(project, "scenes/main.xml",
               "<scene><node kind='Sprite' texture='dots.png' position='1.3 0.8'/>"
               "<node kind='Reporter' position='20 20' hitbox='10 10'/></scene>");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            with_whole_scaling_the_picture_is_enlarged_by_a_whole_number_and_centred_on_black),
        cmocka_unit_test(a_window_below_the_logical_size_shows_all_of_the_picture),
        cmocka_unit_test(debug_starts_with_hitboxes_outlined_at_the_windows_resolution),
        cmocka_unit_test(f3_shows_hitboxes_and_f2_freezes_with_the_debug_shapes_still_there),
        cmocka_unit_test(keys_text_clicks_and_the_wheel_reach_the_game),
        cmocka_unit_test(with_no_display_run_says_what_to_do),
        cmocka_unit_test(by_default_the_picture_fills_the_window_as_far_as_its_shape_allows),
        cmocka_unit_test(a_game_that_expands_has_no_bars_and_a_replay_has_the_same_screen),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
