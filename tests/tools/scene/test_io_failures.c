// A real `lathe` is killed, runs out of room, or lacks what it needs. Nothing may be lost.
#include "support/console.h"
#include "support/io_failures.h"

#include <signal.h>
#include <unistd.h>

static const char *const doors[] = {"<scene><node kind='Door' name='Exit'/></scene>\n",
                                    "[[doors]]\nname = 'Stairs'\n"};
static const char *const link_line = "link Exit cellar:Stairs";
static const char *project, *unlinked, *linked;

static void write_scenes(void) {
    write_file(project, "scenes/main.xml", doors[0]);
    write_file(project, "scenes/cellar.toml", doors[1]);
}

static void start(void) {
    console_start(false, project, "--headless", "--paused", "--no-reload");
}

static void write_script(int version) {
    write_file(project, "scripts/game.c",
               format("int version(void);\n"
                      "int version(void) { return %d; }\n"
                      "const int number = %d;\n",
                      version, version));
}

static int make_project(void **state) {
    share_io_failure(state);
    project = format("%s/a \"game\" [ä]", scratch_folder());
    write_file(project, "lathe.toml", "format = 1\n");
    write_script(0);
    write_scenes();
    unlinked = contents_of(project);
    assert_succeeds(console_run(project, "--no-reload", link_line));
    linked = contents_of(project);
    assert_string_not_equal(linked, unlinked);
    return 0;
}

static int set_up(void **state G_GNUC_UNUSED) {
    disarm();
    write_script(0);
    write_scenes();
    return 0;
}

// Ends the game, and gives whether it was killed in that line.
static bool kill_in(const char *line, int calls) {
    arm(IO_FAILURE_KILL, project, calls);
    child_send(format("%s\n", line));
    child_end_input();
    Run run = child_wait();
    bool has_struck = disarm();
    assert_status(run, has_struck ? 128 + SIGKILL : 0);
    return has_struck;
}

static void kill_at_every_call(bool undoes) {
    int outcomes[2] = {0};
    start();
    for (int calls = 0, is_killed = true; is_killed; calls++) {
        write_scenes();
        if (undoes) {
            console_value("%s", link_line);
        }
        is_killed = kill_in(undoes ? "undo" : link_line, calls);
        start();
        bool done = is_done(project, undoes ? linked : unlinked, undoes ? unlinked : linked);
        assert_true(done || (is_killed && !outcomes[true]));
        outcomes[done]++;
    }
    child_stop();
    assert_true(outcomes[false] > 5 && outcomes[true] > 5);
}

TEST(link_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start) {
    kill_at_every_call(false);
}

TEST(undo_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start) {
    kill_at_every_call(true);
}

static const char *reply_with(IoFailureKind kind, const char *folder, int calls, const char *line) {
    arm(kind, folder, calls);
    const char *reply = console_reply("%s", line);
    return disarm() ? reply : NULL;
}

static bool is_ok(const char *reply) {
    return !reply || g_str_has_prefix(reply, "{\"ok\":true");
}

TEST(link_on_a_disk_that_fills_at_any_call_says_so_and_changes_nothing) {
    start();
    int calls = 0;
    for (const char *reply = ""; reply; calls++) {
        reply = reply_with(IO_FAILURE_FULL, project, calls, link_line);
        assert_int_equal(is_done(project, unlinked, linked), is_ok(reply));
        if (is_ok(reply)) {
            console_value("undo");
        } else {
            assert_contains(reply, "(No space left on device); make room");
        }
        assert_value("!node('Exit').pair", "true");
    }
    assert_true(calls > 8);
    child_stop();
}

TEST(snapshot_on_a_full_disk_leaves_the_older_one) {
    const char *folder = scratch_folder(), *path = write_file(folder, "kept.json", "older");
    const char *before = contents_of(folder), *reply = NULL;
    start();
    int calls = 0;
    while ((reply = reply_with(IO_FAILURE_FULL, folder, calls++, format("snapshot %s", path))) &&
           !is_ok(reply)) {
        assert_contains(reply, "No space left on device");
        assert_string_equal(contents_of(folder), before);
    }
    assert_true(calls > 2);
    console_value("restore %s", path);
    child_stop();
}

TEST(recording_on_a_full_disk_says_so_and_its_first_part_plays) {
    const char *folder = scratch_folder(), *path = format("%s/run.json", folder);
    for (int calls = 0, is_full = true; is_full; calls++) {
        unlink(path);
        arm(IO_FAILURE_FULL, folder, calls);
        Run run = lathe("run", project, "--headless", "--steps", "700", "--record", path);
        is_full = disarm();
        assert_status(run, is_full);
        assert_int_equal(strstr(run.err, "(No space left on device)") != NULL, is_full);
        if (calls > 1) { // It has its first line.
            assert_succeeds(
                lathe("run", project, "--headless", "--steps", "700", "--replay", path));
        }
    }
}

TEST(build_on_a_disk_that_fills_at_any_call_leaves_the_old_code_and_then_works) {
    start();
    int calls = 0, version = 0;
    for (const char *reply = ""; reply; calls++) {
        write_script(++version);
        reply = reply_with(IO_FAILURE_FULL, project, calls, "reload");
        if (!is_ok(reply)) {
            assert_contains(reply, "No space left on device");
            assert_value("globals.number", format("%d", version - 1));
            console_value("reload");
        }
        assert_value("globals.number", format("%d", version));
    }
    assert_true(calls > 5);
    child_stop();
}

TEST(export_to_a_full_disk_leaves_the_older_game) {
    const char *out = scratch_folder();
    assert_succeeds(lathe("export", project, "-o", out));
    const char *const *digest = WORDS("sh", "-c", "cd \"$0\" && ls -A && cksum game*", out);
    const char *before = run_program(digest, false).out;
    write_script(1);
    // An export takes too long to try every call: these fall in the game, its pack and the list.
    for (int calls = 1; calls < 9; calls += 3) {
        arm(IO_FAILURE_FULL, out, calls);
        Run run = lathe("export", project, "-o", out);
        assert_true(disarm());
        assert_contains(assert_status(run, 1).err, "No space left on device; free some space");
        assert_string_equal(run_program(digest, false).out, before);
    }
    arm(IO_FAILURE_READ_ONLY, out, 0);
    Run run = lathe("export", project, "-o", out);
    assert_true(disarm());
    assert_contains(assert_status(run, 1).err, "; make it writable");
}

TEST(read_only_project_builds_in_the_cache_and_plays_and_refuses_edits) {
    write_script(7);
    const char *before = contents_of(project);
    arm(IO_FAILURE_READ_ONLY, project, 0);
    assert_contains(assert_succeeds(lathe("build", project)).err, "compile_commands.json is not");
    start();
    assert_lacks(child_output(), "compiling");
    assert_value("globals.number", "7");
    assert_error(link_line, "(Read-only file system); copy the project");
    child_stop();
    disarm();
    assert_string_equal(contents_of(project), before);
    assert_contains(contents_of(g_getenv("XDG_CACHE_HOME")), ".stamp");
}

TEST(compiler_that_goes_in_play_is_named_and_the_game_goes_on_until_it_is_back) {
    const char *compiler = format("%s/cc", scratch_folder());
    g_autofree char *real = g_find_program_in_path("cc");
    assert_int_equal(symlink(real, compiler), 0);
    g_setenv("CC", compiler, true);
    start();
    g_unsetenv("CC");
    assert_value("globals.number", "0");
    unlink(compiler);
    write_script(1);
    assert_error("reload", "install gcc, or set CC");
    assert_value("globals.number", "0");
    assert_int_equal(symlink(real, compiler), 0);
    console_value("reload");
    assert_value("globals.number", "1");
    child_stop();
}

TEST(no_sound_device_is_one_line_and_a_screenshot_that_does_not_fit_is_an_error) {
    Run run =
        run_program(WORDS("env", "SDL_AUDIODRIVER=alsa", "AUDIODEV=no-such-device", lathe_path(),
                          "run", project, "--steps", "1", "--screenshot", "/dev/full"),
                    true);
    assert_int_equal(count_occurrences(run.err, "playing without sound"), 1);
    assert_lacks(run.err, "ALSA lib");
    assert_contains(assert_status(run, 1).err, "/dev/full");
}

#define IO_FAILURE_TEST(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        IO_FAILURE_TEST(link_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start),
        IO_FAILURE_TEST(undo_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start),
        IO_FAILURE_TEST(link_on_a_disk_that_fills_at_any_call_says_so_and_changes_nothing),
        IO_FAILURE_TEST(snapshot_on_a_full_disk_leaves_the_older_one),
        IO_FAILURE_TEST(recording_on_a_full_disk_says_so_and_its_first_part_plays),
        IO_FAILURE_TEST(build_on_a_disk_that_fills_at_any_call_leaves_the_old_code_and_then_works),
        IO_FAILURE_TEST(export_to_a_full_disk_leaves_the_older_game),
        IO_FAILURE_TEST(read_only_project_builds_in_the_cache_and_plays_and_refuses_edits),
        IO_FAILURE_TEST(compiler_that_goes_in_play_is_named_and_the_game_goes_on_until_it_is_back),
        IO_FAILURE_TEST(no_sound_device_is_one_line_and_a_screenshot_that_does_not_fit_is_an_error),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
