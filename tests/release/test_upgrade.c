// The changelog's step for projects of 0.1.0, on that release's examples and on what it stored.
#include "support/console.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

static const char release[] = "7c6ffa8";

// Gives what it prints.
static const char *upgrade(const char *project) {
    const char *step = manual_block("CHANGELOG.md", "sh", 0);
    return assert_succeeds(
               run_program(WORDS("sh", "-ec", format("cd \"$0\"\n%s", step), project), false))
        .out;
}

static const char *released_examples(void) {
    static const char *folder;
    if (!folder) {
        folder = scratch_folder();
        const char *unpack =
            "git -c safe.directory='*' -C \"$0\" archive \"$1\" examples | tar -x -C \"$2\"";
        assert_succeeds(
            run_program(WORDS("sh", "-c", unpack, source_path("."), release, folder), false));
    }
    return format("%s/examples", folder);
}

TEST(every_example_of_the_release_builds_and_plays_after_the_step_and_after_it_again) {
    g_autoptr(GDir) examples = g_dir_open(released_examples(), 0, NULL);
    int count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(examples));) {
        const char *project = format("%s/%s", released_examples(), name);
        if (g_file_test(format("%s/lathe.toml", project), G_FILE_TEST_EXISTS)) {
            upgrade(project);
            upgrade(project);
            assert_lacks(assert_succeeds(lathe("run", project, "--headless", "--steps", "60")).err,
                         "warning");
            count++;
        }
    }
    assert_in_range(count, 6, 100);
}

static Picture shoot(const char *project, const char *option, const char *value) {
    const char *file = format("%s/shot.png", scratch_folder());
    assert_succeeds(
        lathe_in_window("run", project, option, value, "--steps", "2", "--screenshot", file));
    return picture_read(file);
}

static int count_differences(Picture a, Picture b, int allowed) {
    assert_true(a.width == b.width && a.height == b.height);
    int count = 0;
    for (int i = 0; i < 3 * a.width * a.height; i++) {
        count += abs(a.rgb[i] - b.rgb[i]) > allowed;
    }
    return count;
}

// It draws its text through a function of its own, which counts on a zero being the default.
TEST(the_released_platformer_looks_as_this_one_does) {
    const char *old = format("%s/platformer", released_examples()),
               *now = format("%s/now", scratch_folder());
    upgrade(old);
    assert_succeeds(lathe("new", now, "--template", "platformer"));
    assert_int_equal(count_differences(shoot(old, "--scene", "01_fernwood"),
                                       shoot(now, "--scene", "01_fernwood"), 0),
                     0);
}

static const char *upgraded_fixture(void) {
    const char *project = format("%s/effects", scratch_folder());
    assert_succeeds(run_program(
        WORDS("cp", "-r", source_path("tests/fixtures/format_1_effects"), project), false));
    upgrade(project);
    return project;
}

TEST(tweens_particles_and_sounds_go_on_from_a_snapshot_of_the_release) {
    const char *project = upgraded_fixture();
    console_start(false, project, "--headless", "--paused", "--restore",
                  format("%s/snapshot.json", project));
    console_value("report");
    assert_contains(child_output(), "at 39 100, arrivals 0, tally 5, sparks 10, humming 1");
    console_value("step 100");
    console_value("report");
    assert_contains(child_output(), "at 80 40, arrivals 2, tally 30, sparks 60, humming 1");
    child_stop();
}

// The edges of its letters may be a shade lighter or darker.
TEST(a_snapshot_of_the_release_looks_as_it_did) {
    const char *project = upgraded_fixture();
    write_file(project, "lathe.toml", "scaling = 'whole'\n");
    Picture then = picture_read(format("%s/restored.png", project));
    assert_int_equal(
        count_differences(then, shoot(project, "--restore", format("%s/snapshot.json", project)),
                          96),
        0);
}

TEST(a_zero_that_stood_for_a_default_is_found_however_it_is_spelt) {
    static const char *const cases[][2] = {
        {".size={64,0}", ".size = {64, LT_AUTO})"},
        {".size = lt_vec2(0, 64)", ".size = {LT_AUTO, 64})"},
        {".size = {.y = 40}", ".size = {LT_AUTO, 40})"},
        {".size = {64, .0f,}", ".size = {64, LT_AUTO})"},
        {".frame = 1, .tint = {}", "(.frame = 1)"},
        {".frame = 2, .tint = (LtColor){0x0}", "(.frame = 2)"},
        {".tint.r = 9", "(.tint = {0}, .tint.r = 9)"},
    };
    const char *project = scratch_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *file =
            write_file(project, "a.c", format("lt_draw_sprite((LtSpriteDraw){%s});", cases[i][0]));
        assert_string_equal(upgrade(project), "");
        assert_contains(read_file(file), cases[i][1]);
    }
    write_file(project, "a.c", "lt_draw_sprite((LtSpriteDraw){.tint = glow});");
    assert_contains(upgrade(project), "a.c: check whether this is ever zero");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_example_of_the_release_builds_and_plays_after_the_step_and_after_it_again),
        cmocka_unit_test(the_released_platformer_looks_as_this_one_does),
        cmocka_unit_test(tweens_particles_and_sounds_go_on_from_a_snapshot_of_the_release),
        cmocka_unit_test(a_snapshot_of_the_release_looks_as_it_did),
        cmocka_unit_test(a_zero_that_stood_for_a_default_is_found_however_it_is_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
