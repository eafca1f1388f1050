// The rules behind the code editor and Play, with no window.
#include "editor/model/processes/compiler_messages.h"
#include "editor/model/processes/playtest.h"
#include "editor/model/processes/type_mirror.h"
#include "support/console.h"
#include "tools/project/scene_index.h"

#include <glib/gstdio.h>
#include <string.h>

static const char script[] =
    "typedef struct { LtScript script; int ticks; bool crashes; } Clock;\n"
    "static void tick(Clock *self, float dt) {\n"
    "    self->ticks++;\n"
    "    if (self->crashes) *(volatile int *)0 = 1;\n"
    "}\n"
    "LT_SCRIPT(Clock, .exports = {LT_FIELD(Clock, crashes)}, .update = tick);\n";
static const char nodes[] =
    "<node kind=\"Node\" name=\"Room\" position=\"100 0\">\n"
    "  <node kind=\"Node\" name=\"Hero\" position=\"8 16\" group=\"player\"/>\n"
    "</node>\n"
    "<node kind=\"Node\" name=\"Tower\"><script name=\"Clock\"/></node>\n";
enum { HERO = 2 };

static struct {
    Project *project;
    SceneIndex *scene_index;
    Playtest *playtest;
    GPtrArray *scenes;
    OpenScene *scene;
    const char *said, *failure, *reply, *kept;
    const char *names, *hero, *position; // From the nodes and values that were last reported.
    Place fault;
} seen;

static void on_status(void *user G_GNUC_UNUSED) {
}

static void on_said(void *user G_GNUC_UNUSED, Said kind, const char *text) {
    seen.said = format("%s%s\n", seen.said, text);
    seen.reply = kind == SAID_REPLY || kind == SAID_ERROR ? format("%s", text) : seen.reply;
}

static void on_failed(void *user G_GNUC_UNUSED, const char *text) {
    seen.failure = format("%s", text);
}

static void on_fault(void *user G_GNUC_UNUSED, Place place) {
    seen.fault = place;
}

static void on_nodes(void *user G_GNUC_UNUSED, const Syntax *list) {
    seen.names = "";
    SYNTAX_EACH (list, node) {
        const char *name = game_text(node, "name");
        seen.names = format("%s %d:%s", seen.names, (int)game_integer(node, "depth"), name);
        seen.hero = g_str_equal(name, "Hero") ? format("%s", game_text(node, "id")) : seen.hero;
    }
}

static void on_values(void *user G_GNUC_UNUSED, const GameReply *values) {
    for (const Syntax *field = game_first(values->value, "fields"); field; field = field->next) {
        if (g_str_equal(game_text(field, "name"), "position")) {
            const Syntax *x = game_first(field, "value");
            seen.position = format("%g %g", x->number, x->next->number);
        }
    }
}

static void on_changes(void *user G_GNUC_UNUSED, const Syntax *changes) {
    Problems problems = {0};
    LiveChanges read;
    g_autofree char *names = playtest_read_changes(seen.playtest, changes, &read, &problems)
                                 ? playtest_keep(seen.scene, &read, &problems)
                                 : NULL;
    live_changes_free(&read);
    seen.kept = format("%s", names ? names : problems.list.items[0].message);
    problems_free(&problems);
}

static int open_project(void **state G_GNUC_UNUSED) {
    Problems problems = {0};
    memset(&seen, 0, sizeof seen);
    seen.said = seen.names = seen.position = "";
    seen.project = project_open(console_project(script, nodes), &problems);
    seen.scene_index = scene_index_open(seen.project);
    seen.scene = open_scene_load(seen.project, format("%s/scenes/main.xml", seen.project->folder),
                                 false, &problems);
    problems_free(&problems);
    seen.scenes = g_ptr_array_new_with_free_func((GDestroyNotify)open_scene_free);
    g_ptr_array_add(seen.scenes, seen.scene);
    seen.playtest = playtest_new(seen.project, lathe_path(),
                                 (PlaytestListener){on_status, on_said, on_failed, on_fault,
                                                    on_nodes, on_values, on_changes, .user = NULL});
    return 0;
}

static int close_project(void **state G_GNUC_UNUSED) {
    playtest_free(seen.playtest);
    g_ptr_array_unref(seen.scenes);
    scene_index_free(seen.scene_index);
    project_free(seen.project);
    return 0;
}

// The playtest's own timer keeps the loop turning while there is a game.
#define await(condition)                                                                           \
    for (gint64 deadline = child_deadline(); !(condition);) {                                      \
        if (g_get_monotonic_time() > deadline || status()->state == GAME_STOPPED) {                \
            fail_msg("never came: %s\n%s", #condition, seen.said);                                 \
        }                                                                                          \
        g_main_context_iteration(NULL, TRUE);                                                      \
    }

static const GameStatus *status(void) {
    return playtest_status(seen.playtest);
}

static void start(PlaytestOptions options) {
    options.headless = options.paused = true;
    playtest_start(seen.playtest, options, seen.scenes);
    await(status()->state == GAME_PAUSED);
}

static const char *ask(const char *line) {
    seen.reply = NULL;
    playtest_type(seen.playtest, line);
    await(seen.reply);
    return seen.reply;
}

static void move_hero_in_scene(float x) {
    Problems problems = {0};
    const Type *kind = open_scene_kind(seen.scene, HERO);
    assert_true(open_scene_set(seen.scene, HERO, kind, type_field(kind, "position", true),
                               &(Value){VALUE_VECTOR, .parts = {x, 16, NAN}}, &problems));
    playtest_show(seen.playtest, seen.scene, false);
}

static const char *scene_text(void) {
    size_t size = 0;
    const char *text = g_bytes_get_data(open_scene_document(seen.scene)->syntax->source, &size);
    return format("%.*s", (int)size, text);
}

static void watch_hero(void) {
    playtest_watch(seen.playtest, true, NULL);
    await(seen.hero);
    playtest_watch(seen.playtest, true, seen.hero);
    await(*seen.position);
}

TEST(the_game_plays_unsaved_edits_and_follows_more_and_no_file_changes) {
    const char *before = read_file(open_scene_path(seen.scene));
    move_hero_in_scene(30);
    start((PlaytestOptions){.scene = open_scene_path(seen.scene)});
    watch_hero();
    assert_string_equal(seen.position, "30 16");
    move_hero_in_scene(50);
    await(g_str_equal(seen.position, "50 16"));
    assert_contains(ask("entity Node"), "has unsaved edits in the editor");
    playtest_show(seen.playtest, seen.scene, true);
    await(g_str_equal(seen.position, "8 16"));
    playtest_stop(seen.playtest);
    assert_string_equal(read_file(open_scene_path(seen.scene)), before);
    assert_int_equal(g_rmdir(format("%s/.lathe/drafts", seen.project->folder)), 0);
}

TEST(a_second_start_equals_the_first) {
    start((PlaytestOptions){0});
    const char *first = ask("hash");
    playtest_type(seen.playtest, "step 20");
    ask("player().position.x = 77");
    assert_string_not_equal(ask("hash"), first);
    start((PlaytestOptions){0});
    assert_string_equal(ask("hash"), first);
}

TEST(playing_from_a_place_puts_the_player_there_in_the_world) {
    start((PlaytestOptions){.moves_player = true, .place = {130.5F, -4}});
    assert_string_equal(ask("[player().position.x, player().position.y]"), "[30.5,-4]");
    assert_null(seen.failure);
}

TEST(the_slider_goes_back_and_forth_and_drops_what_is_overtaken) {
    start((PlaytestOptions){0});
    playtest_type(seen.playtest, "step 100");
    await(status()->step == 100);
    for (int step = 99; step >= 40; step--) {
        playtest_go_to(seen.playtest, step);
    }
    await(status()->step == 40);
    assert_int_equal(status()->first, 0);
    assert_int_equal(status()->last, 100);
    assert_string_equal(ask("node('Tower').Clock.ticks"), "40");
    playtest_go_to(seen.playtest, 5000);
    await(status()->step == 100);
    playtest_step(seen.playtest);
    await(status()->step == 101);
    playtest_set_paused(seen.playtest, false);
    await(status()->state == GAME_RUNNING && status()->step > 101);
}

TEST(live_values_are_edited_and_kept_as_one_step_of_undo) {
    move_hero_in_scene(30);
    const char *before = scene_text();
    start((PlaytestOptions){0});
    watch_hero();
    assert_contains(seen.names, " 1:Room 2:Hero 1:Tower");
    playtest_set(seen.playtest, "Node", "position", "far \"away\"");
    await(seen.failure);
    assert_contains(seen.failure, "position");
    playtest_set(seen.playtest, "Node", "position", "64 32");
    playtest_set(seen.playtest, "Node", "color", "#ff8800");
    await(g_str_equal(seen.position, "64 32"));
    playtest_ask_for_changes(seen.playtest);
    await(seen.kept);
    assert_string_equal(seen.kept, "position, color");
    assert_contains(scene_text(), "position=\"64 32\"");
    assert_contains(scene_text(), "#ff8800");
    assert_lacks(read_file(open_scene_path(seen.scene)), "64 32");
    open_scene_undo(seen.scene);
    assert_string_equal(scene_text(), before);
}

TEST(values_are_not_kept_in_a_scene_that_the_game_has_not_seen) {
    start((PlaytestOptions){0});
    watch_hero();
    playtest_set(seen.playtest, "Node", "position", "64 32");
    move_hero_in_scene(30);
    playtest_show(seen.playtest, seen.scene, true);
    playtest_ask_for_changes(seen.playtest);
    await(seen.kept);
    assert_contains(seen.kept, "another version");
    assert_contains(scene_text(), "30 16");
}

TEST(a_fault_leads_to_its_line) {
    start((PlaytestOptions){0});
    ask("print('about to'); node('Tower').Clock.crashes = true");
    assert_contains(seen.said, "\nabout to\n");
    playtest_step(seen.playtest);
    await(status()->state == GAME_FAULTED);
    g_auto(GStrv) lines = g_strsplit(read_file(seen.fault.file), "\n", -1);
    assert_true(g_path_is_absolute(seen.fault.file));
    assert_contains(lines[seen.fault.line - 1], "volatile");
}

TEST(a_game_that_does_not_build_says_so) {
    write_file(seen.project->folder, "scripts/bad.c", "int broken = ;\n");
    playtest_start(seen.playtest, (PlaytestOptions){.headless = true}, NULL);
    await(seen.failure);
    assert_contains(seen.failure, "did not start");
    assert_contains(seen.said, "scripts/bad.c:1:14: error: ");
    assert_int_equal(status()->state, GAME_STOPPED);
}

TEST(messages_give_their_place_and_level_once) {
    const char *path = write_file(seen.project->folder, "scripts/my file.c", "");
    CompilerMessage trace = compiler_message_read(seen.project, "  in tick (scripts/my file.c:7)");
    assert_string_equal(trace.place.file, path);
    assert_int_equal(trace.start, 11);
    assert_int_equal(trace.end, 30);
    assert_int_equal(trace.level, MESSAGE_PLAIN);
    const char *lines[] = {"scripts/my file.c:3:9: fatal error: a.h: No such file",
                           "scripts/my file.c:3:9: fatal error: a.h: No such file",
                           "    3 | puts(\"scripts/my file.c:1:1: error: no\");",
                           "scripts/my file.c:4:1: note: error: is only quoted",
                           "scripts/gone.c:1:1: error: nowhere",
                           "scripts/my file.c:5: warning: unused"};
    Problems problems = {0};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        compiler_messages_add(&problems, seen.project, lines[i]);
    }
    assert_int_equal(problems.list.count, 2);
    assert_int_equal(problems.errors, 1);
    assert_int_equal(problems.list.items[0].place.column, 9);
    assert_string_equal(problems.list.items[0].message, "a.h: No such file");
    assert_int_equal(problems.list.items[1].place.line, 5);
    problems_free(&problems);
}

TEST(the_summary_names_a_few_types_and_counts_the_rest) {
    Type all[10] = {{.name = "Sprite", .built_in = true}, {.name = "Player"}};
    for (int i = 2; i < 10; i++) {
        all[i] = (Type){.name = format("S%d", 11 - i), .is_script = true};
    }
    TypeTable table = {0};
    for (int i = 0; i < 10; i++) {
        vec_push(table.ordered, &all[i]);
    }
    g_autofree char *kinds = compiler_summary(&table, false),
                    *scripts = compiler_summary(&table, true);
    assert_string_equal(kinds, "1 node type: Player");
    assert_string_equal(scripts, "8 scripts: S2, S3, S4, S5, S6, S7 and 2 more");
    vec_free(table.ordered);
}

#define IN_PROJECT(test) cmocka_unit_test_setup_teardown(test, open_project, close_project)

int main(void) {
    type_mirror_take(NULL);
    const struct CMUnitTest tests[] = {
        IN_PROJECT(messages_give_their_place_and_level_once),
        IN_PROJECT(the_summary_names_a_few_types_and_counts_the_rest),
        IN_PROJECT(the_game_plays_unsaved_edits_and_follows_more_and_no_file_changes),
        IN_PROJECT(a_second_start_equals_the_first),
        IN_PROJECT(playing_from_a_place_puts_the_player_there_in_the_world),
        IN_PROJECT(the_slider_goes_back_and_forth_and_drops_what_is_overtaken),
        IN_PROJECT(live_values_are_edited_and_kept_as_one_step_of_undo),
        IN_PROJECT(values_are_not_kept_in_a_scene_that_the_game_has_not_seen),
        IN_PROJECT(a_fault_leads_to_its_line),
        IN_PROJECT(a_game_that_does_not_build_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
