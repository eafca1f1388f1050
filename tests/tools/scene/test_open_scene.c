// Reading and changing an open scene, in each syntax.
#include "support/open_scenes.h"

#include <stdio.h>
#include <string.h>

#define P (&open_scenes_problems)

static const char *const extensions[] = {"xml", "toml", "sjson"};

// The same scene three times.
static const char *const scenes[] = {
    ("<scene format=\"1\">\n"
     "  <!-- on the switch -->\n"
     "  <node kind=\"Thing\" baseKind=\"Node\" name=\"Switch\" position=\"1 2\"> <!-- inside -->\n"
     "    <prop name=\"target\" value=\"Gate\"/>\n"
     "    <script name=\"Fuse\"><prop name=\"seconds\" value=\"1.5\"/></script>\n"
     "    <script name=\"Wobble\"/>\n"
     "    <node kind=\"Token\" baseKind=\"Sprite\" name=\"Prize\"/>\n"
     "  </node>\n"
     "  <node kind=\"Thing\" baseKind=\"Node\" name=\"Gate\"/> <!-- on the gate -->\n"
     "  <node kind=\"Thing\" baseKind=\"Node\" name=\"Last\"/>\n"
     "</scene>\n"),
    ("format = 1\n\n"
     "# on the switch\n[[things]]\nname = \"Switch\" # inside\nx = 1\ny = 2\ntarget = \"Gate\"\n"
     "scripts = [{ name = \"Fuse\", seconds = 1.5 }, \"Wobble\"]\n\n"
     "[[things.tokens]]\nname = \"Prize\"\n\n"
     "[[things]] # on the gate\nname = \"Gate\"\n\n"
     "[[things]]\nname = \"Last\"\n"),
    ("things = [\n"
     "    // on the switch\n"
     "    {\n        name = \"Switch\" // inside\n        pos = [1, 2]\n        target = \"Gate\"\n"
     "        scripts = [{ name = \"Fuse\", seconds = 1.5 }, \"Wobble\"]\n"
     "        tokens = [{ name = \"Prize\" }]\n    }\n"
     "    { name = \"Gate\" } // on the gate\n"
     "    { name = \"Last\" }\n"
     "]\n"),
};

static OpenScene *open_scene(int language) {
    return open_scenes_load(format("scenes/in_%s.%s", extensions[language], extensions[language]),
                            scenes[language]);
}

static void assert_sound(const OpenScene *scene, const char *outline) {
    assert_string_equal(open_scenes_errors(scene), "");
    assert_string_equal(open_scenes_outline(scene), outline);
}

static void assert_one_step(OpenScene *scene, const char *before) {
    const char *after = open_scenes_text(scene), *selected = open_scenes_selected(scene);
    open_scene_undo(scene);
    assert_string_equal(open_scenes_text(scene), before);
    open_scene_redo(scene);
    assert_string_equal(open_scenes_text(scene), after);
    assert_string_equal(open_scenes_selected(scene), selected);
}

static const char *script_names(const OpenScene *scene, uint32_t node) {
    SceneScripts scripts = open_scene_scripts(scene, node);
    const char *text = "";
    VEC_EACH (scripts, script) {
        text = format("%s%s%s%s ", text, script->name, script->is_inherited ? "^" : "",
                      script->type ? "" : "?");
    }
    vec_free(scripts);
    return text;
}

TEST(nodes_values_and_paths_read_alike) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        assert_sound(scene, "Switch(Prize) Gate Last");
        assert_string_equal(open_scene_name(scene, 0), format("in_%s", extensions[i]));
        assert_string_equal(open_scene_kind(scene, 2)->name, "Token");
        assert_string_equal(script_names(scene, 1), "Fuse Wobble ");
        ValueSource source = FROM_COMPONENT;
        assert_true(open_scenes_get(scene, "Switch", "position", &source).parts[1] == 2);
        assert_int_equal(source, FROM_SCENE);
        assert_int_equal(open_scenes_get(scene, "Prize", "points", &source).integer, 250);
        assert_int_equal(source, FROM_DEFAULT);
        assert_true(open_scenes_get(scene, "Switch", "Fuse.seconds", NULL).number == 1.5);
        for (uint32_t pair = 0; pair < 25; pair++) {
            assert_int_equal(
                open_scene_resolve(scene, pair / 5, open_scene_path_to(scene, pair / 5, pair % 5)),
                pair % 5);
        }
        const DocValues *values = &open_scene_node(scene, 1)->values;
        const char *key = NULL;
        assert_int_equal(
            open_scene_node_at(scene, values->items[values->count - 1].value->place, &key), 1);
        assert_string_equal(key, "target");
        assert_int_equal(open_scene_node_at(scene, open_scene_node(scene, 3)->place, &key), 3);
        assert_null(key);
        assert_true(open_scene_can_hold(scene, 1, open_scene_kind(scene, 2)));
        assert_false(open_scene_can_hold(scene, 1, types_find(types_current(), "Fuse")));
        assert_true(open_scene_can_set(scene, 1, open_scene_kind(scene, 1), &key_group));
    }
}

TEST(a_value_is_set_reset_and_refused) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(5)));
        assert_true(open_scene_is_dirty(scene));
        assert_one_step(scene, scenes[i]);
        assert_done(open_scenes_set(scene, "Switch", "position", VECTOR(NAN, 9, 0)));
        assert_contains(open_scenes_text(scene),
                        WORDS("\"1 9\"", "x = 1\ny = 9\ntarget", "[1, 9]")[i]);
        assert_done(open_scenes_set(scene, "Gate", "group", TEXT("a b")));
        assert_string_equal(open_scenes_get(scene, "Gate", "group", NULL).text, "a b");
        assert_done(open_scenes_reset(scene, "Switch", "Fuse.seconds"));
        assert_true(open_scenes_get(scene, "Switch", "Fuse.seconds", NULL).number == 3);
        const char *before = open_scenes_text(scene);
        assert_refused(open_scenes_set(scene, "Gate", "count", INTEGER(5000)), "out of range");
        assert_string_equal(open_scenes_text(scene), before);
        while (open_scene_undo_label(scene)) {
            open_scene_undo(scene);
        }
        assert_false(open_scene_is_dirty(scene));
    }
}

typedef struct {
    int calls, settings;
    SceneChanges changes;
} Heard;

static void hear(void *user, OpenScene *scene G_GNUC_UNUSED, SceneChanges changes) {
    ((Heard *)user)->calls++;
    ((Heard *)user)->changes = changes;
}

static void hear_setting(void *user, OpenScene *scene G_GNUC_UNUSED, uint32_t node G_GNUC_UNUSED,
                         const Type *type G_GNUC_UNUSED, const Field *field G_GNUC_UNUSED,
                         const Value *value G_GNUC_UNUSED) {
    ((Heard *)user)->settings++;
}

TEST(a_gesture_is_one_step_and_one_call) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        Heard heard = {0};
        open_scene_listen(scene, (SceneListener){hear, hear_setting, &heard});
        open_scene_begin(scene, "Drag");
        for (int x = 1; x <= 3; x++) {
            assert_done(open_scenes_set(scene, "Switch", "position", VECTOR(x, 5, NAN)));
            assert_done(open_scenes_set(scene, "Gate", "position", VECTOR(x, 6, NAN)));
            assert_true(open_scenes_get(scene, "Gate", "position", NULL).parts[0] == x);
        }
        open_scene_begin(scene, "Inner");
        open_scenes_select(scene, "Last");
        assert_done(open_scene_delete(scene, P));
        open_scene_end(scene, false);
        assert_int_equal(heard.calls, 0);
        open_scene_end(scene, true);
        assert_int_equal(heard.calls, 1);
        assert_int_equal(heard.settings, 6);
        assert_true(heard.changes & SCENE_VALUES && heard.changes & SCENE_SAVED_STATE);
        assert_string_equal(open_scene_undo_label(scene), "Drag");
        assert_sound(scene, "Switch(Prize) Gate Last");
        assert_one_step(scene, scenes[i]);
        open_scene_listen(scene, (SceneListener){0});
    }
}

TEST(steps_join_only_when_asked_and_alike) {
    OpenScene *scene = open_scene(1);
    for (int points = 1; points < 4; points++) {
        open_scene_join_next(scene);
        assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(points)));
    }
    const char *joined = open_scenes_text(scene);
    open_scene_join_next(scene);
    assert_done(open_scenes_set(scene, "Gate", "count", INTEGER(1)));
    assert_one_step(scene, joined);
    open_scene_undo(scene);
    assert_string_equal(open_scene_redo_label(scene), "Set count");
    assert_one_step(scene, scenes[1]);
}

static uint32_t add(OpenScene *scene, const char *kind) {
    uint32_t node =
        open_scene_add(scene, 0, types_find(types_current(), kind), NULL, (LtVec2){3, 4}, P);
    assert_done(node != NO_NODE);
    return node;
}

TEST(new_nodes_are_valid_and_named_only_where_needed) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        add(scene, "Flag");
        assert_int_equal(add(scene, "Flag"), 6);
        assert_sound(scene, i ? "Switch(Prize) Gate Last Flag Flag"
                              : "Switch(Prize) Gate Last Flag Flag2");
        assert_true(open_scene_is_selected(scene, 6));
        assert_contains(open_scenes_text(scene),
                        WORDS("name=\"Flag2\" position=\"3 4\"",
                              "\n\n[[flags]]\nx = 3\ny = 4\nteam = 0\n", "flags = [")[i]);
    }
}

TEST(a_namesake_does_not_break_a_ref) {
    OpenScene *scene =
        open_scenes_load("scenes/a.toml", "[[things]]\ntarget = \"Token\"\n\n[[tokens]]\n");
    add(scene, "Token");
    assert_sound(scene, "Thing Token2 Token");
    assert_string_equal(open_scenes_get(scene, "Thing", "target", NULL).text, "Token2");
}

TEST(undoing_adds_leaves_no_stale_selection) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        uint32_t both[] = {add(scene, "Token"), add(scene, "Token")};
        open_scene_select(scene, both, 2);
        open_scene_undo(scene);
        open_scene_undo(scene);
        assert_string_equal(open_scenes_selected(scene), "");
        assert_done(open_scene_delete(scene, P));
        assert_string_equal(open_scenes_text(scene), scenes[i]);
    }
}

TEST(deleting_is_undone_with_its_selection) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        open_scenes_select(scene, "Last Prize Switch");
        assert_done(open_scene_delete(scene, P));
        assert_sound(scene, "Gate");
        assert_one_step(scene, scenes[i]);
        open_scene_undo(scene);
        assert_string_equal(open_scenes_selected(scene), "Last Prize Switch");
        open_scenes_select(scene, "/");
        assert_refused(open_scene_delete(scene, P), "the top node cannot be deleted");
    }
}

TEST(refs_follow_a_rename) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        assert_done(open_scene_rename(scene, 3, "Port", P));
        assert_string_equal(open_scenes_get(scene, "Switch", "target", NULL).text, "Port");
        assert_one_step(scene, scenes[i]);
        assert_refused(open_scene_rename(scene, 4, "Port", P), "could no longer tell");
        assert_refused(open_scene_rename(scene, 4, "a/b", P), "no '/'");
        assert_sound(scene, "Switch(Prize) Port Last");
    }
}

TEST(the_pair_of_a_renamed_door_follows_or_is_reported) {
    scenes_write("scenes/cellar.toml", "[[doors]]\nname = 'Up'\nscene = 'hall'\npair = 'A'\n");
    OpenScene *scene = open_scenes_load("scenes/hall.toml",
                                        "[[doors]]\nname = 'A'\nscene = 'cellar'\npair = 'Up'\n"
                                        "[[doors]]\nname = 'B'\nscene = 'Hall'\npair = 'A'\n");
    assert_done(open_scene_rename(scene, 1, "Down", P));
    assert_string_equal(open_scenes_get(scene, "B", "pair", NULL).text, "Down");
    assert_string_equal(open_scenes_get(scene, "Down", "pair", NULL).text, "Up");
    assert_done(open_scene_save(scene, false, P));
    assert_contains(scenes_lathe("check").err, "'A'");
}

TEST(moving_there_and_back_gives_the_same_bytes) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        open_scenes_select(scene, "Switch");
        assert_done(open_scene_move(scene, 0, NO_NODE, P));
        assert_sound(scene, "Gate Last Switch(Prize)");
        assert_contains(strstr(open_scenes_text(scene), "Last"), "on the switch");
        assert_one_step(scene, scenes[i]);
        assert_done(open_scene_move(scene, 0, 1, P));
        assert_string_equal(open_scenes_text(scene), scenes[i]);
        open_scenes_select(scene, "Gate");
        assert_done(open_scene_move(scene, 0, 1, P));
        assert_done(open_scene_move(scene, 0, open_scenes_node(scene, "Last"), P));
        assert_string_equal(open_scenes_text(scene), scenes[i]);
    }
}

TEST(refs_and_the_selection_follow_to_a_new_parent) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        assert_done(open_scenes_set(scene, "Last", "target", TEXT("Switch/Prize")));
        open_scenes_select(scene, "Gate Prize");
        assert_done(open_scene_move(scene, open_scenes_node(scene, "Last"), NO_NODE, P));
        assert_sound(scene, "Switch Last(Prize Gate)");
        assert_string_equal(open_scenes_selected(scene), "Gate Prize");
        assert_string_equal(open_scenes_get(scene, "Last", "target", NULL).text, "Prize");
        assert_int_equal(count_occurrences(open_scenes_text(scene), "on the gate"), 1);
        open_scenes_select(scene, "Last");
        assert_refused(open_scene_move(scene, open_scenes_node(scene, "Gate"), NO_NODE, P),
                       "inside itself");
    }
}

TEST(a_duplicate_has_its_own_name_refs_and_comments) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        open_scenes_select(scene, "Switch Gate");
        assert_done(open_scene_duplicate(scene, P));
        assert_sound(scene, i ? "Switch(Prize) Gate Last Switch2(Prize) Gate2"
                              : "Switch(Prize) Switch2(Prize) Gate Gate2 Last");
        assert_string_equal(open_scenes_selected(scene), "Switch2 Gate2");
        assert_string_equal(open_scenes_get(scene, "Switch2", "target", NULL).text, "Gate2");
        assert_string_equal(open_scenes_get(scene, "Switch", "target", NULL).text, "Gate");
        assert_int_equal(count_occurrences(open_scenes_text(scene), " on the "), 4);
        assert_one_step(scene, scenes[i]);
    }
}

TEST(a_pasted_switch_refers_to_the_pasted_gate_in_any_language) {
    for (int from = 0; from < 3; from++) {
        OpenScene *source = open_scene(from);
        assert_null(open_scene_copy(source));
        open_scenes_select(source, "Switch Gate");
        g_autofree char *copied = open_scene_copy(source);
        for (int to = 0; to < 3; to++) {
            OpenScene *scene = open_scene(to);
            assert_done(open_scene_paste(scene, 0, copied, P));
            assert_sound(scene, "Switch(Prize) Gate Last Switch2(Prize) Gate2");
            assert_string_equal(open_scenes_get(scene, "Switch2", "target", NULL).text, "Gate2");
            assert_true(open_scenes_get(scene, "Switch2", "Fuse.seconds", NULL).number == 1.5);
            assert_true(open_scenes_get(scene, "Switch2", "position", NULL).parts[1] == 2);
            assert_int_equal(count_occurrences(open_scenes_text(scene), " on the "), 4);
            assert_int_equal(count_occurrences(open_scenes_text(scene), " inside"), 2);
            assert_one_step(scene, scenes[to]);
            assert_refused(open_scene_paste(scene, 0, "some words", P), "holds no nodes");
        }
    }
}

TEST(what_the_code_lacks_is_carried_or_refused_but_never_dropped) {
    OpenScene *xml = open_scene(0),
              *toml = open_scenes_load("scenes/a.toml", "[[sprites]]\nodd = [1, { a = 2 }]\n");
    OpenScene *sjson = open_scenes_load("scenes/b.sjson", "");
    open_scenes_lose_code();
    open_scene_read_again(xml);
    open_scene_read_again(toml);
    open_scenes_select(xml, "Switch");
    g_autofree char *lost = open_scene_copy(xml);
    assert_done(open_scene_paste(xml, open_scenes_node(xml, "Last"), lost, P));
    assert_int_equal(
        count_occurrences(open_scenes_text(xml), "<prop name=\"seconds\" value=\"1.5\"/>"), 2);
    assert_refused(open_scene_paste(toml, 0, lost, P), "the kind 'Thing'");
    open_scenes_select(toml, "Sprite");
    g_autofree char *odd = open_scene_copy(toml);
    assert_refused(open_scene_paste(xml, 0, odd, P), "the value 'odd'");
    assert_done(open_scene_paste(sjson, 0, odd, P));
    assert_contains(open_scenes_text(sjson), "a = 2");
}

TEST(scripts_are_added_moved_and_removed) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        assert_done(open_scene_move_script(scene, 1, "Fuse", 1, P));
        assert_string_equal(script_names(scene, 1), "Wobble Fuse ");
        assert_done(open_scene_move_script(scene, 1, "Fuse", 0, P));
        assert_string_equal(open_scenes_text(scene), scenes[i]);
        assert_done(open_scene_add_script(scene, 1, "Unbuilt", P));
        assert_refused(open_scene_add_script(scene, 1, "fuse", P), "already has");
        assert_done(open_scene_move_script(scene, 1, "Unbuilt", 1, P));
        assert_done(open_scene_remove_script(scene, 1, "Fuse", P));
        assert_string_equal(script_names(scene, 1), "Unbuilt? Wobble ");
        assert_done(open_scene_add_script(scene, 4, "Fuse", P));
        assert_done(open_scene_remove_script(scene, 4, "Fuse", P));
        assert_refused(open_scene_remove_script(scene, 4, "Fuse", P), "has no script");
        assert_sound(scene, "Switch(Prize) Gate Last");
    }
}

TEST(an_instance_shows_overrides_and_reverts_them) {
    scenes_write("components/Rat.toml",
                 "kind = 'Token'\npoints = 9\ngroup = 'vermin'\nscripts = ['Fuse']\n");
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        uint32_t rat = open_scene_add(scene, 0, NULL, "Rat", (LtVec2){NAN, NAN}, P);
        assert_string_equal(script_names(scene, rat), "Fuse^ ");
        assert_refused(open_scene_remove_script(scene, rat, "Fuse", P), "from its component");
        ValueSource source = FROM_DEFAULT;
        assert_done(open_scenes_set(scene, "Rat", "points", INTEGER(1)));
        assert_done(open_scenes_reset(scene, "Rat", "points"));
        assert_int_equal(open_scenes_get(scene, "Rat", "points", &source).integer, 9);
        assert_int_equal(source, FROM_COMPONENT);
        assert_done(open_scenes_set(scene, "Rat", "group", TEXT("vermin boss")));
        assert_lacks(open_scenes_text(scene), "vermin");
        assert_sound(scene, "Switch(Prize) Gate Last Rat");
    }
    OpenScene *rat = open_scenes_load_path(format("%s/components/Rat.toml", scenes_project()));
    assert_refused(open_scene_add(rat, 0, NULL, "rat", (LtVec2){0, 0}, P) != NO_NODE,
                   "contain itself");
}

static const char *free_path(const char *name) {
    const char *path = scenes_write(name, "");
    remove(path);
    return path;
}

TEST(a_node_becomes_a_component_in_any_language) {
    for (int pair = 0; pair < 9; pair++) {
        OpenScene *scene = open_scene(pair / 3);
        assert_done(open_scenes_set(scene, "Last", "target", TEXT("Prize")));
        const char *before = open_scenes_text(scene);
        const char *path = free_path(format("components/c%d.%s", pair, extensions[pair % 3]));
        open_scenes_select(scene, "Switch");
        assert_done(open_scene_make_component(scene, path, P));
        assert_sound(scene, pair / 3 == 2 ? "Gate Last Switch" : "Switch Gate Last");
        assert_string_equal(open_scenes_get(scene, "Last", "target", NULL).text, "Switch/Prize");
        assert_string_equal(open_scenes_get(scene, "Switch", "target", NULL).text, "Gate");
        assert_true(open_scenes_get(scene, "Switch", "position", NULL).parts[1] == 2);
        assert_string_equal(script_names(scene, open_scenes_node(scene, "Switch")),
                            "Fuse^ Wobble^ ");
        assert_contains(read_file(path), "on the switch");
        assert_one_step(scene, before);
        assert_refused(open_scene_make_component(scene, path, P), "already a component");
    }
}

TEST(several_nodes_become_one_component) {
    for (int i = 0; i < 3; i++) {
        OpenScene *scene = open_scene(i);
        const char *path = free_path(format("components/pair%d.%s", i, extensions[i]));
        open_scenes_select(scene, "Switch Last");
        assert_refused(open_scene_make_component(scene, path, P), "a component cannot reach");
        assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
        open_scenes_select(scene, "Switch Gate");
        assert_done(open_scene_make_component(scene, path, P));
        assert_sound(scene, format(i == 2 ? "Last pair%d" : "pair%d Last", i));
        assert_sound(open_scenes_load_path(path), "Switch(Prize) Gate");
    }
}

TEST(hundreds_of_nodes_change_with_one_reading_of_the_file) {
    for (int i = 0; i < 3; i++) {
        g_autoptr(GString) text = g_string_new(WORDS("<scene>\n", "", "tokens = [\n")[i]);
        for (int node = 0; node < 10000; node++) {
            g_string_append(text, WORDS("  <node kind=\"Token\" position=\"1 2\"/>\n",
                                        "[[tokens]]\nx = 1\ny = 2\n\n", "  { pos = [1, 2] }\n")[i]);
        }
        g_string_append(text, WORDS("</scene>\n", "", "]\n")[i]);
        OpenScene *scene = open_scenes_load(format("big.%s", extensions[i]), text->str);
        const Document *document = open_scene_document(scene);
        const SyntaxTree *first = document->syntax;
        const Type *token = open_scene_kind(scene, 1);
        uint32_t nodes[300];
        open_scene_begin(scene, "Drag");
        for (uint32_t at = 0; at < COUNT_OF(nodes); at++) {
            nodes[at] = 30 * at + 1;
            assert_done(open_scene_set(scene, nodes[at], token, type_field(token, "position", true),
                                       &VECTOR(at, 7, 0), P));
            assert_ptr_equal(document->syntax, first);
        }
        open_scene_end(scene, true);
        open_scene_select(scene, nodes, COUNT_OF(nodes));
        assert_done(open_scene_duplicate(scene, P));
        assert_int_equal(open_scene_count(scene), 10301);
        uint32_t last = open_scene_selection(scene)->items[299];
        assert_true(open_scene_value(scene, last, token, type_field(token, "position", true), NULL)
                        .parts[0] == 299);
        assert_done(open_scene_delete(scene, P));
        assert_int_equal(open_scene_count(scene), 10001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OPEN_SCENE_TEST(nodes_values_and_paths_read_alike),
        OPEN_SCENE_TEST(a_value_is_set_reset_and_refused),
        OPEN_SCENE_TEST(a_gesture_is_one_step_and_one_call),
        OPEN_SCENE_TEST(steps_join_only_when_asked_and_alike),
        OPEN_SCENE_TEST(new_nodes_are_valid_and_named_only_where_needed),
        OPEN_SCENE_TEST(a_namesake_does_not_break_a_ref),
        OPEN_SCENE_TEST(undoing_adds_leaves_no_stale_selection),
        OPEN_SCENE_TEST(deleting_is_undone_with_its_selection),
        OPEN_SCENE_TEST(refs_follow_a_rename),
        OPEN_SCENE_TEST(the_pair_of_a_renamed_door_follows_or_is_reported),
        OPEN_SCENE_TEST(moving_there_and_back_gives_the_same_bytes),
        OPEN_SCENE_TEST(refs_and_the_selection_follow_to_a_new_parent),
        OPEN_SCENE_TEST(a_duplicate_has_its_own_name_refs_and_comments),
        OPEN_SCENE_TEST(a_pasted_switch_refers_to_the_pasted_gate_in_any_language),
        OPEN_SCENE_TEST(what_the_code_lacks_is_carried_or_refused_but_never_dropped),
        OPEN_SCENE_TEST(scripts_are_added_moved_and_removed),
        OPEN_SCENE_TEST(an_instance_shows_overrides_and_reverts_them),
        OPEN_SCENE_TEST(a_node_becomes_a_component_in_any_language),
        OPEN_SCENE_TEST(several_nodes_become_one_component),
        OPEN_SCENE_TEST(hundreds_of_nodes_change_with_one_reading_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
