// The console in a real window, with a keyboard and mouse from xdotool.
#include "support/console.h"
#include "support/german.h"
#include "support/live.h"
#include "support/picture.h"

#include <X11/Xutil.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { WHITE = 0xffffff, EDGE = 0xf0a03c, NOTE = 0x82b4f5, WIDTH = 480, HEIGHT = 300 };

// Keys by their X numbers, which name a place on the keyboard whatever its layout.
#define LEFT_OF_1 "49"

// clang-format off
static const char *const code = CODE(
    typedef struct { LtNode node; int health; } Walker;
    static int frames_left, steps_with_text, cancels;
    static void update(Walker *self, float dt) {
        self->node.position.x += lt_input_axis("left", "right");
        self->node.position.y += lt_input_axis("up", "down");
        steps_with_text += *lt_input_text() != 0;
        cancels += lt_input_pressed("cancel");
    }
    static void draw(const Walker *self) {
        if (frames_left && !--frames_left) { lt_print("drawn"); }
    }
    LT_NODE_TYPE(Walker, LtNode, .update = update, .draw = draw);
    LT_COMMAND(inspect, .usage = "TYPE NODE..."););
// clang-format on

static const char *project;

static void await_frames(int count) {
    console_value("globals.frames_left = %d", count);
    child_wait_for("drawn");
}

// Each returns once the game has seen the keys.
#define keys(...) (xdotool("key", __VA_ARGS__), await_frames(2))
#define type(text) (xdotool("type", "--delay", "1", text), await_frames(2))
#define enter(text) type(format("%s\r", text))

static void start_with(const char *layout, const char *settings) {
    assert_succeeds(run_program(WORDS("setxkbmap", layout), true));
    write_file(project, "lathe.toml", format("window = [%d, %d]\n%s\n", WIDTH, HEIGHT, settings));
    console_start(true, project, "--no-reload");
    await_frames(2);
    xdotool("mousemove", "700", "500"); // With no window manager, keys go where the pointer is.
}

static void start_open(void) {
    start_with("us", "");
    keys("F1");
}

// The command itself is the newest row.
static Picture picture(void) {
    static const char *path;
    path = path ? path : format("%s/shot.png", scratch_folder());
    console_value("screenshot %s", path);
    return picture_read(path);
}

#define XLIB(name) ((__typeof__(&name))dlsym(dlopen("libX11.so.6", RTLD_NOW), #name))

// Counts on the display itself, which shows what screenshots leave out.
static int count_on_display(uint32_t color) {
    g_autofree char *name = g_strdup(run_program(WORDS("printenv", "DISPLAY"), true).out);
    Display *display = XLIB(XOpenDisplay)(g_strchomp(name));
    assert_non_null(display);
    Screen *screen = DefaultScreenOfDisplay(display);
    XImage *image = XLIB(XGetImage)(display, screen->root, 0, 0, screen->width, screen->height,
                                    AllPlanes, ZPixmap);
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += (XGetPixel(image, i % image->width, i / image->width) & WHITE) == color;
    }
    XDestroyImage(image);
    XLIB(XCloseDisplay)(display);
    return count;
}

static bool is_open(void) {
    return picture_count(picture(), EDGE) >= 2 * WIDTH;
}

static const char *last_in_history(void) {
    g_auto(GStrv) lines = g_strsplit(read_file(format("%s/.lathe/history", project)), "\n", -1);
    return format("%s", lines[g_strv_length(lines) - 2]);
}

// Gives the line being typed, and enters it as a comment.
static const char *take_line(void) {
    keys("Home", "numbersign", "Return");
    return last_in_history() + 1;
}

static void set_clipboard(const char *text) {
    const char *script = "printf %s \"$0\" | xclip -selection clipboard >/dev/null 2>&1\n"
                         "until [ \"$(xclip -o -selection clipboard)\" = \"$0\" ]; do :; done";
    assert_succeeds(run_program(WORDS("timeout", "60", "sh", "-c", script, text), true));
}

TEST(backtick_and_f1_toggle_it_and_escape_closes_it_and_none_reaches_the_line_or_the_game) {
    start_with("us", "");
    const char *const toggles[][2] = {{"grave", "grave"}, {"F1", "F1"}, {"grave", "Escape"}};
    for (size_t i = 0; i < G_N_ELEMENTS(toggles); i++) {
        assert_false(is_open());
        keys(toggles[i][0], "x");
        assert_true(is_open());
        keys(toggles[i][1]);
    }
    console_value("step 2");
    assert_value("[globals.steps_with_text, globals.cancels]", "[0,0]");
    keys("grave", "asciitilde");
    assert_string_equal(take_line(), "xxx~");
    child_stop();
}

TEST(the_world_freezes_while_it_is_open_and_a_key_released_meanwhile_is_up) {
    start_with("us", "");
    xdotool("keydown", "Right");
    console_await("player().position.x > 3", "true");
    keys("grave");
    const char *where = "[game.step, player().position]", *before = console_value("%s", where);
    xdotool("keyup", "Right");
    type("wasd");
    await_frames(5);
    assert_value(where, before);
    console_value("var then = game.step, place = JSON.stringify(player().position)");
    keys("Escape");
    console_await("game.step > then + 10", "true");
    assert_value("JSON.stringify(player().position) == place", "true");
    child_stop();
}

TEST(a_typed_line_runs_and_gets_no_reply_on_standard_output) {
    start_open();
    enter("player().health = 7");
    enter("step 3");
    assert_value("player().health", "7");
    enter("nonsense");
    child_stop();
    assert_lacks(child_output(), "nonsense");
}

TEST(ctrl_c_stops_a_long_command) {
    start_open();
    write_file(project, "long.console", "print('begun')\nstep 2000000000\n");
    child_send("exec long.console\n");
    child_wait_for("begun");
    xdotool("key", "ctrl+c");
    assert_contains(child_wait_for("\"ok\":false"), "stopped by Ctrl+C");
    child_stop();
}

TEST(held_keys_repeat_apart_from_the_one_that_opened_it) {
    start_with("us", "");
    xdotool("keydown", "grave");
    await_frames(70); // X starts to repeat within these.
    xdotool("keyup", "grave");
    enter("var count = 0");
    assert_value("count", "0");

    type("0123456789");
    Picture full = picture();
    int prompt = HEIGHT / 2 + 15;
    assert_true(picture_count_in(full, WHITE, 0, prompt, WIDTH, HEIGHT - prompt) > 0);
    xdotool("keydown", "BackSpace");
    for (gint64 end = child_deadline();
         picture_count_in(picture(), WHITE, 0, prompt, WIDTH, HEIGHT - prompt);) {
        assert_true(g_get_monotonic_time() < end);
        await_frames(10);
    }
    xdotool("keyup", "BackSpace");
    assert_string_equal(take_line(), "");
    child_stop();
}

TEST(pasted_text_is_edited_by_whole_characters) {
    start_open();
    set_clipboard("ä▼😀");
    keys("ctrl+v", "shift+Insert");
    assert_string_equal(take_line(), "ä▼😀ä▼😀");
    keys("ctrl+v", "Left", "x", "Left", "Left", "Delete");
    assert_string_equal(take_line(), "äx😀");
    keys("ctrl+v", "BackSpace", "Home", "Right", "BackSpace");
    assert_string_equal(take_line(), "▼");
    set_clipboard("one two\nthree");
    keys("ctrl+v", "ctrl+w", "ctrl+Left", "x", "ctrl+k");
    assert_string_equal(take_line(), "one x");
    keys("ctrl+v", "ctrl+c", "y");
    assert_string_equal(take_line(), "y");
    child_stop();
}

TEST(history_survives_a_restart_and_gives_back_the_unfinished_line) {
    start_open();
    enter("var first = 1");
    enter("var second = 2");
    child_stop();
    start_open();
    keys("x", "Up", "Up", "Down", "Down");
    assert_string_equal(take_line(), "x");
    keys("Up", "Up", "Up", "Return");
    assert_value("[first, typeof second]", "[1,\"undefined\"]");
    child_stop();
}

TEST(tab_completes_commands_scenes_doors_types_nodes_and_fields) {
    const char *const cases[][2] = {
        {"scre\t", "screenshot"},
        {"loa\tce\t", "load cellar"},
        {"load \"deep c\t", "load \"deep cave\""},
        {"link Ex\t ce\tSt\t", "link Exit cellar:Stairs"},
        {"inspect wal\t He\t Ex\t", "inspect Walker Hero Exit"},
        {"bind F1\t0 press ju\t", "bind F10 press jump"},
        {"node(\"He\t.pos\t.y", "node(\"Hero\").position.y"},
        {"assert nodes('Wa\t[0].hea\t", "assert nodes('Walker')[0].health"},
        {"glo\t.canc\t", "globals.cancels"},
    };
    start_open();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        type(cases[i][0]);
        assert_string_equal(take_line(), cases[i][1]);
    }
    child_stop();
}

TEST(completion_never_changes_the_game) {
    start_open();
    console_value("var sly = {get hurt() { player().health = 9; return {more: 1}; }}");
    type("sly.hurt.\t;player().name[player().health++].\t");
    assert_value("player().health", "0");
    assert_string_equal(take_line(), "sly.hurt.;player().name[player().health++].");
    child_stop();
}

TEST(a_bound_key_runs_its_line_in_play_and_is_kept_from_the_game) {
    start_with("us", "");
    console_value("bind D player().health++");
    keys("d", "d", "F1", "d", "F1");
    assert_value("[player().health, player().position.x]", "[2,0]");
    console_value("bind d");
    keys("d");
    console_await("player().position.x > 0", "true");
    assert_value("player().health", "2");
    child_stop();
}

// Errors are red, and nothing else here is.
static int red_pixels(void) {
    Picture shown = picture();
    int count = 0;
    for (int i = 0; i < shown.width * shown.height; i++) {
        const uint8_t *rgb = shown.rgb + 3 * i;
        count += rgb[0] > 180 && rgb[1] < 130 && rgb[2] > 70;
    }
    return count;
}

TEST(page_keys_and_the_wheel_scroll_back_as_far_as_the_oldest_line) {
    write_file(project, "startup.console", "oops\n");
    start_open();
    write_file(project, "startup.console", "");
    console_value("for (var i = 0; i < 20; i++) print(i)");
    assert_int_equal(red_pixels(), 0);
    keys("Prior", "Prior", "Prior", "Prior", "Prior", "Prior", "Prior", "Prior");
    assert_true(red_pixels() > 0);
    keys("Next", "Next");
    assert_int_equal(red_pixels(), 0);
    xdotool("click", "--repeat", "20", "--delay", "1", "4");
    await_frames(2);
    assert_true(red_pixels() > 0);
    enter("1");
    assert_int_equal(red_pixels(), 0);
    child_stop();
}

TEST(console_lines_shows_that_many_lines_during_play) {
    start_with("us", "");
    assert_int_equal(picture_count(picture(), EDGE), 0);
    child_stop();
    int bars[2];
    for (int i = 0; i < 2; i++) {
        start_with("us", i ? "console_lines = 6" : "console_lines = 2");
        console_value("for (var i = 0; i < 20; i++) print(i)");
        bars[i] = picture_count(picture(), EDGE);
        child_stop();
    }
    assert_true(bars[0] > 0 && bars[1] > 2 * bars[0] && bars[1] < 3 * bars[0]);
}

TEST(its_text_is_the_same_at_any_logical_size) {
    Picture shown[2];
    for (int i = 0; i < 2; i++) {
        start_with("us", i ? "logical_size = [32, 32]" : "");
        keys("F1");
        type("Sharp text");
        console_value("for (var i = 0; i < 20; i++) print(i)");
        shown[i] = picture();
        child_stop();
    }
    assert_true(picture_count(shown[0], WHITE) > 0);
    assert_memory_equal(shown[0].rgb, shown[1].rgb, 3 * WIDTH * HEIGHT);
}

TEST(f3_shows_a_doors_name_above_it) {
    start_with("us", "");
    assert_int_equal(picture_count_in(picture(), WHITE, 260, 210, 80, 32), 0);
    keys("F1", "F3");
    assert_true(picture_count_in(picture(), WHITE, 260, 210, 80, 32) > 0);
    child_stop();
}

TEST(on_a_german_keyboard_it_opens_with_no_stray_accent_and_types_both_accents) {
    start_with("de", "");
    keys(LEFT_OF_1);
    keys("a", "5", LEFT_OF_1, "space", "1", "shift+21", "space", LEFT_OF_1, "a");
    assert_true(is_open());
    assert_string_equal(take_line(), "a5^1`â");
    keys("F1");
    assert_false(is_open());
    child_stop();
}

TEST(on_a_french_keyboard_it_toggles_and_types_both_accents) {
    start_with("fr", "");
    keys(LEFT_OF_1);
    keys("a", "shift+14", "34", "space", "shift+10", "ISO_Level3_Shift+16");
    keys("Return");
    assert_string_equal(last_in_history(), "a5^1`");
    keys(LEFT_OF_1);
    assert_false(is_open());
    child_stop();
}

TEST(on_an_italian_keyboard_the_key_that_opens_it_then_types_a_backslash) {
    start_with("it", "");
    keys(LEFT_OF_1);
    keys("a", LEFT_OF_1, "Return");
    assert_string_equal(last_in_history(), "a\\");
    child_stop();
}

TEST(a_typed_fraction_is_saved_the_same_under_a_german_locale) {
    const char *path = format("%s/scenes/main.xml", project), *before = read_file(path), *saved[2];
    for (int is_german = 0; is_german < 2; is_german++) {
        if (is_german) {
            german_begin();
        }
        start_open();
        enter("player().position.x = 1.5\rdoor Hatch");
        child_stop();
        saved[is_german] = read_file(path);
        write_file(project, "scenes/main.xml", before);
    }
    german_end();
    assert_contains(saved[0], "1.5");
    assert_string_equal(saved[1], saved[0]);
}

TEST(a_game_with_a_window_plays_on_after_its_input_ends) {
    start_with("us", "");
    console_value("bind K print('still', 'here')");
    child_end_input();
    for (int i = 0; i < 3; i++) {
        xdotool("key", "k");
        child_wait_for("still here");
    }
    child_stop();
}

TEST(a_pause_from_the_overlay_shows_a_note_that_screenshots_lack) {
    start_with("us", "");
    console_value("pause");
    await_frames(3);
    assert_int_equal(count_on_display(NOTE), 0);
    keys("F1");
    enter("step");
    keys("F1");
    await_frames(3);
    assert_true(count_on_display(NOTE) > 0);
    assert_int_equal(picture_count(picture(), NOTE), 0);
    keys("F2");
    await_frames(3);
    assert_int_equal(count_on_display(NOTE), 0);
    child_stop();
}

TEST(doors_show_their_names_for_a_while_after_door) {
    start_open();
    console_value("door Hatch");
    console_value("undo");
    assert_true(picture_count_in(picture(), WHITE, 260, 210, 80, 32) > 0);
    keys("F1");
    for (gint64 end = child_deadline(); picture_count_in(picture(), WHITE, 260, 210, 80, 32);) {
        assert_true(g_get_monotonic_time() < end);
        await_frames(30);
    }
    child_stop();
}

TEST(clear_empties_the_scrollback_and_tab_lists_its_choices_once) {
    start_open();
    Picture shown[2];
    for (int i = 0; i < 2; i++) {
        console_value("clear");
        type(i ? "re\t\t\t" : "re\t");
        shown[i] = picture();
        keys("ctrl+c");
    }
    assert_memory_equal(shown[0].rgb, shown[1].rgb, 3 * WIDTH * HEIGHT);
    console_error("nonsense");
    assert_true(red_pixels() > 0);
    console_value("clear");
    assert_int_equal(red_pixels(), 0);
    child_stop();
}

static int make_project(void **state G_GNUC_UNUSED) {
    project = console_project(
        code, "<node kind='Walker' name='Hero' group='player'/>"
              "<node kind='Door' name='Exit' position='300 250' scene='cellar' pair='Stairs'/>");
    write_file(project, "scenes/cellar.xml",
               "<scene><node kind='Door' name='Stairs' scene='main' pair='Exit'/></scene>");
    write_file(project, "scenes/deep cave.xml", "<scene/>");
    return 0;
}

TEST(a_logged_warning_shows_in_it) {
    enum { WARNING = 0xf0d26e };
    start_open();
    assert_int_equal(picture_count(picture(), WARNING), 0);
    const char *path =
        write_file(project, "scenes/odd.xml", "<scene><node group='Player'/></scene>");
    console_value("load odd");
    assert_true(picture_count(picture(), WARNING) > 0);
    child_stop();
    assert_int_equal(remove(path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            backtick_and_f1_toggle_it_and_escape_closes_it_and_none_reaches_the_line_or_the_game),
        cmocka_unit_test(the_world_freezes_while_it_is_open_and_a_key_released_meanwhile_is_up),
        cmocka_unit_test(a_typed_line_runs_and_gets_no_reply_on_standard_output),
        cmocka_unit_test(ctrl_c_stops_a_long_command),
        cmocka_unit_test(held_keys_repeat_apart_from_the_one_that_opened_it),
        cmocka_unit_test(pasted_text_is_edited_by_whole_characters),
        cmocka_unit_test(history_survives_a_restart_and_gives_back_the_unfinished_line),
        cmocka_unit_test(tab_completes_commands_scenes_doors_types_nodes_and_fields),
        cmocka_unit_test(completion_never_changes_the_game),
        cmocka_unit_test(a_bound_key_runs_its_line_in_play_and_is_kept_from_the_game),
        cmocka_unit_test(page_keys_and_the_wheel_scroll_back_as_far_as_the_oldest_line),
        cmocka_unit_test(console_lines_shows_that_many_lines_during_play),
        cmocka_unit_test(its_text_is_the_same_at_any_logical_size),
        cmocka_unit_test(f3_shows_a_doors_name_above_it),
        cmocka_unit_test(on_a_german_keyboard_it_opens_with_no_stray_accent_and_types_both_accents),
        cmocka_unit_test(on_a_french_keyboard_it_toggles_and_types_both_accents),
        cmocka_unit_test(on_an_italian_keyboard_the_key_that_opens_it_then_types_a_backslash),
        cmocka_unit_test(a_typed_fraction_is_saved_the_same_under_a_german_locale),
        cmocka_unit_test(a_game_with_a_window_plays_on_after_its_input_ends),
        cmocka_unit_test(a_pause_from_the_overlay_shows_a_note_that_screenshots_lack),
        cmocka_unit_test(doors_show_their_names_for_a_while_after_door),
        cmocka_unit_test(clear_empties_the_scrollback_and_tab_lists_its_choices_once),
        cmocka_unit_test(a_logged_warning_shows_in_it),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
