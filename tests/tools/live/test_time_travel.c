// Rewinding, looping, scrubbing and recordings, through the console and the keyboard.
#include "support/console.h"
#include "support/picture.h"

#include <stdlib.h>

#define CODE(...) #__VA_ARGS__

// clang-format off
static const char *const code = CODE(
    typedef struct { LtNode node; int luck; int *notes; char *text, *path; } Walker;
    int asprintf(char **text, const char *pattern, ...);
    static const int stride = 1;
    static int crash_at;
    static char *ballast;
    static void update(Walker *self, float dt) {
        self->node.position.x += lt_input_down("right") * stride;
        self->luck += (int)(lt_random() * 10);
        free(self->notes);
        self->notes = calloc(1 + self->luck % 5, sizeof(int));
        free(self->text);
        free(self->path);
        self->path = asprintf(&self->text, "%d", self->luck) > 0 ? realpath("/", NULL) : NULL;
        if (lt_input_pressed("up")) { lt_scene_change("cellar"); }
        if (lt_input_pressed("down")) { lt_scene_reset(); }
        if (lt_input_pressed("left")) { lt_print("noise"); puts("more noise"); }
        if (crash_at && self->node.position.x >= crash_at) { *(volatile int *)0 = 1; }
    }
    LT_NODE_TYPE(Walker, LtNode, .update = update);
    static const char *churn(const char *const *words) {
        ballast = ballast ? ballast : calloc(1, 8 << 20);
        memset(ballast, ballast[0] + 1, 8 << 20);
        return NULL;
    }
    LT_COMMAND(churn, .run = churn););
// clang-format on

static const char *project, *script, *recording;

#define play(...) console_start(false, project, "--headless", "--paused", __VA_ARGS__)

static void make_project(void) {
    project = console_project(code, "<node kind='Walker' name='W' group='player'/>");
    write_file(project, "scenes/cellar.xml",
               "<scene format='1'><node kind='Walker' name='W' position='100 0'/></scene>");
    script = format("%s/scripts/game.c", project);
    recording = format("%s/play.json", scratch_folder());
}

static void reload(const char *old_text, const char *new_text) {
    edit_file(script, old_text, new_text);
    console_value("reload");
}

static const char *hashes[1000]; // By step.

static long step_now(void) {
    return strtol(console_value("game.step"), NULL, 10);
}

// Runs each line, and notes the state that it leaves.
static void note_each(const char *const *lines) {
    for (; *lines; lines++) {
        console_value("%s", *lines);
        const char *hash = console_value("hash");
        hashes[step_now()] = hash;
    }
}

static void assert_rewinds_to(long first) {
    for (long step = step_now(); step-- > first;) {
        console_value("rewind 1");
        assert_value("hash", hashes[step]);
    }
}

static void assert_steps_to(long last) {
    for (long step = step_now(); step++ < last;) {
        console_value("step");
        assert_value("hash", hashes[step]);
    }
}

TEST(rewinding_is_exact_and_silent_across_every_sort_of_change) {
    make_project();
    play("--no-reload");
    note_each(WORDS("press right", "step", "press left", "step", "node('W').luck = 500", "step",
                    "press down", "step", "step", "press up", "step", "step", "load main", "step"));
    reload("stride = 1", "stride = 2");
    note_each(WORDS("step", "step"));
    assert_error("rewind 11", "only 10 steps");
    assert_rewinds_to(0);
    assert_int_equal(count_occurrences(child_output(), "noise"), 2);
    assert_value("game.scene", "\"main\"");
    console_value("release up");
    console_value("release down");
    console_value("step 3");
    assert_value("node('W').position.x", "6");
    child_stop();
}

TEST(the_past_is_brought_up_to_the_present_code_and_files) {
    make_project();
    play("--no-reload");
    console_hold("right", 10);
    reload("int luck;", "char added[99]; long luck;");
    console_value("step 5");
    console_value("door Hatch");
    console_value("step 5");
    console_value("rewind 16");
    assert_value("[game.step, node('W').position.x, node('W').added, nodes('Door').length]",
                 "[4,4,\"\",1]");
    console_value("step 2");
    const char *hash = console_value("hash");
    console_value("step 2");
    console_value("rewind 2");
    assert_value("hash", hash);
    child_stop();
}

TEST(a_rewind_that_the_code_would_misread_is_refused) {
    make_project();
    edit_file(script, "int luck;", "int luck; union { int a; } choice;");
    play("--no-reload");
    note_each(WORDS("node('W').choice.a = 1", "step", "node('W').choice.a = 0"));
    reload("{ int a; }", "{ float a; }");
    note_each(WORDS("step"));
    assert_error("rewind 2", "the union Walker.choice has changed");
    assert_value("hash", hashes[2]);
    child_stop();
}

TEST(a_loop_replays_its_input_under_the_newest_code_until_resume) {
    make_project();
    play("--no-reload");
    console_value("step 5");
    console_hold("right", 6);
    console_value("step 4");
    assert_error("loop 16", "only 15 steps");
    assert_error("loop 0", "at least one");
    console_value("loop 10");
    console_await("game.step > 11", "true");
    console_await("game.step < 10", "true");
    reload("stride = 1", "stride = 7");
    console_await("node('W').position.x", "42");
    console_value("pause");
    const char *hash = console_value("hash");
    console_value("step 30");
    assert_value("hash", hash);
    console_value("resume");
    console_await("game.step > 15", "true");
    child_stop();
}

TEST(the_history_reaches_the_start_though_its_keyframes_do_not_fit) {
    make_project();
    play("--no-reload");
    for (int i = 0; i < 12; i++) {
        console_value("churn");
        console_value("step");
    }
    for (int churns = 12; churns > 0; churns--) {
        console_value("rewind 1");
        assert_value("globals.ballast.charCodeAt(0)", format("%d", churns));
    }
    assert_error("rewind 1", "goes back only 0 steps");
    child_stop();
}

TEST(a_recording_holds_the_play_that_was_kept_and_then_gives_way_to_live_input) {
    make_project();
    write_file(project, "startup.console", "node('W').luck += 1000\n");
    const char *snapshot = format("%s/state.json", scratch_folder());
    play("--record", recording);
    note_each(WORDS("press right", "step", "step", "node('W').position.y = 9", "step", "step",
                    "step", "node('W').luck = 1", "rewind 2", "release right", "step",
                    format("snapshot %s", snapshot), "load cellar", format("restore %s", snapshot),
                    "step", "globals.crash_at = 1000", "step", "step", "rewind 2", "press up",
                    "step", "release up", "step", "step", "rewind 1"));
    assert_int_equal(step_now(), 7);
    child_stop();

    play("--replay", recording);
    assert_error(format("restore %s", recording), "play it with `lathe run --replay`");
    assert_error("snapshot /no/such/file", "cannot write /no/such/file (No such file");
    assert_value("hash", hashes[0]);
    console_value("press right");
    assert_steps_to(7);
    assert_rewinds_to(1);
    assert_steps_to(7);
    console_value("step 3");
    assert_value("[game.scene, node('W').position.x]", "[\"cellar\",103]");
    child_stop();
}

TEST(a_recording_crashes_again_and_goes_through_once_that_is_fixed) {
    make_project();
    play("--record", recording);
    console_value("globals.crash_at = 5");
    console_value("press right");
    console_reply("step 20");
    assert_value("game.step", "4");
    child_end_input();
    child_wait();
    Run run = lathe("run", project, "--headless", "--steps", "50", "--replay", recording);
    assert_contains(assert_status(run, 1).err, "game.c:");
    edit_file(script, "*(volatile int *)0 = 1;", "lt_print(\"arrived\");");
    run = lathe("run", project, "--headless", "--steps", "5", "--replay", recording);
    assert_contains(assert_succeeds(run).out, "arrived");
}

static void assert_replay_fails(const char *old_text, const char *new_text, const char *part) {
    g_autoptr(GString) text = g_string_new(read_file(recording));
    assert_true(g_string_replace(text, old_text, new_text, 1));
    const char *file = write_file(scratch_folder(), "bad.json", text->str);
    Run run = lathe("run", project, "--headless", "--steps", "9", "--trust", "--replay", file);
    assert_contains(assert_status(run, 1).err, part);
}

TEST(a_damaged_recording_is_refused_at_its_line) {
    make_project();
    play("--record", recording);
    console_hold("right", 3);
    note_each(WORDS("node('W').luck = 77", "step 2"));
    child_stop();
    assert_replay_fails("\"format\":2", "\"format\":3", "too new");
    assert_replay_fails("\"steps\":3", "\"steps\":-3", "bad.json:2:");
    assert_replay_fails("\"luck\":77", "\"luck\":true", "bad.json:4:");
    assert_replay_fails("\"steps\":2,\"input\":{}}", "\"ste", "bad.json:5:");
    assert_replay_fails("main.xml", "lost.xml", "lost.xml");
    assert_status(lathe("run", project, "--headless", "--replay", project), 1);
    assert_status(lathe("run", project, "--headless", "--record", project), 1);
}

static void make_platformer(void) {
    project = format("%s/platformer", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "platformer"));
    recording = format("%s/play.json", scratch_folder());
}

TEST(the_platformer_replays_restores_and_rewinds_to_the_same_hash_at_every_step) {
    enum { STEPS = 500, SAVED = 150 };
    make_platformer();
    const char *snapshot = format("%s/state.json", scratch_folder());
    const char *inputs[STEPS] = {
        [5] = "press accept",   [6] = "release accept",
        [20] = "press right",   [300] = "player().position = node('LastStar').position",
        [380] = "press accept", [381] = "release accept"};
    for (int step = 50; step < STEPS - 10; step += 45) {
        inputs[step] = "press jump";
        inputs[step + 9] = "release jump";
    }
    play("--record", recording, "--scene", "01_fernwood");
    for (int step = 0; step < STEPS; step++) {
        note_each(WORDS(inputs[step] ? inputs[step] : "",
                        step == SAVED ? format("snapshot %s", snapshot) : NULL));
        console_value("step");
    }
    note_each(WORDS(""));
    assert_value("game.scene", "\"02_cinder_peak\"");
    child_stop();

    play("--replay", recording);
    assert_steps_to(STEPS);
    assert_rewinds_to(0);
    child_stop();

    play("--restore", snapshot);
    console_value("press right");
    for (int step = SAVED; step <= STEPS; step++) {
        console_value("%s", step < STEPS && inputs[step] ? inputs[step] : "");
        assert_value("hash", hashes[step]);
        console_value("step");
    }

    // Ten minutes, with the input changing all the while.
    const char *hash = console_value("hash");
    for (int i = 0; i < 600; i++) {
        console_hold(i % 3 ? "jump" : "accept", 20);
        console_hold(i % 4 ? "run" : "left", 40);
    }
    console_value("rewind 36000");
    assert_value("hash", hash);
    child_stop();
}

static int bar_pixels(void) {
    const char *file = format("%s/shot.png", scratch_folder());
    console_value("screenshot %s", file);
    return picture_count(picture_read(file), 0xf0a03c);
}

TEST(holding_f7_and_f8_scrubs_even_in_a_replay) {
    make_project();
    play("--record", recording);
    console_hold("right", 60);
    console_value("node('W').position.y = 1");
    console_hold("right", 10);
    const char *hash = console_value("hash");
    child_stop();

    write_file(project, "lathe.toml", "window = [480, 300]\n");
    console_start(true, project, "--paused", "--replay", recording);
    console_value("step 60");
    xdotool("mousemove", "700", "500"); // With no window manager, keys go where the pointer is.
    assert_int_equal(bar_pixels(), 0);
    xdotool("keydown", "F7");
    console_await("game.step", "0");
    xdotool("keyup", "F7");
    int at_start = bar_pixels();
    xdotool("keydown", "F8");
    console_await("game.step", "60");
    xdotool("keyup", "F8");
    console_value("step 10");
    assert_value("hash", hash);
    console_value("loop 70");
    console_value("step 50");
    assert_true(bar_pixels() > at_start + 500);
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_is_exact_and_silent_across_every_sort_of_change),
        cmocka_unit_test(the_past_is_brought_up_to_the_present_code_and_files),
        cmocka_unit_test(a_rewind_that_the_code_would_misread_is_refused),
        cmocka_unit_test(a_loop_replays_its_input_under_the_newest_code_until_resume),
        cmocka_unit_test(the_history_reaches_the_start_though_its_keyframes_do_not_fit),
        cmocka_unit_test(a_recording_holds_the_play_that_was_kept_and_then_gives_way_to_live_input),
        cmocka_unit_test(a_recording_crashes_again_and_goes_through_once_that_is_fixed),
        cmocka_unit_test(a_damaged_recording_is_refused_at_its_line),
        cmocka_unit_test(
            the_platformer_replays_restores_and_rewinds_to_the_same_hash_at_every_step),
        cmocka_unit_test(holding_f7_and_f8_scrubs_even_in_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
