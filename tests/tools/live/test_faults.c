// A crash is a pause. Every test runs with gcc and with clang.
#include "support/console.h"

#include <signal.h>
#include <string.h>

// `trouble` says what goes wrong, in the hook that `hook` names, once `when` updates have been run.
static const char game[] =
    "#include <assert.h>\n"
    "#include <signal.h>\n"
    "static char hook[16] = HOOK;\n"
    "static int trouble = 1, when, updates, *counted;\n"
    "static volatile int zero, spins;\n"
    "static int *volatile nowhere;\n"
    "static char *volatile block;\n"
    "static void (*volatile no_function)(void);\n"
    "static int descend(int n) { return zero ? 0 : descend(n + 1) * n + spins; } // recursion\n"
    "static int talk(int n) { volatile char room[9000]; room[n % 9] = 1; lt_print(\"deep\"); "
    "return zero ? 0 : talk(n + 1) + room[zero]; } // talk\n"
    "__attribute__((noinline, no_sanitize(\"address\", \"undefined\")))\n"
    "static void smash(void) { volatile char a[8]; "
    "for (spins = 0; spins < 600; spins++) { a[spins] = 65; } zero = !a[0]; } // smash\n"
    "static void meet(const char *name) {\n"
    "    int ends[2];\n"
    "    char byte;\n"
    "    if (strcmp(name, hook) != 0 || updates < when) { return; }\n"
    "    switch (trouble) {\n"
    "    case 1: *nowhere = 1; break; // null\n"
    "    case 2: spins = 7 / zero; break; // divide\n"
    "    case 3: assert(zero == 1); break; // assert\n"
    "    case 4: spins = descend(0); break;\n"
    "    case 5: spins = talk(0); break;\n"
    "    case 6: smash(); break;\n"
    "    case 7: block = malloc(8); free(block); free(block); break; // free\n"
    "    case 8: abort(); // abort\n"
    "    case 9: spins = strlen((char *)nowhere); break; // libc\n"
    "    case 10: no_function(); break; // call\n"
    "    case 11: for (;;) { spins++; } // spin\n"
    "    case 12: for (;;) { free(block = malloc(9)); lt_intern(\"%s\", name); } // malloc\n"
    "    case 13: for (;;) { printf(\"%.*s\", zero, name); fflush(stdout); } // printf\n"
    "    case 14: for (spins = pipe(ends);;) { spins = read(ends[0], &byte, 1); } // read\n"
    "    case 15: for (;;) { sleep(100); } // sleep\n"
    "    case 16: raise(SIGSTOP); for (;;) { usleep(999); }\n"
    "    }\n"
    "}\n"
    "typedef struct { LtScript script; int age, risk; } Bomb;\n"
    "typedef struct { int unused; } Ping;\n"
    "static void ring(LtNode *node) { meet(\"timer\"); }\n"
    "static void hear(Bomb *self, const Ping *ping) { meet(\"listener\"); }\n"
    "static void setup(Bomb *self) { meet(self->risk ? hook : \"setup\"); }\n"
    "static void ready(Bomb *self) {\n"
    "    counted = calloc(1, sizeof *counted);\n"
    "    lt_event_listen(self, Ping, hear);\n"
    "    lt_timer_start(lt_node(self), 0, ring);\n"
    "    meet(\"ready\");\n"
    "}\n"
    "static void update(Bomb *self, float dt) {\n"
    "    self->age = *counted = ++updates;\n"
    "    lt_node(self)->position.x = updates == 2 ? 500 : lt_random();\n"
    "    lt_node_spawn(NULL, \"Node\");\n"
    "    meet(\"update\"); // update\n"
    "    printf(\"update %d.\\n\", updates);\n"
    "    lt_event_publish(Ping, 0);\n"
    "    if (updates == 3 && !strcmp(hook, \"destroy\")) { lt_node_destroy(lt_node(self)); }\n"
    "}\n"
    "static void enter(Bomb *self, LtNode *other) { meet(\"enter\"); }\n"
    "static void leave(Bomb *self, LtNode *other) { meet(\"leave\"); }\n"
    "static void draw(const Bomb *self) { meet(\"draw\"); }\n"
    "static void destroy(Bomb *self) { meet(\"destroy\"); }\n"
    "static void validate(const Bomb *self) { meet(\"validate\"); }\n"
    "LT_SCRIPT(Bomb, .exports = {LT_FIELD(Bomb, risk)}, .setup = setup, .ready = ready,\n"
    "          .update = update, .enter = enter, .leave = leave, .draw = draw,\n"
    "          .destroy = destroy, .validate = validate);\n"
    "static const char *boom(const char *const *words) { spins = 5; meet(\"command\"); return 0; "
    "}\n"
    "LT_COMMAND(boom, .run = boom);\n";

static const char *folder, *script, *scene;

static void make_project(const char *code, const char *nodes) {
    folder = console_project(code, nodes);
    script = format("%s/scripts/game.c", folder);
    scene = format("%s/scenes/main.xml", folder);
}

static void make_game(const char *hook) {
    make_project(format("#define HOOK \"%s\"\n%s", hook, game),
                 "<node kind='Node' name='Keg' hitbox='8 8'><script name='Bomb'></script></node>"
                 "<node kind='Node' name='Zone' hitbox='8 8'/>");
}

static void start_paused(void) {
    console_start(false, folder, "--headless", "--paused");
}

static int line_of(const char *mark) {
    const char *text = read_file(script), *at = strstr(text, format("// %s\n", mark));
    assert_non_null(at);
    return 1 + count_occurrences(format("%.*s", (int)(at - text), text), "\n");
}

static int count_faults(void) {
    return count_occurrences(child_output(), "{\"event\":\"fault\"");
}

static const char *last_fault(void) {
    const char *start = g_strrstr(child_output(), "{\"event\":\"fault\"");
    assert_non_null(start);
    return format("%.*s", (int)strcspn(start, "\n"), start);
}

static void assert_is_at(const char *fault, const char *mark) {
    assert_contains(fault, format("\"file\":\"scripts/game.c\",\"line\":%d}", line_of(mark)));
}

static void save_fix(void) {
    edit_file(script, "*nowhere = 1;", "spins = 1;");
    child_wait_for("{\"event\":\"reloaded\"");
}

// Two good steps follow the write, so that going back has to run them again.
static void assert_recovers(int trouble, const char *cause, const char *mark) {
    int faults = count_faults();
    console_value("globals.trouble = %d; globals.when = globals.updates + 3", trouble);
    console_value("step 2");
    const char *hash = console_value("hash"), *step = console_value("game.step");
    assert_error("step 50", format("paused at step %s", step));
    assert_contains(last_fault(), cause);
    assert_contains(last_fault(), "in the script Bomb of the node 'Keg'");
    assert_is_at(last_fault(), mark);
    assert_value("hash", hash);
    assert_value("globals.updates", step);
    assert_value("node('Keg').Bomb.age", step);
    assert_int_equal(count_occurrences(child_output(), format("update %s.", step)), 1);
    assert_int_equal(count_faults(), faults + 1);
}

TEST(each_sort_of_crash_is_named_and_undone) {
    make_game("update");
    start_paused();
    for (int round = 0; round < 2; round++) {
        assert_recovers(1, "a null pointer", "null");
        assert_contains(last_fault(), format("\\n  in meet at scripts/game.c:%d\\n  in update at "
                                             "scripts/game.c:%d\"",
                                             line_of("null"), line_of("update")));
        assert_recovers(2, "a division by zero", "divide");
        assert_recovers(3, "a failed assert(zero == 1)", "assert");
        assert_recovers(4, "a stack overflow", "recursion");
        assert_contains(last_fault(), "again and again");
        assert_recovers(5, "a stack overflow", "talk");
        assert_recovers(6, "an overrun array", "smash");
        assert_recovers(7, "already free", "free");
        assert_recovers(8, "an abort", "abort");
        assert_recovers(9, "a null pointer", "libc");
        assert_recovers(10, "a call through a null pointer", "call");
    }
    child_stop();
}

TEST(each_sort_of_endless_loop_is_ended) {
    make_game("update");
    write_file(folder, "lathe.toml", "hook_timeout = 0.15\n");
    start_paused();
    const char *marks[] = {"spin", "malloc", "printf", "read", "sleep"};
    for (int i = 0; i < 5; i++) {
        assert_recovers(11 + i, "an endless loop (it ran past the hook_timeout of 0.15 s)",
                        marks[i]);
    }
    child_stop();
}

TEST(hooks_that_spawn_for_ever_are_ended) {
    const char *bodies[] = {"", "lt_node_destroy(&self->node);"};
    for (int i = 0; i < 2; i++) {
        make_project(format("typedef struct { LtNode node; } Weed;\n"
                            "static void setup(Weed *self) { for (volatile int i = 0; i < 9999; "
                            "i++) {} lt_node_spawn(NULL, \"Weed\"); %s } // spawn\n"
                            "LT_NODE_TYPE(Weed, LtNode, .setup = setup);",
                            bodies[i]),
                     "<node kind='Weed'/>");
        write_file(folder, "lathe.toml", "hook_timeout = 0.05\n");
        start_paused();
        assert_value("nodes('Weed').length", "1");
        assert_contains(last_fault(), "an endless loop");
        assert_contains(last_fault(), "in the kind Weed");
        assert_is_at(last_fault(), "spawn");
        child_stop();
    }
}

TEST(slow_hooks_that_return_are_left_alone) {
    make_project("#include <time.h>\n"
                 "typedef struct { LtNode node; } Snail;\n"
                 "static void update(Snail *self, float dt) {\n"
                 "    for (clock_t end = clock() + CLOCKS_PER_SEC / 4; clock() < end;) {}\n"
                 "}\n"
                 "LT_NODE_TYPE(Snail, LtNode, .update = update);",
                 "<node kind='Snail'/><node kind='Snail'/><node kind='Snail'/>");
    write_file(folder, "lathe.toml", "hook_timeout = 0.4\n");
    start_paused();
    console_value("step");
    assert_int_equal(count_faults(), 0);
    child_stop();
}

// The hook stops the process, and then waits for ever. Its time to wait must start from there.
TEST(the_time_for_which_a_process_is_stopped_does_not_count_against_a_hook) {
    enum { MAY_WAIT = 900000 }; // Three times hook_timeout.
    make_game("update");
    write_file(folder, "lathe.toml", "hook_timeout = 0.3\n");
    start_paused();
    console_value("globals.trouble = 16");
    child_send("step\n");
    child_wait_until_stopped();
    g_usleep(MAY_WAIT * 4 / 3);
    gint64 resumed = g_get_monotonic_time();
    child_signal(SIGCONT);
    child_wait_for("{\"event\":\"fault\"");
    assert_true(g_get_monotonic_time() - resumed > MAY_WAIT / 2);
    child_stop();
}

TEST(a_saved_fix_resumes_after_a_crash_in_any_hook) {
    const char *hooks[] = {"setup", "ready",   "update",   "enter",
                           "leave", "destroy", "listener", "timer"};
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++) {
        make_game(hooks[i]);
        console_start(false, folder, "--headless");
        const char *fault = child_wait_for("{\"event\":\"fault\"");
        assert_is_at(fault, "null");
        assert_contains(fault,
                        strcmp(hooks[i], "timer") ? "script Bomb of the node 'Keg'" : "in ring at");
        assert_contains(fault, "node 'Keg'");
        assert_value("game.step == globals.updates && node('Keg').Bomb.age == game.step", "true");
        save_fix();
        console_await("game.step > 4", "true");
        assert_int_equal(count_faults(), 1);
        child_stop();
    }
}

TEST(a_first_build_that_crashes_is_fixed_broken_and_fixed) {
    make_game("ready");
    console_start(false, folder, "--headless");
    child_wait_for("{\"event\":\"fault\"");
    assert_value("game.step", "0");
    save_fix();
    child_wait_for("update 3.");
    edit_file(script, "meet(\"update\");", "*nowhere = 2;");
    assert_is_at(child_wait_for("{\"event\":\"fault\""), "update");
    const char *step = console_value("game.step");
    edit_file(script, "*nowhere = 2;", "");
    console_await(format("game.step > %s + 2", step), "true");
    assert_value("globals.updates == game.step", "true");
    assert_int_equal(count_faults(), 2);
    child_stop();
}

TEST(a_game_that_was_paused_stays_paused) {
    make_game("update");
    start_paused();
    assert_error("step 9", "paused at step 0");
    save_fix();
    console_value("reload"); // Many frames go by.
    assert_value("game.step", "0");
    console_value("step");
    assert_value("game.step", "1");
    child_stop();
}

TEST(a_crash_in_a_command_or_after_a_write_is_undone) {
    make_game("command");
    start_paused();
    console_value("step 3");
    const char *hash = console_value("hash");
    assert_error("boom", "a null pointer");
    assert_contains(last_fault(), "in boom at scripts/game.c");
    assert_value("hash", hash);
    assert_error("node('Keg').Bomb.risk = 1", "a null pointer");
    assert_contains(last_fault(), "in setup at scripts/game.c");
    assert_value("hash", hash);
    save_fix();
    console_value("boom");
    child_stop();
}

TEST(a_crash_in_draw_is_reported_once) {
    make_game("draw");
    console_start(true, folder);
    assert_contains(child_wait_for("{\"event\":\"fault\""), "in draw at scripts/game.c");
    const char *hash = console_value("hash");
    console_value("screenshot %s/crashed.png", scratch_folder());
    assert_value("hash", hash);
    save_fix();
    console_await("game.step > 20", "true");
    assert_int_equal(count_faults(), 1);
    child_stop();
}

TEST(a_crash_in_validate_is_an_error_in_the_scene) {
    make_game("validate");
    Run run = assert_status(lathe("check", folder), 1);
    assert_contains(run.err, format("scripts/game.c:%d:1: error: `validate` met a null pointer",
                                    line_of("null")));
    assert_contains(run.err, "of the node 'Keg'; in meet at");

    make_game("none");
    start_paused();
    console_value("globals.hook = 'validate'");
    edit_file(scene, "name='Zone'", "name='Zone' x='40'");
    assert_contains(child_wait_for("\"file_refused\""), "`validate` met a null pointer");
    assert_value("node('Zone').position.x", "0");
    save_fix();
    console_await("node('Zone').position.x", "40");
    child_stop();
}

TEST(a_saved_scene_that_crashes_a_hook_waits_for_either_to_be_mended) {
    const char *risk = "<prop name='risk' value='1'/>";
    make_game("none");
    console_start(false, folder, "--headless");
    for (int in_code = 0; in_code < 2; in_code++) {
        edit_file(scene, "</script>", format("%s</script>", risk));
        child_wait_for("a hook crashed on what was saved");
        assert_value("node('Keg').Bomb.risk", "0");
        const char *step = console_value("game.step");
        in_code ? save_fix() : edit_file(scene, risk, "");
        console_await(format("game.step > %s", step), "true");
        assert_value("node('Keg').Bomb.risk", in_code ? "1" : "0");
    }
    assert_int_equal(count_faults(), 2);
    child_stop();
}

TEST(a_crash_at_the_start_may_be_mended_in_the_scene) {
    make_game("none");
    edit_file(scene, "</script>", "<prop name='risk' value='1'/></script>");
    console_start(false, folder, "--headless");
    child_wait_for("{\"event\":\"fault\"");
    edit_file(scene, "<prop name='risk' value='1'/>", "");
    child_wait_for("update 2.");
    assert_int_equal(count_faults(), 1);
    child_stop();
}

TEST(with_nobody_to_fix_it_the_status_is_one) {
    const char *hooks[] = {"setup", "draw", "update"};
    const char *report = "";
    for (int i = 0; i < 3; i++) {
        make_game(hooks[i]);
        report = format("scripts/game.c:%d:1: error: a null pointer (or a wild one), in the script "
                        "Bomb of the node 'Keg'\n  in meet at scripts/game.c:%d\n  in %s at",
                        line_of("null"), line_of("null"), hooks[i]);
        Run run = i == 1 ? lathe_in_window("run", folder, "--steps", "9")
                         : lathe("run", folder, "--headless", "--steps", "9");
        assert_int_equal(count_occurrences(assert_status(run, 1).err, report), 1);
    }
    write_file(folder, "tests/a.console", "step 3\n");
    write_file(folder, "tests/b.console", "globals.trouble = 0\nstep 3\nassert game.step == 3\n");
    Run run = assert_status(lathe("test", folder), 1);
    assert_int_equal(count_occurrences(run.err, report), 1);
    assert_contains(run.out, "1 passed, 1 failed");
}

TEST(a_constructor_that_crashes_refuses_its_build) {
    const char *head = "__attribute__((constructor)) static void early(void) { ";
    make_game("none");
    start_paused();
    edit_file(script, "LT_COMMAND(", format("%s*nowhere = 3; } // early\nLT_COMMAND(", head));
    const char *report = format("scripts/game.c:%d:1: error: a null pointer (or a wild one), in a "
                                "constructor function",
                                line_of("early"));
    assert_contains(child_wait_for("\"build_failed\""), report);
    assert_contains(assert_status(lathe("run", folder, "--headless"), 1).err, report);
    console_value("step 2");
    edit_file(script, "*nowhere = 3;", "");
    child_wait_for("{\"event\":\"reloaded\"");
    console_value("step");
    assert_value("globals.updates", "3");
    child_stop();
}

TEST(under_gdb_breakpoints_outlast_a_reload_and_faults_stop_there) {
    if (!strstr(run_program(WORDS("gdb", "-nx", "-batch", "-ex", "run", "true"), false).out,
                "exited normally")) {
        print_message("gdb cannot trace a program here\n");
        skip();
    }
    make_game("none");
    write_file(folder, "lathe.toml", "hook_timeout = 0.05\n");
    write_file(folder, "next.c", read_file(script));
    edit_file(format("%s/next.c", folder), "meet(\"update\");", "*nowhere = 2;");
    write_file(folder, "lines", "step\nreload\nstep\n");
    g_setenv("GAME", folder, TRUE);
    const char *commands = write_file(folder, "commands",
                                      "set breakpoint pending on\n"
                                      "break game.c:update\n"
                                      "run run \"$GAME\" --headless --paused --live --no-reload "
                                      "<\"$GAME/lines\"\n"
                                      "shell cp \"$GAME/next.c\" \"$GAME/scripts/game.c\"\n"
                                      "continue\ndirectory\n"
                                      "printf \"age %d\\n\", self->age\n"
                                      "continue\n");
    Run run = run_program(WORDS("gdb", "-nx", "-batch", "-x", commands, lathe_path()), false);
    assert_int_equal(count_occurrences(run.out, "hit Breakpoint 1"), 2);
    assert_contains(run.out, "age 1\n");
    assert_contains(run.out, "received signal SIGSEGV");
    assert_contains(run.out, "*nowhere = 2;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sort_of_crash_is_named_and_undone),
        cmocka_unit_test(each_sort_of_endless_loop_is_ended),
        cmocka_unit_test(hooks_that_spawn_for_ever_are_ended),
        cmocka_unit_test(slow_hooks_that_return_are_left_alone),
        cmocka_unit_test(the_time_for_which_a_process_is_stopped_does_not_count_against_a_hook),
        cmocka_unit_test(a_saved_fix_resumes_after_a_crash_in_any_hook),
        cmocka_unit_test(a_first_build_that_crashes_is_fixed_broken_and_fixed),
        cmocka_unit_test(a_game_that_was_paused_stays_paused),
        cmocka_unit_test(a_crash_in_a_command_or_after_a_write_is_undone),
        cmocka_unit_test(a_crash_in_draw_is_reported_once),
        cmocka_unit_test(a_crash_in_validate_is_an_error_in_the_scene),
        cmocka_unit_test(a_saved_scene_that_crashes_a_hook_waits_for_either_to_be_mended),
        cmocka_unit_test(a_crash_at_the_start_may_be_mended_in_the_scene),
        cmocka_unit_test(with_nobody_to_fix_it_the_status_is_one),
        cmocka_unit_test(a_constructor_that_crashes_refuses_its_build),
        cmocka_unit_test(under_gdb_breakpoints_outlast_a_reload_and_faults_stop_there),
    };
    g_setenv("CC", "gcc", TRUE);
    int failed = cmocka_run_group_tests_name("gcc", tests, NULL, NULL);
    g_setenv("CC", "clang", TRUE);
    return failed + cmocka_run_group_tests_name("clang", tests, NULL, NULL);
}
