// Standard input, the JSON protocol, and the commands that need no window.
#include "support/console.h"
#include "support/live.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define READY "{\"event\":\"ready\"}\n"
#define VALUE(json) "{\"ok\":true,\"value\":" json "}\n"
#define PRINTED(text) "{\"event\":\"print\",\"text\":\"" text "\"}\n"

// clang-format off
static const char *const code = CODE(
    typedef struct { LtScript script; } Pad;
    static int jumps, accepts, steps_held;
    static void update(Pad *self, float dt) {
        jumps += lt_input_pressed("jump");
        accepts += lt_input_pressed("accept");
        steps_held += lt_input_down("jump");
    }
    LT_SCRIPT(Pad, .update = update);

    static const char *give(const char *const *words) {
        for (; *words; words++) {
            lt_print("old <%s>", *words);
        }
        return NULL;
    }
    LT_COMMAND(give, .usage = "N [ITEM...]", .help = "Hand things over.", .run = give);

    static const char *refuse(const char *const *words) { return words[0]; }
    LT_COMMAND(refuse, .usage = "LINE", .run = refuse);

    static const char *chatter(const char *const *words) {
        printf("one\ntw");
        puts("o \"quoted\" \xff");
        write(1, "raw\n", 4);
        system("echo child");
        printf("unended");
        return NULL;
    }
    LT_COMMAND(chatter, .run = chatter););
// clang-format on

static const char *const nodes =
    "<node kind='Node' name='Room' position='1 2'>"
    "<node kind='Sprite' name='Keg'><script name='Pad'/></node></node>";

static const char *project;

static void start(void) {
    console_start(false, project, "--headless", "--paused");
}

// Starts a project that the test may change, and gives the path of its script.
static const char *start_copy(const char *option) {
    const char *copy = console_project(code, nodes);
    console_start(false, copy, "--headless", "--paused", option);
    return format("%s/scripts/game.c", copy);
}

static const char *replies(const char *input) {
    const char *out = assert_succeeds(console_run(project, "--json", input)).out;
    assert_true(g_str_has_prefix(out, READY));
    return out + strlen(READY);
}

TEST(every_line_gets_one_reply_however_it_is_written) {
    assert_string_equal(replies("\xef\xbb\xbf"
                                "1\r\n\n \t\r\n# remark\n;\n\tstep\t2\r\n\"ä😀\"\ngame.step"),
                        VALUE("1") VALUE("null") VALUE("null") VALUE("null") VALUE("null")
                            VALUE("null") VALUE("\"ä😀\"") VALUE("2"));
}

TEST(an_overlong_line_and_one_that_is_not_utf8_each_get_one_error) {
    g_autofree char *digits = g_strnfill(3 << 20, '1');
    assert_string_equal(
        replies(format("%s\n'\xe4'\n'%.1000000s'.length\n", digits, digits)),
        "{\"ok\":false,\"error\":\"the line is over 1 MiB; split it\"}\n"
        "{\"ok\":false,\"error\":\"the line is not UTF-8; save or send it as that\"}\n" VALUE(
            "1000000"));
}

TEST(a_flood_of_lines_is_answered_in_order_with_none_dropped) {
    g_autoptr(GString) input = g_string_new(NULL), wanted = g_string_new(NULL);
    for (int i = 1; i <= 5000; i++) {
        g_string_append(input, "step\ngame.step\n");
        g_string_append_printf(wanted, VALUE("null") VALUE("%d"), i);
    }
    assert_string_equal(replies(input->str), wanted->str);
}

TEST(what_scripts_write_becomes_print_events_or_goes_to_standard_error) {
    Run run = assert_succeeds(console_run(project, "--json", "chatter\n"));
    assert_string_equal(run.out, READY PRINTED("one") PRINTED("two \\\"quoted\\\" \xef\xbf\xbd")
                                     PRINTED("unended") VALUE("null"));
    assert_contains(run.err, "raw\nchild\n");
}

TEST(ready_comes_before_what_was_printed_while_the_game_started) {
    const char *early = console_project("typedef struct { LtNode node; } Loud;"
                                        "static void setup(Loud *self) { puts(\"set up\"); }"
                                        "LT_NODE_TYPE(Loud, LtNode, .setup = setup);",
                                        "<node kind='Loud'/>");
    assert_string_equal(console_run(early, "--json", "").out, READY PRINTED("set up"));
}

TEST(without_json_results_are_plain_and_errors_go_to_standard_error) {
    Run run = assert_succeeds(
        console_run(project, NULL, "1 + 1\nstep\nlod\nnode('Room').position\ngive 3\n"));
    assert_string_equal(run.out, "2\n{x: 1, y: 2, z: 0}\nold <3>\n");
    assert_contains(run.err, "error: no command or variable 'lod'");
}

TEST(a_headless_game_ends_with_its_input_or_at_quit) {
    assert_succeeds(lathe("run", project, "--headless", "--live")); // From /dev/null.
    assert_succeeds(run_program(WORDS("sh", "-c", "exec \"$@\" <&-", "sh", lathe_path(), "run",
                                      project, "--headless", "--live"),
                                false));
    start();
    assert_value("quit", "null");
    assert_succeeds(child_wait());
}

TEST(the_game_runs_between_lines_until_pause_or_step) {
    console_start(false, project, "--headless");
    for (int i = 0; i < 2; i++) {
        console_value("var then = game.step");
        console_await("game.step > then + 2", "true");
        console_value(i ? "pause" : "step");
        console_value("then = game.step; for (var end = Date.now() + 50; Date.now() < end;);");
        console_value("step 0");
        console_value("step 500");
        assert_value("game.step - then", "500");
        console_value("resume");
    }
    child_stop();
}

TEST(press_holds_one_action_and_not_another_on_the_same_key) {
    assert_true(g_str_has_suffix(
        replies("press jump\nstep 3\nrelease jump\nstep 2\npress jump\nrelease jump\nstep 2\n"
                "[globals.jumps, globals.steps_held, globals.accepts]\n"),
        VALUE("[2,4,0]")));
}

TEST(load_changes_scene_at_once_or_says_why_not) {
    start();
    assert_error("load celar", "no scene 'celar'; did you mean 'cellar'?");
    assert_value("game.scene", "\"main\"");
    console_value("load cellar");
    assert_value("[game.scene, node('Keg'), node('Rat').kind]", "[\"cellar\",null,\"Node\"]");
    child_stop();
}

TEST(tree_and_help_show_what_there_is) {
    start();
    assert_value("tree Room", "\"Room (Node)  at 1 2\\n  Keg (Sprite) +Pad  at 0 0\"");
    assert_contains(console_value("tree"), "\\n    Keg");
    assert_contains(console_value("help"), "step [N]");
    assert_value("help give", "\"give N [ITEM...]       Hand things over.\"");
    child_stop();
}

TEST(mistakes_say_what_to_write) {
    const char *const cases[][2] = {
        {"load", "SCENE is missing; write: load SCENE"},
        {"load a b", "too many words"},
        {"load 'a b", "a quote is not closed"},
        {"step -1", "'-1' is not a whole number"},
        {"step 1.5", "'1.5' is not a whole number"},
        {"step 99999999999999999999", "is not a whole number"},
        {"reload --hard", "'--hard' is unknown"},
        {"press jmup", "did you mean 'jump'?"},
        {"bind Spcae step", "did you mean 'Space'?"},
        {"bind F1 step", "opens the console"},
        {"help stpe", "did you mean 'step'?"},
        {"tree Nobody", "no node 'Nobody'"},
        {"screenshot a.png", "headless"},
        {"exec nothing.console", "no file 'nothing.console'"},
        {"pasue", "did you mean 'pause'?"},
        {"stpe 10", "did you mean 'step'?"},
        {"asert node('Keg')", "did you mean 'assert'?"},
        {"relaod --restart", "did you mean 'reload'?"},
        {"gvie 1", "did you mean 'give'?"},
        {"let a = 1", "write var"},
        {"nodes().map(n => n.name)", "ES5; write function (x)"},
        {"print(`a ${1}`)", "template string"},
        {"for (const n of nodes()) print(n)", "write var in place of const"},
        {"if (game.step == '=>') {", "must fit on one line"},
        {"var a = 1 +", "must fit on one line"},
        {"clean up", "did you mean 'clear'?"},
        {"cheat", "`help` lists the commands"},
        {"help later", "`help` lists them"},
        {"game - nothing", "'nothing' undefined"},
        {"if x", "SyntaxError"},
        {";pasue", "ReferenceError"},
    };
    start();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_error(cases[i][0], cases[i][1]);
    }
    assert_value(";step = 4", "4");
    assert_value("step+1", "5");
    assert_value("game.step", "0");
    child_stop();
}

TEST(exec_runs_files_within_files_and_stops_at_the_first_failure) {
    write_file(project, "lines/outer",
               "\xef\xbb\xbfstep 2\r\n\r\n# Beside this file:\r\nexec inner\r\ngame.step\r\n");
    write_file(project, "lines/inner", "step 3");
    write_file(project, "lines/broken", "step\nassert game.step < 0\nstep\n");
    write_file(project, "lines/endless", "exec endless\n");
    start();
    assert_value("exec lines/outer", "5");
    assert_error("exec lines/broken", "lines/broken:2:1: assertion failed");
    assert_value("game.step", "6");
    assert_error("exec lines/endless", "run itself");
    child_stop();
}

TEST(the_start_up_file_runs_to_its_end_before_the_first_step) {
    const char *copy = console_project("", "");
    write_file(
        copy, "startup.console",
        "for (var end = Date.now() + 20; Date.now() < end;);\nprint('at step', game.step)\noops\n");
    Run run = assert_succeeds(lathe("run", copy, "--headless", "--steps", "5"));
    assert_string_equal(run.out, "at step 0\n");
    assert_contains(run.err, "startup.console:3:1: error: no command or variable 'oops'");
}

TEST(a_scripts_command_gets_checked_words_and_can_fail) {
    assert_string_equal(replies("give 2 \"red \\\" key\" ''\ngive two\nrefuse no  'way\n"),
                        PRINTED("old <2>") PRINTED("old <red \\\" key>") PRINTED("old <>")
                            VALUE("null") "{\"ok\":false,\"error\":\"'two' is not a whole number "
                                          "from 0 to 2147483647; write: give N [ITEM...]\"}\n"
                                          "{\"ok\":false,\"error\":\"no  'way\"}\n");
}

TEST(saves_give_events_and_a_scripts_command_then_runs_the_new_code_once) {
    const char *script = start_copy(NULL);
    edit_file(script, "\"old <%s>\"", "broken");
    assert_contains(child_wait_for("{\"event\":\"build_failed\",\"output\":\""), "broken");
    edit_file(script, "broken", "\"new <%s>\"");
    assert_true(g_regex_match_simple("^{\"event\":\"reloaded\",\"nodes\":3,\"build_ms\":[\\d.]+,"
                                     "\"pause_ms\":[\\d.]+,\"notes\":\\[]}$",
                                     child_wait_for("\"reloaded\""), 0, 0));
    console_value("give 1");
    assert_int_equal(count_occurrences(child_output(), PRINTED("new <1>")), 1);
    assert_lacks(child_output(), "old <1>");
    child_stop();
}

TEST(reload_replies_when_the_new_code_runs_or_has_failed_even_under_no_reload) {
    const char *script = start_copy("--no-reload");
    assert_contains(console_value("reload"), "up to date");
    edit_file(script, "static int jumps,", "static int added = ?, jumps,");
    assert_error("reload", "the build failed");
    edit_file(script, "static int added = ?, jumps,", "static int jumps,");
    console_value("reload");
    assert_contains(strstr(child_output(), "build_failed"), "{\"event\":\"up_to_date\"");
    edit_file(script, "static int jumps,", "static int added = 8, jumps,");
    assert_contains(console_value("reload"), "reloaded");
    assert_value("globals.added", "8");
    child_stop();
}

TEST(reload_with_restart_takes_a_change_that_was_held_back) {
    const char *copy =
        console_project("static union { int number; char *text; } either = {1};", "");
    const char *script = format("%s/scripts/game.c", copy);
    console_start(false, copy, "--headless", "--paused", "--no-reload");
    console_value("step 5");
    console_value("globals.either.number = 7");
    edit_file(script, "int number;", "double number[2];");
    edit_file(script, "{1}", "{{2}}");
    assert_error("reload", "held back");
    assert_error("reload", "held back");
    assert_contains(console_value("reload --restart"), "afresh");
    assert_value("[game.step, globals.either.number]", "[0,[2,0]]");
    child_stop();
}

TEST(help_is_short_and_knows_javascript_too) {
    start();
    const char *all = console_value("help");
    assert_contains(all, "This game   ");
    assert_in_range(count_occurrences(all, "\\n"), 4, 12);
    assert_contains(console_value("help player"), "player()");
    assert_contains(console_value("help()"), "write `help`");
    child_stop();
    assert_string_equal(replies("console.log('a', 1)\n"), PRINTED("a 1") VALUE("null"));
}

TEST(a_comment_may_follow_a_line) {
    assert_string_equal(replies("step 2 # twice\nstep # it's once\nstep 1 #more\n"
                                "assert game.step == 4 # so far\n'a # b' + /c # d/.source # text\n"
                                "give 1 #ff0000 # red\n"),
                        VALUE("null") VALUE("null") VALUE("null") VALUE("null")
                            VALUE("\"a # bc # d\"") PRINTED("old <1>") PRINTED("old <#ff0000>")
                                VALUE("null"));
}

TEST(bind_alone_lists_the_bindings) {
    start();
    assert_contains(console_value("bind"), "no key is bound");
    console_value("bind F5 step 2");
    assert_value("bind", "\"F5  step 2\"");
    child_stop();
}

TEST(assert_cannot_write) {
    start();
    console_value("var x = 1; function jump() { return ++globals.jumps; }");
    const char *const writes[] = {"x = 5", "(globals.jumps = 5)", "globals.jumps += 1", "jump()"};
    for (size_t i = 0; i < G_N_ELEMENTS(writes); i++) {
        assert_error(format("assert %s", writes[i]), "write ==");
    }
    console_value("assert x == 1 && x <= 1 && x !== 2 && globals.jumps === 0 && /a=b/.test('a=b')");
    console_value("assert nodes().every(function (n) { var own = n.name; return own; })");
    child_stop();
}

TEST(nodes_of_an_unknown_type_is_empty_and_warns_once) {
    Run run = console_run(project, NULL, "nodes('Sprites')\nnodes('Sprites')\n");
    assert_string_equal(run.out, "[]\n[]\n");
    assert_int_equal(count_occurrences(run.err, "did you mean 'Sprite'?"), 1);
}

TEST(a_request_answers_without_the_protocol_too) {
    assert_contains(console_run(console_project("", ""), NULL, "@status\nquit\n").out,
                    "\"step\":0,");
}

static int make_project(void **state G_GNUC_UNUSED) {
    project = console_project(code, nodes);
    write_file(project, "scenes/cellar.xml", "<scene><node kind='Node' name='Rat'/></scene>");
    return 0;
}

TEST(spawning_a_kind_does_not_read_the_folders) {
    const char *project = console_project("typedef struct { LtScript script; } Maker;\n"
                                          "static void ready(Maker *self) { for (int i = 0; i < "
                                          "3000; i++) lt_node_spawn(NULL, \"Node\"); }\n"
                                          "LT_SCRIPT(Maker, .ready = ready);",
                                          "<node kind='Node'><script name='Maker'/></node>");
    const char *folder = format("%s/components", project);
    write_file(folder, "other.xml", "<scene format='1'><node kind='Node'/></scene>");
    console_start(false, project, "--headless", "--paused", "--no-reload");
    int watcher = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watcher, folder, IN_OPEN | IN_CLOSE) >= 0);
    console_value("step");
    assert_value("nodes().length > 3000", "true");
    char events[4096];
    assert_int_equal(read(watcher, events, sizeof events), -1);
    close(watcher);
}

TEST(reload_with_restart_says_when_the_scene_no_longer_fits_the_code) {
    const char *copy =
        console_project("typedef struct { LtScript script; int speed; } Walk;\n"
                        "LT_SCRIPT(Walk, .exports = {LT_FIELD(Walk, speed, .max = 90)});",
                        "<script name='Walk'><prop name='speed' value='50'/></script>");
    console_start(false, copy, "--headless", "--paused", "--no-reload");
    edit_file(format("%s/scripts/game.c", copy), "90", "40");
    const char *reply = console_value("reload --restart");
    assert_contains(reply, "play as they last were");
    assert_contains(reply, "'speed' is 50, which is out of range");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_gets_one_reply_however_it_is_written),
        cmocka_unit_test(an_overlong_line_and_one_that_is_not_utf8_each_get_one_error),
        cmocka_unit_test(a_flood_of_lines_is_answered_in_order_with_none_dropped),
        cmocka_unit_test(what_scripts_write_becomes_print_events_or_goes_to_standard_error),
        cmocka_unit_test(ready_comes_before_what_was_printed_while_the_game_started),
        cmocka_unit_test(without_json_results_are_plain_and_errors_go_to_standard_error),
        cmocka_unit_test(a_headless_game_ends_with_its_input_or_at_quit),
        cmocka_unit_test(the_game_runs_between_lines_until_pause_or_step),
        cmocka_unit_test(press_holds_one_action_and_not_another_on_the_same_key),
        cmocka_unit_test(load_changes_scene_at_once_or_says_why_not),
        cmocka_unit_test(tree_and_help_show_what_there_is),
        cmocka_unit_test(mistakes_say_what_to_write),
        cmocka_unit_test(exec_runs_files_within_files_and_stops_at_the_first_failure),
        cmocka_unit_test(the_start_up_file_runs_to_its_end_before_the_first_step),
        cmocka_unit_test(a_scripts_command_gets_checked_words_and_can_fail),
        cmocka_unit_test(saves_give_events_and_a_scripts_command_then_runs_the_new_code_once),
        cmocka_unit_test(reload_replies_when_the_new_code_runs_or_has_failed_even_under_no_reload),
        cmocka_unit_test(reload_with_restart_takes_a_change_that_was_held_back),
        cmocka_unit_test(help_is_short_and_knows_javascript_too),
        cmocka_unit_test(a_comment_may_follow_a_line),
        cmocka_unit_test(bind_alone_lists_the_bindings),
        cmocka_unit_test(assert_cannot_write),
        cmocka_unit_test(nodes_of_an_unknown_type_is_empty_and_warns_once),
        cmocka_unit_test(a_request_answers_without_the_protocol_too),
        cmocka_unit_test(spawning_a_kind_does_not_read_the_folders),
        cmocka_unit_test(reload_with_restart_says_when_the_scene_no_longer_fits_the_code),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
