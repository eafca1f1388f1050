// The console's JavaScript, on fixtures/every_field.c. What rests on debug information runs with
// both compilers.
#include "support/console.h"

#include <string.h>

static const char *project;

static void start(void) {
    console_start(false, project, "--headless", "--paused", "--no-reload");
    console_value("step");
    console_value("var keg = node('Keg'), thing = keg.Thing");
}

#define check_values(...) check_lines((const char *[][2]){__VA_ARGS__, {NULL}}, true)
#define check_errors(...) check_lines((const char *[][2]){__VA_ARGS__, {NULL}}, false)

// Values are written with ' for ".
static void check_lines(const char *(*cases)[2], bool succeed) {
    for (; (*cases)[0]; cases++) {
        const char *reply = console_reply("%s", (*cases)[0]), *wanted = (*cases)[1];
        g_autofree char *whole =
            g_strdelimit(g_strdup_printf("{'ok':true,'value':%s}", wanted), "'", '"');
        if (succeed ? strcmp(reply, whole) != 0
                    : !strstr(reply, "\"ok\":false") || !strstr(reply, wanted)) {
            fail_msg("%s\ngave %s\nnot %s", (*cases)[0], reply, wanted);
        }
    }
}

TEST(every_sort_of_field_is_read) {
    start();
    check_values({"[thing.speed, thing.tiles, thing.tile_count]", "[0.1,2,2]"},
                 {"[thing.mood, thing.secret_mood]", "['calm','CALM']"},
                 {"[thing.motto, thing.title]", "['hi','Sir']"},
                 {"[thing.low, thing.middle, thing.high]", "[0,-3,false]"},
                 {"[thing.friend, thing.route, thing.grid]", "[null,[],[[0,0],[0,0]]]"},
                 {"thing.target == node('Prize') && thing.target.points", "250"},
                 {"[keg.position.x, keg.children[0].name, keg.parent.name, keg.groups]",
                  "[8,'Tap','main',['player']]"},
                 {"node('Keg/Tap').parent == player()", "true"},
                 {"[nodes('Thing').length, nodes('Sprite').length, nodes().length]", "[1,1,4]"},
                 {"[node('Nobody'), typeof thing.nothing, typeof keg.Fuse]",
                  "[null,'undefined','undefined']"});
    child_stop();
}

TEST(every_sort_of_variable_is_read) {
    start();
    check_values({"[globals.score, globals.gravity, globals.fixed]", "[5,9.8,[1,2]]"},
                 {"[globals.to_score, globals.numbers, globals.rule]", "[5,[0,0,0],'twice']"},
                 {"[globals.owned, globals.unended]", "['mine','ok']"},
                 {"globals.chain", "{'value':1,'next':{'value':2,'next':null}}"},
                 {"globals.ring", "{'value':9,'next':'<circular>'}"},
                 {"[globals['game.c'].twin, globals['other.c'].twin]", "[1,2]"},
                 {"[globals.calls, globals['thing_update.calls']]", "[1,1]"});
    check_errors({"globals.twin", "write globals[\\\"other.c\\\"].twin"});
    child_stop();
}

TEST(the_c_code_sees_what_is_written) {
    start();
    console_value("thing.speed = 1.5; thing.mood = 'angry'; thing.motto = 'ä😀'; thing.title = 'Dr';"
                  "thing.route = [[1, 2], {y: 4}]; thing.low = 7; thing.high = true;"
                  "thing.middle = -8; thing.grid[1][0] = -5");
    console_value("globals.to_score = 6; globals.never_written = 4; globals['game.c'].twin = 8;"
                  "globals.rule = 'negate'; globals.numbers[2] = 3;"
                  "globals.chain.next = globals.ring; globals.owned = 'a longer text'");
    console_value("report Keg");
    assert_contains(child_output(), "fields: 1.5 1 ä😀 Dr 2 7 -8 1 -5");
    assert_contains(child_output(), "statics: 6 4 8 -6 3 9 a longer text");
    check_values({"thing.secret_mood = 7; thing.secret_mood", "'ASLEEP'"},
                 {"thing.whole = 258; thing.bytes", "[2,1,0,0]"},
                 {"thing.large = -5e15; thing.precise = 1 / 3; [thing.large, thing.precise * 3]",
                  "[-5000000000000000,1]"},
                 {"thing.tint = '#ff000080'; thing.tint", "{'r':255,'g':0,'b':0,'a':128}"},
                 {"thing.friend = node('Prize'); thing.friend.kind", "'Token'"},
                 {"thing.target = keg; thing.target.name", "'Keg'"},
                 {"keg.position = node('Prize').position; keg.position.y", "7"},
                 {"keg.name = 'Cask'; node('Cask') == keg", "true"});
    child_stop();
}

TEST(a_list_grows_and_shrinks_like_an_array) {
    start();
    check_values(
        {"thing.route.push([1, 2], [3, 4], [5, 6])", "3"},
        {"thing.route.splice(0, 1); thing.route.map(function (p) { return p.x; })", "[3,5]"},
        {"thing.route.length = 1; thing.route", "[{'x':3,'y':4}]"});
    child_stop();
}

TEST(a_bad_write_says_why_and_changes_nothing) {
    start();
    console_value("thing.route = [[1, 1], [2, 2], [3, 3]]");
    const char *all = "[keg, globals]", *before = console_value("%s", all);
    const char *own = console_value("keg");
    check_errors(
        {"thing.speed = 61", "from 0 to 60"}, {"thing.speed = '1'", "takes a number"},
        {"thing.speed = NaN", "finite"}, {"thing.speed = undefined", "takes a number"},
        {"keg.position.x = 1e39", "finite"}, {"thing.tiles = 1.5", "whole number"},
        {"thing.small = 256", "from 0 to 255"}, {"thing.low = 8", "from 0 to 7"},
        {"thing.middle = -9", "from -8 to 7"}, {"thing.awake = 1", "true or false"},
        {"thing.mood = 'glad'", "angry"}, {"thing.secret_mood = 3", "ASLEEP"},
        {"thing.motto = 'ääää'", "at most 7 bytes"}, {"thing.title = 5", "text or null"},
        {"thing.tint = 'reddish'", "a colour"}, {"thing.friend = 'Prize'", "a node or null"},
        {"thing.route = [[9, 9], [9, 'x']]", "takes a number"},
        {"thing.route = [[], [], [], []]", "at most 3 items"},
        {"thing.route.push([4, 4])", "no item '3'"}, {"thing.route.length = 4", "from 0 to 3"},
        {"thing.grid[2] = [1, 1]", "no item '2'"}, {"thing.grid[-1] = 1", "no item '-1'"},
        {"keg.position = {x: 1, w: 2}", "no field 'w'"},
        {"thing.sped = 1", "did you mean 'speed'?"}, {"globals.scor = 1", "did you mean 'score'?"},
        {"globals.fixed[0] = 3", "'fixed[0]' is const"}, {"globals.to_fixed[0] = 3", "const"},
        {"globals.numbers = globals.fixed", "not const"}, {"globals.numbers[3] = 1", "no item '3'"},
        {"globals.chain = keg", "Link"}, {"globals.rule = 'nothing'", "a function"},
        {"keg.index_ = 9", "only be read"}, {"thing.script.node = null", "only be read"},
        {"keg.kind = 'Token'", "only be read"}, {"keg.name = 'a/b'", "no '/'"},
        {"delete thing.speed", "cannot be deleted"}, {"game.step = 9", "only be read"});
    assert_value(all, before);
    assert_value("keg", own);
    child_stop();
}

TEST(wild_pointers_are_shown_and_never_followed) {
    start();
    check_values({"[globals.wild, globals.wild_text]", "['<address 0x1234>','<address 0x10>']"},
                 {"[typeof globals.freed, typeof globals.wild.value]", "['string','undefined']"},
                 {"globals.wild = null; globals.wild", "null"});
    child_stop();
}

TEST(a_kept_view_follows_its_target_through_steps_and_reloads) {
    start();
    console_value("var grid = thing.grid, second = globals.chain.next; grid[1][1] = 4");
    const char *script = format("%s/scripts/game.c", project);
    edit_file(script, "float speed;", "double added[40];\nfloat speed;");
    console_value("reload");
    edit_file(script, "double added[40];\n", "");
    console_value("step");
    check_values({"[grid[1][1], second.value, thing.added.length]", "[4,2,40]"},
                 {"var added = thing.added", "null"});
    console_value("reload");
    console_value("globals.chain.next = null");
    check_errors({"added[0]", "'added' is gone"}, {"second.value = 1", "'next' is gone"});
    child_stop();
}

TEST(setup_runs_once_after_a_line_that_writes_an_exported_field) {
    start();
    console_value("thing.tiles = 4; thing.tiles = 5");
    check_values({"[thing.width, thing.setups]", "[80,2]"}, {"thing.width = 1", "1"},
                 {"keg.position.x = 3", "3"}, {"[thing.width, thing.setups]", "[1,2]"});
    child_stop();
}

TEST(a_stale_node_is_an_error) {
    const char *const endings[] = {"step", "load main", "reload --restart"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        start();
        console_value("var place = keg.position; thing.doomed = true");
        console_value("%s", endings[i]);
        check_errors({"keg", "gone"}, {"keg.name", "gone"}, {"thing.speed = 1", "gone"},
                     {"place.x", "gone"});
        check_values({"node('Keg') != keg", "true"});
        child_stop();
    }
}

TEST(runaway_code_is_an_error_and_the_game_goes_on) {
    start();
    check_errors({"for (;;) try { for (;;); } catch (e) {}", "stopped after a second"},
                 {"/(a+)+$/.test(Array(60).join('a') + 'b')", "stopped after a second"},
                 {"Array(2e9).indexOf(1)", "stopped after a second"},
                 {"(function f() { f(); })()", "RangeError"},
                 {"({get x() { return this.x; }})", "RangeError"},
                 {"new ArrayBuffer(1e9)", "out of memory"});
    // On a slow machine, time runs out first.
    assert_true(g_regex_match_simple(
        "out of memory|stopped after",
        console_error("var hog = []; for (;;) hog.push(new ArrayBuffer(3e7))"), 0, 0));
    console_value("hog = null");
    console_value("step");
    assert_value("game.step", "2");
    child_stop();
}

TEST(values_are_json_in_the_protocol) {
    start();
    check_values({"[undefined, NaN, 1 / 0, Math.abs]", "[null,null,null,'<function>']"},
                 {"nodes('Token')", "[{'name':'Prize','kind':'Token'}]"},
                 {"var o = {a: 1}; o.o = o; o", "{'a':1,'o':'<circular>'}"},
                 {"'\\n\\ud83d\\ude00\\ud83d'", "'\\n😀\xef\xbf\xbd'"},
                 {"JSON.stringify(thing.grid)", "'[[0,0],[0,0]]'"});
    check_errors({"throw {code: 3}", "{code: 3}"});
    child_stop();
}

TEST(values_print_readably) {
    const char *out =
        console_run(project, NULL,
                    "nodes('Token')\nprint('at', player().position)\nArray(300)\nplayer()\n")
            .out;
    assert_contains(out, "[<Token \"Prize\">]\nat {x: 8, y: 0, z: 0}\n");
    assert_contains(out, "… 200 more");
    assert_contains(out,
                    "{\n  name: \"Keg\",\n  kind: \"Node\",\n  position: {x: 8, y: 0, z: 0},\n");
    assert_contains(out, "  Thing: {\n    speed: 0.1,\n");
}

static int make_project(const char *compiler) {
    g_setenv("CC", compiler, true);
    project = console_project(read_file(source_path("tests/fixtures/every_field.c")),
                              "<node kind='Node' name='Keg' position='8 0' group='player'>"
                              "<script name='Thing'/><node kind='Node' name='Tap'/></node>"
                              "<node kind='Token' name='Prize' position='0 7'/>");
    write_file(project, "scripts/other.c",
               "static int twin = 2;\nint *other(void) { return &twin; }\n");
    return 0;
}

static int with_gcc(void **state G_GNUC_UNUSED) {
    return make_project("gcc");
}

static int with_clang(void **state G_GNUC_UNUSED) {
    return make_project("clang");
}

int main(void) {
    const struct CMUnitTest by_compiler[] = {
        cmocka_unit_test(every_sort_of_field_is_read),
        cmocka_unit_test(every_sort_of_variable_is_read),
        cmocka_unit_test(the_c_code_sees_what_is_written),
        cmocka_unit_test(a_list_grows_and_shrinks_like_an_array),
        cmocka_unit_test(a_bad_write_says_why_and_changes_nothing),
        cmocka_unit_test(wild_pointers_are_shown_and_never_followed),
        cmocka_unit_test(a_kept_view_follows_its_target_through_steps_and_reloads),
    };
    const struct CMUnitTest others[] = {
        cmocka_unit_test(setup_runs_once_after_a_line_that_writes_an_exported_field),
        cmocka_unit_test(a_stale_node_is_an_error),
        cmocka_unit_test(runaway_code_is_an_error_and_the_game_goes_on),
        cmocka_unit_test(values_are_json_in_the_protocol),
        cmocka_unit_test(values_print_readably),
    };
    int failed = cmocka_run_group_tests(by_compiler, with_clang, NULL);
    failed += cmocka_run_group_tests(by_compiler, with_gcc, NULL);
    return failed + cmocka_run_group_tests(others, NULL, NULL);
}
