// A saved scene or component applies only what changed in its file.
#include "support/console.h"

#include <stdio.h>
#include <string.h>

static const char game[] =
    "typedef struct { LtNode node; int points, setups; LtRef friend; LT_LIST(int, 4) gaps; } "
    "Token;\n"
    "static void setup(Token *self) { self->setups++; }\n"
    "LT_NODE_TYPE(Token, LtNode, .list = \"tokens\", .setup = setup, .exports = {\n"
    "    LT_FIELD(Token, points), LT_FIELD(Token, friend), LT_LIST_FIELD(Token, gaps)});\n"
    "typedef struct { LtScript script; float seconds; int updates; } Fuse;\n"
    "static void update(Fuse *self, float dt) { self->updates++; }\n"
    "static void destroy(Fuse *self) { lt_print(\"fuse gone\"); }\n"
    "LT_SCRIPT(Fuse, .defaults = {.seconds = 3}, .exports = {LT_FIELD(Fuse, seconds)},\n"
    "          .update = update, .destroy = destroy);\n"
    "static LtNode *find(const char *path) { return lt_node_find(NULL, path); }\n"
    "static const char *do_kill(const char *const *w) { lt_node_destroy(find(w[0])); return 0; }\n"
    "static const char *do_spawn(const char *const *w) {\n"
    "    lt_node_set_name(lt_node_spawn(NULL, w[0]), w[1]); return 0; }\n"
    "static const char *do_lift(const char *const *w) {\n"
    "    lt_node_reparent(find(w[0]), NULL); return 0; }\n"
    "LT_COMMAND(kill, .usage = \"NODE\", .run = do_kill);\n"
    "LT_COMMAND(spawn, .usage = \"TYPE NAME\", .run = do_spawn);\n"
    "LT_COMMAND(lift, .usage = \"NODE\", .run = do_lift);\n"
    "// More.\n";

static const char *folder, *scene, *script;

static void make_project(const char *nodes) {
    folder = console_project(game, nodes);
    scene = format("%s/scenes/main.xml", folder);
    script = format("%s/scripts/game.c", folder);
}

static void start_project(void) {
    console_start(false, folder, "--headless", "--paused");
    console_value("step");
    console_value("function each(kind, f) { return nodes(kind).map(f).join(' ') }");
    console_value("function shape(n) { var c = Array.prototype.map.call(n.children, shape); "
                  "return n.name + (c.length ? '(' + c.join(' ') + ')' : '') }");
}

// Each Token gets a mark that no file has, in its rotation: 1, 2, 3 and so on.
static void start(const char *nodes) {
    make_project(nodes);
    start_project();
    console_value("nodes('Token').forEach(function (n, i) { n.rotation.z = i + 1 })");
}

static const char *await_taken(void) {
    const char *event = child_wait_for("{\"event\":\"file_");
    assert_contains(event, "file_reloaded");
    return event;
}

static const char *await_refused(void) {
    const char *event = child_wait_for("{\"event\":\"file_");
    assert_contains(event, "file_refused");
    return event;
}

static void save(const char *nodes) {
    write_file(folder, "scenes/main.xml", format("<scene format='1'>\n%s\n</scene>\n", nodes));
    await_taken();
}

static void edit(const char *path, const char *old_text, const char *new_text) {
    edit_file(path, old_text, new_text);
    await_taken();
}

static void edit_code(const char *old_text, const char *new_text) {
    edit_file(script, old_text, new_text);
    child_wait_for("{\"event\":\"reloaded\"");
}

#define assert_tokens(expression, text)                                                            \
    assert_value("each('Token', function (n) { return " expression " })", "\"" text "\"")
#define assert_marks(text) assert_tokens("n.rotation.z", text)
#define assert_shape(text) assert_value("shape(nodes()[0])", "\"main(" text ")\"")
#define TOKEN(attributes) "<node kind='Token' " attributes "/>"

TEST(only_the_changed_values_apply_in_each_language) {
    const char *files[][2] = {
        {"xml", "<scene><node kind='Token' name='A' position='1 2'><prop name='points' value='5'/>"
                "</node><node kind='Token' name='B'/></scene>"},
        {"toml", "[[tokens]]\nname = 'A'\nx = 1\ny = 2\npoints = 5\n[[tokens]]\nname = 'B'\n"},
        {"sjson", "tokens = [{ name = \"A\", pos = [1, 2], points = 5 } { name = \"B\" }]"}};
    for (int i = 0; i < 3; i++) {
        make_project("");
        remove(scene);
        scene = write_file(folder, format("scenes/main.%s", files[i][0]), files[i][1]);
        start_project();
        console_value("node('A').position = [70, 80]; node('B').points = 9");
        edit_file(scene, "2", "20");
        assert_contains(await_taken(), format("\"file\":\"scenes/main.%s\"", files[i][0]));
        edit(scene, "5", "6");
        assert_tokens("[n.position.x, n.position.y, n.points, n.setups]", "70,20,6,3 0,0,9,2");
        child_stop();
    }
}

TEST(nodes_come_and_go_and_the_destroyed_stay_gone) {
    start(TOKEN("name='A'") TOKEN("name='B'") TOKEN("name='C' x='1'"));
    console_value("kill B");
    console_value("spawn Token Wild");
    save(TOKEN("name='New' x='9'") TOKEN("name='A'") TOKEN("name='B' y='4'")
             TOKEN("name='Other' x='2'"));
    assert_shape("New A Wild Other");
    assert_tokens("[n.rotation.z, n.setups, n.position.x]", "0,1,9 1,1,0 0,1,0 0,1,2");
    save(TOKEN("name='B' y='5'") TOKEN("name='A'"));
    assert_shape("A Wild");
    child_stop();
}

TEST(reordered_renamed_and_reparented_nodes_live_on) {
    start("<node kind='Token' name='A'>" TOKEN("name='B'") "</node>" TOKEN("name='C' x='3'")
              TOKEN("x='4'"));
    save(TOKEN("x='4'")
             TOKEN("name='C' x='3'") "<node kind='Token' name='B'>" TOKEN("name='A'") "</node>");
    assert_shape("Token C B(A)");
    assert_marks("4 3 2 1");
    edit(scene, "'C'", "'D'");
    assert_shape("Token D B(A)");
    save(TOKEN("name='D' x='3'") "<node kind='Token' name='B'>" TOKEN("x='4'")
             TOKEN("name='A'") "</node>");
    assert_shape("D B(Token A)");
    assert_marks("3 2 4 1");
    child_stop();
}

TEST(what_the_game_has_rearranged_stays_so) {
    start(TOKEN("name='A'") "<node kind='Token' name='B'>" TOKEN("name='C'") "</node>");
    console_value("lift C");
    console_value("lift A");
    edit(scene, "name='C'", "name='C' x='7'");
    assert_shape("B C A");
    assert_value("node('C').position.x", "7");
    child_stop();
}

TEST(unnamed_nodes_are_told_apart_by_what_they_say) {
    start(TOKEN("x='1' y='1'") TOKEN("x='2' y='2'") TOKEN("x='3' y='3'") TOKEN("") TOKEN(""));
    save(TOKEN("x='2' y='9'") TOKEN("x='3' y='3'") TOKEN("") TOKEN(""));
    assert_marks("2 3 4 5");
    save(TOKEN("x='8' y='8'") TOKEN("x='2' y='7'") TOKEN("x='3' y='3'") TOKEN("") TOKEN(""));
    assert_marks("0 2 3 4 5");
    save(TOKEN("x='8' y='8'") TOKEN("x='2' y='7'") TOKEN("x='3' y='3'") TOKEN("x='6'") TOKEN(""));
    assert_marks("0 2 3 4 5");
    assert_tokens("n.position.x", "8 2 3 6 0");
    child_stop();

    start("<node>" TOKEN("x='1'") "</node><node>" TOKEN("x='2'") "</node>");
    save("<node>" TOKEN("x='2'") "</node>");
    assert_marks("2");
    child_stop();
}

TEST(scripts_groups_refs_and_lists_follow_the_file) {
    start("<node kind='Token' name='A' group='red big'><prop name='gaps' value='1 2 3'/>"
          "<prop name='friend' value='B'/></node>" TOKEN("name='B'") TOKEN("name='C'"));
    edit(scene, "</node>", "<script name='Fuse'><prop name='seconds' value='8'/></script></node>");
    console_value("step 2");
    assert_value("[node('A').Fuse.seconds, node('A').Fuse.updates]", "[8,2]");
    edit(scene, "<prop name='seconds' value='8'/>", "");
    assert_value("[node('A').Fuse.seconds, node('A').Fuse.updates]", "[3,2]");
    edit(scene, "<script name='Fuse'></script>", "");
    assert_value("nodes('Fuse').length", "0");
    assert_int_equal(count_occurrences(child_output(), "fuse gone"), 1);

    edit(scene, "red big", "big blue");
    assert_value("node('A').groups", "[\"big\",\"blue\"]");
    edit(scene, "1 2 3", "4");
    assert_value("node('A').gaps", "[4]");
    edit(scene, "value='B'", "value='C'");
    assert_value("node('A').friend.name", "\"C\"");
    edit(scene, "kind='Token' name='C'", "kind='Sprite' name='C'");
    assert_value("node('A').friend.kind", "\"Sprite\"");
    console_value("node('A').friend = node('B')");
    edit(scene, "name='B'", "name='B' x='1'");
    assert_value("node('A').friend.name", "\"B\"");
    assert_marks("1 2");
    child_stop();
}

TEST(a_component_changes_its_placed_and_spawned_instances) {
    const char *files[][2] = {
        {"xml", "<scene><node kind='Token' x='5'><node kind='Token' name='Tail' y='7'/></node>"
                "</scene>"},
        {"toml", "kind = 'Token'\nx = 5\n[[tokens]]\nname = 'Tail'\ny = 7\n"},
        {"json", "{\"kind\": \"Token\", \"x\": 5, \"tokens\": [{\"name\": \"Tail\", \"y\": 7}]}"}};
    for (int i = 0; i < 3; i++) {
        make_project("<node component='Rat' name='A'/><node component='Rat' name='B' x='99'/>");
        const char *rat = write_file(folder, format("components/rat.%s", files[i][0]), files[i][1]);
        start_project();
        console_value("spawn rat C");
        console_value("spawn rat D");
        console_value("lift D/Tail");
        edit_file(rat, "5", "6");
        assert_contains(await_taken(), format("\"file\":\"components/rat.%s\"", files[i][0]));
        edit(rat, "7", "8");
        console_value("spawn rat E");
        assert_shape("A(Tail) B(Tail) C(Tail) D Tail E(Tail)");
        assert_tokens("n.position.x + n.position.y", "6 8 99 8 6 8 6 8 6 8");
        child_stop();
    }
}

TEST(a_broken_component_is_named_once_and_the_last_good_one_is_spawned) {
    make_project("");
    const char *rat = write_file(folder, "components/rat.toml", "kind = 'Token'\npoints = 5\n");
    start_project();
    console_value("spawn rat A");
    console_value("kill A");
    edit_file(rat, "points", "poinst");
    assert_contains(await_refused(), "rat.toml:2:1: error: unknown key 'poinst'");
    console_value("spawn rat B");
    assert_tokens("n.points", "5");
    edit(rat, "poinst = 5", "points = 6");
    assert_tokens("n.points", "6");
    assert_int_equal(count_occurrences(child_output(), "file_refused"), 1);
    child_stop();
}

TEST(a_scene_waits_for_a_component_that_it_names) {
    start("");
    edit_file(scene, "</scene>", "<node component='Rat'/></scene>");
    assert_contains(await_refused(), "there is no component 'Rat'");
    write_file(folder, "components/small/rat.toml", "kind = 'Token'\npoints = 5\n");
    await_taken();
    assert_tokens("n.points", "5");
    child_stop();
}

TEST(broken_empty_and_missing_files_change_nothing) {
    make_project("");
    remove(scene);
    scene = write_file(folder, "scenes/main.toml", "[[tokens]]\npoints = 1\n");
    start_project();
    const char *hash = console_value("hash");
    const char *saves[][2] = {{"[[tokens]]\npoints = 2\n[[tok", "main.toml:3:"},
                              {"[[tokens]]\nx = 4\npoints = 'many'\n", "main.toml:3:"},
                              {"", "the file is empty"}};
    for (int i = 0; i < 3; i++) {
        write_file(folder, "scenes/main.toml", saves[i][0]);
        assert_contains(await_refused(), saves[i][1]);
        assert_value("hash", hash);
    }
    remove(scene);
    assert_contains(await_refused(), "main.toml");
    assert_value("hash", hash);
    write_file(folder, "scenes/main.toml", "[[tokens]]\npoints = 3\n");
    await_taken();
    assert_tokens("n.points", "3");
    child_stop();
}

TEST(a_file_that_is_written_in_place_is_left_until_it_is_closed) {
    make_project("");
    remove(scene);
    scene = write_file(folder, "scenes/main.toml", "[[tokens]]\nx = 1\n[[tokens]]\nx = 2\n");
    start_project();
    console_value("nodes('Token')[1].rotation.z = 7");
    FILE *file = fopen(scene, "w");
    assert_non_null(file);
    fputs("[[tokens]]\nx = 1\n", file); // Valid so far.
    fflush(file);
    write_file(folder, "lathe.toml", "name = 'Saved meanwhile'\n");
    console_value("resume");
    console_await("game.step > 30", "true");
    fputs("[[tokens]]\nx = 3\n", file);
    fclose(file);
    console_await("nodes('Token').length == 2 && nodes('Token')[1].position.x", "3");
    assert_marks("0 7");
    child_stop();
}

TEST(a_kind_and_a_script_that_appear_take_over_the_nodes_that_waited) {
    start("<node kind='Gem' baseKind='Token' name='A' x='4' scale='1 1'>"
          "<prop name='points' value='5'/><prop name='carats' value='9'/>"
          "<script name='Shine'><prop name='glow' value='2'/></script><script name='Fuse'/>"
          "<node name='Child'/></node>"
          "<node kind='Token' name='B'><prop name='friend' value='A'/></node>");
    console_value("node('A').position.y = 30");
    edit_code("// More.",
              "typedef struct { Token token; int carats, cut; } Gem;\n"
              "LT_NODE_TYPE(Gem, Token, .defaults = {.cut = 6, .token.node.scale = {2, 2, 2}},\n"
              "             .exports = {LT_FIELD(Gem, carats)});\n"
              "typedef struct { LtScript script; int glow; } Shine;\n"
              "LT_SCRIPT(Shine, .exports = {LT_FIELD(Shine, glow)});");
    console_value("step");
    assert_value("var a = node('B').friend; [a.kind, a.position.x, a.position.y, a.scale.x, "
                 "a.points, a.carats, a.cut, a.Shine.glow, a.Fuse.updates, a.children.length]",
                 "[\"Gem\",4,30,1,5,9,6,2,2,1]");
    child_stop();
}

TEST(a_scene_that_is_saved_before_its_code_waits_for_it) {
    start("");
    edit_file(scene, "</scene>", "<node kind='Gem'/></scene>");
    assert_contains(await_refused(), "there is no kind 'Gem'");
    edit_code("// More.", "typedef struct { Token token; } Gem;\nLT_NODE_TYPE(Gem, Token);");
    await_taken();
    assert_shape("Gem");
    child_stop();
}

TEST(a_renamed_export_is_a_listed_problem_until_the_names_agree) {
    start("<node kind='Token'><prop name='points' value='5'/></node>");
    edit_code("LT_FIELD(Token, points)", "LT_FIELD(Token, points, .name = \"point\")");
    assert_contains(await_refused(), "did you mean 'point'?");
    console_value("step");
    edit_code("\"point\"", "\"point\", .was = \"points\"");
    await_taken();
    edit(scene, "name='points' value='5'", "name='point' value='6'");
    assert_value("node('Token').point", "6");
    assert_marks("1");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_changed_values_apply_in_each_language),
        cmocka_unit_test(nodes_come_and_go_and_the_destroyed_stay_gone),
        cmocka_unit_test(reordered_renamed_and_reparented_nodes_live_on),
        cmocka_unit_test(what_the_game_has_rearranged_stays_so),
        cmocka_unit_test(unnamed_nodes_are_told_apart_by_what_they_say),
        cmocka_unit_test(scripts_groups_refs_and_lists_follow_the_file),
        cmocka_unit_test(a_component_changes_its_placed_and_spawned_instances),
        cmocka_unit_test(a_broken_component_is_named_once_and_the_last_good_one_is_spawned),
        cmocka_unit_test(a_scene_waits_for_a_component_that_it_names),
        cmocka_unit_test(broken_empty_and_missing_files_change_nothing),
        cmocka_unit_test(a_file_that_is_written_in_place_is_left_until_it_is_closed),
        cmocka_unit_test(a_kind_and_a_script_that_appear_take_over_the_nodes_that_waited),
        cmocka_unit_test(a_scene_that_is_saved_before_its_code_waits_for_it),
        cmocka_unit_test(a_renamed_export_is_a_listed_problem_until_the_names_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
