// Saved pictures, sounds, fonts and settings, and what the window says about saves and crashes.
#include "support/console.h"
#include "support/picture.h"
#include "support/wav.h"

#include <stdio.h>
#include <string.h>

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };
enum { NOTICE = 0x82b4f5, TROUBLE = 0xff7d73 }; // The bars beside the window's messages.

static const char game[] = "static bool fires, plays;\n"
                           "static int *volatile nowhere;\n"
                           "static LtSound sound;\n"
                           "typedef struct { LtScript script; } Probe;\n"
                           "static void update(Probe *self, float dt) {\n"
                           "    // More.\n"
                           "    plays = lt_sound_playing(sound);\n"
                           "    fires = plays ? fires : lt_input_down(\"fire\");\n"
                           "}\n"
                           "LT_SCRIPT(Probe, .update = update);\n"
                           "static const char *beep(const char *const *words) {\n"
                           "    sound = lt_sound_play(\"assets/beep.wav\", 1); return 0; }\n"
                           "LT_COMMAND(beep, .run = beep);\n";

static const char sprite[] =
    "<node kind='Sprite' position='40 200' scale='8 8' texture='assets/dot.png'/>";
static const char *folder;

static void make_project(const char *nodes) {
    folder = console_project(game, format("<script name='Probe'/>%s", nodes));
    write_file(folder, "lathe.toml", "window = [640, 360]\n");
}

static const char *in_project(const char *name) {
    return format("%s/%s", folder, name);
}

static Picture look(void) {
    const char *path = format("%s/window.png", scratch_folder());
    console_value("screenshot %s", path);
    return picture_read(path);
}

static const char *await(const char *name) {
    const char *event = child_wait_for("{\"event\":\"file_");
    assert_contains(event, name);
    return event;
}

static void copy_in(const char *from, const char *name, gsize most) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(from, &bytes, &size, NULL));
    assert_true(g_file_set_contents(in_project(name), bytes, (gssize)MIN(size, most), NULL));
}

TEST(a_saved_picture_shows_at_once_and_a_broken_one_does_not) {
    make_project(sprite);
    picture_write(folder, "assets/dot.png", "r");
    console_start(true, folder, "--paused");
    assert_int_equal(picture_count(look(), RED), 64);
    picture_write(folder, "assets/dot.png", "gg/gg");
    assert_contains(await("file_reloaded"), "\"file\":\"assets/dot.png\"");
    assert_int_equal(picture_count(look(), GREEN), 256);
    assert_true(picture_count(look(), NOTICE) > 0);

    copy_in(in_project("assets/dot.png"), "assets/dot.png", 40);
    assert_contains(await("file_refused"), "dot.png:1:1: error: the file is not a whole PNG");
    assert_int_equal(picture_count(look(), GREEN), 256);
    assert_true(picture_count(look(), TROUBLE) > 0);
    picture_write(folder, "assets/dot.png", "b");
    await("file_reloaded");
    assert_int_equal(picture_count(look(), BLUE), 64);
    assert_int_equal(picture_count(look(), TROUBLE), 0);

    remove(in_project("assets/dot.png"));
    assert_contains(await("file_refused"), "is missing");
    assert_int_equal(picture_count(look(), BLUE), 64);
    child_stop();
}

TEST(a_picture_that_is_broken_at_the_start_loads_once_fixed) {
    make_project(sprite);
    write_file(folder, "assets/dot.png", "no picture");
    console_start(true, folder, "--paused");
    assert_contains(child_output(), "the game goes on without 'assets/dot.png'");
    assert_int_equal(picture_count(look(), RED), 0);
    picture_write(folder, "assets/dot.png", "r");
    await("file_reloaded");
    assert_int_equal(picture_count(look(), RED), 64);
    child_stop();
}

TEST(a_scene_waits_for_a_picture_that_it_names) {
    make_project("");
    console_start(true, folder, "--paused");
    edit_file(in_project("scenes/main.xml"), "</scene>", format("%s</scene>", sprite));
    assert_contains(await("file_refused"), "'assets/dot.png' is missing");
    picture_write(folder, "assets/dot.png", "r");
    await("file_reloaded");
    assert_int_equal(picture_count(look(), RED), 64);
    assert_int_equal(picture_count(look(), TROUBLE), 0);
    child_stop();
}

TEST(a_saved_font_shows_at_once_and_is_safe_while_drawing_has_crashed) {
    const char *thin = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    const char *bold = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";
    make_project("<node kind='Label' position='20 270' text='HELL' size='60' color='#ff0000' "
                 "font='assets/face.ttf'/>");
    write_file(folder, "assets/face.ttf", "");
    copy_in(thin, "assets/face.ttf", G_MAXSIZE);
    console_start(true, folder, "--paused");
    int ink = picture_count(look(), RED);
    assert_true(ink > 0);
    copy_in(bold, "assets/face.ttf", 5000);
    assert_contains(await("file_refused"), "not a whole TrueType");
    assert_int_equal(picture_count(look(), RED), ink);
    copy_in(bold, "assets/face.ttf", G_MAXSIZE);
    await("file_reloaded");
    int bold_ink = picture_count(look(), RED);
    assert_true(bold_ink > ink * 3 / 2);

    edit_file(in_project("scripts/game.c"), "LT_SCRIPT(Probe,",
              "static void draw(const Probe *self) { *nowhere = 1; }\n"
              "LT_SCRIPT(Probe, .draw = draw,");
    child_wait_for("{\"event\":\"fault\"");
    for (int i = 0; i < 3; i++) {
        copy_in(thin, "assets/face.ttf", G_MAXSIZE);
        await("file_reloaded");
        child_wait_for("{\"event\":\"fault\"");                 // A save has it try again.
        assert_int_equal(picture_count(look(), RED), bold_ink); // The last good picture.
    }
    child_stop();
}

static bool plays_for_ten_steps(void) {
    console_value("beep");
    console_value("step 10");
    return strcmp(console_value("globals.plays"), "true") == 0;
}

TEST(a_saved_sound_is_the_one_that_plays) {
    make_project("");
    write_file(folder, "assets/beep.wav", "no sound");
    console_start(true, folder);
    assert_false(plays_for_ten_steps());
    wav_write(folder, "assets/beep.wav", (Wav){.frames = 480000, .left = 0.5});
    await("file_reloaded");
    assert_true(plays_for_ten_steps());
    console_value("resume"); // The long one is being mixed as it is replaced.
    wav_write(folder, "assets/beep.wav", (Wav){.frames = 800, .left = 0.5});
    await("file_reloaded");
    assert_false(plays_for_ten_steps());
    child_stop();
}

TEST(saved_settings_apply_and_broken_ones_do_not) {
    make_project("");
    console_start(true, folder, "--paused");
    assert_error("press fire", "no action 'fire'");
    write_file(folder, "lathe.toml",
               "name = 'Retitled'\nwindow = [500, 300]\nbackground = '#0000ff'\n"
               "[input]\nfire = ['X']\n");
    assert_contains(await("file_reloaded"), "\"file\":\"lathe.toml\"");
    xdotool("search", "--sync", "--name", "Retitled", "windowfocus", "--sync", "keydown", "x");
    console_value("resume");
    console_await("globals.fires", "true");
    xdotool("keyup", "x");
    assert_int_equal(look().width, 500);
    assert_int_equal(picture_at(look(), 5, 5), BLUE);

    const char *saves[][2] = {{"", "the file is empty"},
                              {"background = '#ff0000'\nwindow = [5", "lathe.toml:2:"},
                              {"backgruond = '#ff0000'\n", "did you mean 'background'?"}};
    for (int i = 0; i < 3; i++) {
        write_file(folder, "lathe.toml", saves[i][0]);
        assert_contains(await("file_refused"), saves[i][1]);
        assert_int_equal(picture_at(look(), 5, 5), BLUE);
    }
    child_stop();
}

TEST(a_build_error_and_a_crash_show_until_they_are_fixed) {
    make_project("");
    const char *script = in_project("scripts/game.c");
    console_start(true, folder);
    assert_int_equal(picture_count(look(), TROUBLE), 0);
    edit_file(script, "// More.", "*nowhere = 1");
    child_wait_for("\"build_failed\"");
    assert_true(picture_count(look(), TROUBLE) > 0);
    edit_file(script, "*nowhere = 1", "*nowhere = 1;");
    child_wait_for("{\"event\":\"fault\"");
    assert_true(picture_count(look(), TROUBLE) > 0);
    edit_file(script, "*nowhere = 1;", "");
    child_wait_for("{\"event\":\"reloaded\"");
    Picture mended = look();
    assert_int_equal(picture_count(mended, TROUBLE), 0);
    assert_true(picture_count(mended, NOTICE) > 0);
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_picture_shows_at_once_and_a_broken_one_does_not),
        cmocka_unit_test(a_picture_that_is_broken_at_the_start_loads_once_fixed),
        cmocka_unit_test(a_scene_waits_for_a_picture_that_it_names),
        cmocka_unit_test(a_saved_font_shows_at_once_and_is_safe_while_drawing_has_crashed),
        cmocka_unit_test(a_saved_sound_is_the_one_that_plays),
        cmocka_unit_test(saved_settings_apply_and_broken_ones_do_not),
        cmocka_unit_test(a_build_error_and_a_crash_show_until_they_are_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
