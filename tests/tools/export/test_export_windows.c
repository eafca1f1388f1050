// `lathe export --target windows`, and its games under Wine.
#include "support/console.h"
#include "support/exports.h"
#include "support/picture.h"
#include "support/wav.h"

#include <math.h>
#include <string.h>

static const char *project, *out, *game, *roaming;

static void need_game(void) {
    skip_under_sanitizers();
    roaming = wine_start();
    project = project ? project : reported_project();
    out = out ? out : export_for("windows", project, "--zip");
    game = format("%s/game.exe", out);
}

static const char *shell(const char *line, const char *argument) {
    return assert_succeeds(run_program(WORDS("sh", "-c", line, argument), false)).out;
}

TEST(it_needs_only_windows_and_has_an_icon_a_version_and_no_console) {
    need_game();
    const char *headers = shell("x86_64-w64-mingw32-objdump -p \"$0\"", game);
    assert_contains(headers, "(Windows GUI)");
    assert_false(g_regex_match_simple(
        "DLL Name: "
        "(?!(advapi|gdi|imm|kernel|ole|oleaut|shell|user)32|msvcrt|setupapi|version|winmm)",
        headers, G_REGEX_CASELESS, 0));
    const char *resources =
        shell("x86_64-w64-mingw32-windres -J coff \"$0\" | grep -v 0x.*L", game);
    assert_contains(resources, "FILEVERSION 1, 2, 3, 0");
    assert_contains(resources, "Gr\\366\\337e \"\"2\"\" \\x65e5\\x672c");
    assert_contains(resources, "RT_ICON");
    assert_contains(shell("strings \"$0\"", game), "PerMonitorV2");
    const char *notices = read_file(format("%s/NOTICES.txt", out));
    for (const char *const *name =
             WORDS("Bitstream", "Sam Lantinga", "FreeType", "HarfBuzz", "Rich Felker", "mingw-w64");
         *name; name++) {
        assert_contains(notices, *name);
    }
    assert_string_equal(
        shell("unzip -tq \"$0\"/game-windows.zip >&2 && unzip -Z1 \"$0\"/game-windows.zip", out),
        "game.exe\ngame.pack\nNOTICES.txt\n");
}

TEST(two_exports_are_the_same_bytes_and_the_second_compiles_nothing) {
    need_game();
    const char *again = format("%s/again", scratch_folder());
    assert_lacks(
        assert_succeeds(lathe("export", project, "--target=windows", "--zip", "-o", again)).err,
        "compiling");
    assert_succeeds(run_program(WORDS("diff", "-r", "-x", ".*", out, again), false));
}

TEST(it_takes_keys_keeps_saves_in_the_users_folder_and_its_crash_comes_home) {
    need_game();
    assert_string_equal(assert_succeeds(wine(false, game, "--headless", "--steps=1")).out,
                        "run 1 0\n");
    assert_contains(shell("ls \"$0\"/lathe/*", roaming), "rger.save");
    child_start_words(WORDS("/usr/bin/env", "wine", game), true);
    child_wait_for("run 2 1");
    child_wait_for("in step 30");
    xdotool("mousemove", "700", "500", "click", "1", "key", "space");
    const char *stirred = child_wait_for("stirred");
    xdotool("key", "c");
    child_wait_for("It holds your key presses");
    Run home = assert_status(lathe("run", project, "--headless", "--no-reload", "--replay",
                                   report_named_in(child_output())),
                             1);
    assert_contains(home.out, "run 2 1");
    assert_contains(home.out, stirred);
    assert_contains(home.err, "in game_update at scripts/game.c:");
}

TEST(other_faults_are_reported_too) {
    need_game();
    const char *const faults[][2] = {{"X", "assert(!lt_key"},
                                     {"O", "a stack overflow"},
                                     {"Z", "a division by zero"},
                                     {"L", "stopped responding"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        Run run = assert_status(wine(false, game, "--headless", "--steps=50", "--replay",
                                     recording_of_key(faults[i][0])),
                                1);
        assert_contains(run.err, faults[i][1]);
        assert_contains(read_file(report_named_in(run.err)), "{\"ended\":");
    }
}

TEST(the_examples_look_as_they_do_in_development) {
    need_game();
    for (const char *const *name = WORDS("platformer", "rpg", "party"); *name; name++) {
        const char *own = format("%s/game", scratch_folder());
        const char *pictures[] = {format("%s.png", own), format("%s-снимок.png", own)};
        assert_succeeds(lathe("new", own, "--template", *name));
        assert_succeeds(
            lathe_in_window("run", own, "--no-saves", "--steps=3", "--screenshot", pictures[0]));
        assert_succeeds(wine(true, format("%s/game.exe", export_for("windows", own, NULL)),
                             "--steps=3", "--screenshot", pictures[1]));
        Picture one = picture_read(pictures[0]), other = picture_read(pictures[1]);
        assert_int_equal(one.width, other.width);
        assert_memory_equal(one.rgb, other.rgb, 3 * (size_t)one.width * one.height);
    }
}

static const char library_user[] =
    "#include <stdlib.h>\n"
    "int twice(int);\nint world = 4;\ntypedef struct { LtNode node; } Game;\n"
    "static void update(Game *self, float dt) {\n"
    "    if (lt_step() == 90) lt_quit();\n"
    "    if (lt_step() > 1) return;\n"
    "    char *line = NULL; size_t size = 0;\n"
    "    getline(&line, &size, fopen(\"assets/é.txt\", \"r\"));\n"
    "    printf(\"%d %zu %d %s\", twice(world), strlen(line), RAND_MAX, line);\n"
    "    lt_music_play(\"assets/tone.wav\", 1);\n"
    "}\nLT_NODE_TYPE(Game, LtNode, .update = update);\n";

TEST(sound_data_files_and_a_library_given_by_its_sources_work) {
    need_game();
    const char *own = console_project(library_user, "<node kind='Game'/>"),
               *heard = format("%s/heard.raw", scratch_folder());
    write_file(own, "scripts/vendor/twice.c", "int twice(int n) { return 2 * n; }\n");
    write_file(own, "assets/é.txt", "first\r\nsecond");
    wav_write(own, "assets/tone.wav", (Wav){.frames = 4800, .left = 0.5});
    Run run = assert_succeeds(
        run_program(WORDS("env", "SDL_AUDIODRIVER=disk", format("SDL_DISKAUDIOFILE=%s", heard),
                          "wine", format("%s/game.exe", export_for("windows", own, NULL))),
                    true));
    assert_string_equal(run.out, "8 7 2147483647 first\r\n");
    g_autofree float *samples = NULL;
    gsize size = 0, level = 0;
    assert_true(g_file_get_contents(heard, (char **)&samples, &size, NULL));
    for (gsize i = 0; i < size / sizeof *samples; i++) {
        level += fabsf(samples[i] - 0.5f) < 0.01f;
    }
    assert_in_range(level, 9600, size);
}

TEST(without_mingw_it_says_what_to_install) {
    Run run = run_program(WORDS("env", format("PATH=%s", scratch_folder()), lathe_path(), "export",
                                console_project("", ""), "--target=windows"),
                          false);
    assert_contains(
        assert_status(run, 1).err,
        "`sudo apt install gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 cmake");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_needs_only_windows_and_has_an_icon_a_version_and_no_console),
        cmocka_unit_test(two_exports_are_the_same_bytes_and_the_second_compiles_nothing),
        cmocka_unit_test(it_takes_keys_keeps_saves_in_the_users_folder_and_its_crash_comes_home),
        cmocka_unit_test(other_faults_are_reported_too),
        cmocka_unit_test(the_examples_look_as_they_do_in_development),
        cmocka_unit_test(sound_data_files_and_a_library_given_by_its_sources_work),
        cmocka_unit_test(without_mingw_it_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
