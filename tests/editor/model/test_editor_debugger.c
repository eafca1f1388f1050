// Breakpoints, with a real game and a real gdb.
#include "editor/model/processes/playtest.h"
#include "editor/model/processes/run_chart.h"
#include "support/console.h"

#include <string.h>

static const char script[] = "typedef struct { LtScript script; int total; } Counter;\n"
                             "static int doubled(int value) {\n"
                             "    int result = value * 2;\n"
                             "    return result;\n"
                             "}\n"
                             "static void update(Counter *self, float dt) {\n"
                             "    int step = (int)lt_step(); // first\n"
                             "    self->total += doubled(step); // call\n"
                             "    if (step == 9) *(volatile int *)NULL = 0;\n"
                             "    lt_print(\"step %d\", step);\n"
                             "}\n"
                             "LT_SCRIPT(Counter, .update = update);\n";

static Project *project;
static Playtest *playtest;
static const char *source, *said;
static Place shown;
static RunChart chart;

static void on_nothing(void *user G_GNUC_UNUSED) {
}

static void on_said(void *user G_GNUC_UNUSED, Said kind G_GNUC_UNUSED, const char *text) {
    said = format("%s%s\n", said, text);
}

static void on_failed(void *user, const char *text) {
    on_said(user, SAID_ERROR, text);
}

static void on_place(void *user G_GNUC_UNUSED, Place place) {
    shown = place;
}

static void on_printed(void *user, const char *text, int64_t step) {
    on_said(user, SAID_PRINT, format("%s at %d", text, (int)step));
}

#define WAIT_UNTIL(condition)                                                                      \
    for (gint64 deadline = child_deadline(); !(condition); g_main_context_iteration(NULL, TRUE)) { \
        if (g_get_monotonic_time() > deadline) {                                                   \
            fail_msg("waited in vain for %s; the game said:\n%s", #condition, said);               \
        }                                                                                          \
    }

static int line_with(const char *part) {
    const char *text = read_file(source);
    return 1 + count_occurrences(format("%.*s", (int)(strstr(text, part) - text), text), "\n");
}

static void break_at(const char *part) {
    Place place = {source, part ? line_with(part) : 0, 1};
    playtest_set_breakpoints(playtest, &(Breakpoints){&place, part != NULL, 1});
}

static void open_game(void) {
    Problems problems = {0};
    project = project_open(
        console_project(script, "<node kind='Node' name='N'><script name='Counter'/></node>"),
        &problems);
    source = format("%s/scripts/game.c", project->folder);
    said = "";
    playtest = playtest_new(
        project, lathe_path(),
        (PlaytestListener){on_nothing, on_said, on_failed, on_place, .printed = on_printed});
}

static void close_game(void) {
    playtest_free(playtest);
    project_free(project);
}

static const GdbStatus *status(void) {
    return gdb_status(playtest_gdb(playtest));
}

static const char *local(const char *name) {
    const GdbLocal *found = vec_find(status()->locals, each, g_str_equal(each->name, name));
    return found ? found->value : "";
}

static void assert_stops_at(const char *function, const char *part) {
    WAIT_UNTIL(status()->state == GDB_STOPPED && status()->locals.count);
    assert_string_equal(status()->frames.items[0].function, function);
    assert_int_equal(status()->frames.items[0].place.line, line_with(part));
}

static void move(GdbMove how, const char *function, const char *part) {
    gdb_move(playtest_gdb(playtest), how);
    assert_stops_at(function, part);
}

TEST(a_breakpoint_stops_the_first_step_and_survives_a_reload_a_crash_and_a_why) {
    open_game();
    break_at("// first");
    playtest_start(playtest, (PlaytestOptions){.headless = true}, NULL);
    assert_stops_at("update", "// first");
    move(GDB_STEP_OVER, "update", "// call");
    assert_string_equal(local("step"), "1");
    move(GDB_STEP_INTO, "doubled", "int result");
    move(GDB_STEP_OVER, "doubled", "return result");
    assert_string_equal(local("result"), "2");
    gdb_choose_frame(playtest_gdb(playtest), 1);
    WAIT_UNTIL(strstr(local("self"), "total = 0"));
    move(GDB_STEP_OUT, "update", "// call");
    break_at("lt_print");
    move(GDB_CONTINUE, "update", "lt_print");
    move(GDB_STEP_INTO, "update", "}\nLT_SCRIPT");

    // The crash is run up to again, which must not stop.
    while (strcmp(local("step"), "8") != 0) {
        move(GDB_CONTINUE, "update", "lt_print");
    }
    gdb_move(playtest_gdb(playtest), GDB_CONTINUE);
    WAIT_UNTIL(playtest_status(playtest)->state == GAME_FAULTED);
    assert_contains(said, "step 8 at 8");
    playtest_type(playtest, "why N.Counter.total");
    WAIT_UNTIL(shown.line == line_with("// call") && status()->state == GDB_RUNNING);
    assert_contains(said, "in step 8 it went from 56 to 72");

    edit_file(source, "if (step == 9) *(volatile int *)NULL = 0;", "self->total--;");
    assert_stops_at("update", "lt_print");
    assert_string_equal(local("step"), "9");
    break_at(NULL);
    gdb_move(playtest_gdb(playtest), GDB_CONTINUE);
    WAIT_UNTIL(strstr(said, "step 12 at 12"));
    close_game();
}

static void on_chart(void *user G_GNUC_UNUSED, const GameReply *reply) {
    run_chart_read(&chart, reply->value);
}

TEST(a_recording_opens_at_its_crash_with_its_timeline) {
    open_game();
    const char *recording = format("%s/crash.jsonl", project->folder);
    assert_status(
        lathe("run", project->folder, "--headless", "--steps", "20", "--record", recording), 1);
    playtest_start(playtest, (PlaytestOptions){.headless = true, .recording = recording}, NULL);
    WAIT_UNTIL(playtest_status(playtest)->state == GAME_FAULTED);
    assert_int_equal(playtest_status(playtest)->step, 8);
    playtest_type(playtest, "plot node('N').Counter.total");
    assert_true(playtest_ask(playtest, "@timeline 100", on_chart, NULL));
    WAIT_UNTIL(chart.plots.count);
    assert_true(chart.plots.items[0].most == 72);
    assert_string_equal(run_chart_mark(&chart, run_chart_place(&chart, 3), 0.01)->text, "step 3");
    assert_non_null(
        vec_find(chart.marks, each, g_str_equal(each->kind, "fault") && each->step == 8));
    run_chart_free(&chart);
    close_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_breakpoint_stops_the_first_step_and_survives_a_reload_a_crash_and_a_why),
        cmocka_unit_test(a_recording_opens_at_its_crash_with_its_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
