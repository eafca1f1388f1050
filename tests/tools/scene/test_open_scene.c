// Reading and changing a sheet, in each spelling.
#include "support/open_scenes.h"

#include <stdio.h>
#include <string.h>

#define P (&sheets_problems)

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

static Sheet *open_scene(int spelling) {
    return sheets_open(format("scenes/in_%s.%s", extensions[spelling], extensions[spelling]),
                       scenes[spelling]);
}

static void assert_sound(const Sheet *sheet, const char *outline) {
    assert_string_equal(sheets_errors(sheet), "");
    assert_string_equal(sheets_outline(sheet), outline);
}

static void assert_one_step(Sheet *sheet, const char *before) {
    const char *after = sheets_text(sheet), *selected = sheets_selected(sheet);
    sheet_undo(sheet);
    assert_string_equal(sheets_text(sheet), before);
    sheet_redo(sheet);
    assert_string_equal(sheets_text(sheet), after);
    assert_string_equal(sheets_selected(sheet), selected);
}

static const char *script_names(const Sheet *sheet, uint32_t node) {
    SheetScripts scripts = sheet_scripts(sheet, node);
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
        Sheet *sheet = open_scene(i);
        assert_sound(sheet, "Switch(Prize) Gate Last");
        assert_string_equal(sheet_name(sheet, 0), format("in_%s", extensions[i]));
        assert_string_equal(sheet_kind(sheet, 2)->name, "Token");
        assert_string_equal(script_names(sheet, 1), "Fuse Wobble ");
        ValueSource source = FROM_COMPONENT;
        assert_true(sheets_get(sheet, "Switch", "position", &source).parts[1] == 2);
        assert_int_equal(source, FROM_SHEET);
        assert_int_equal(sheets_get(sheet, "Prize", "points", &source).integer, 250);
        assert_int_equal(source, FROM_DEFAULT);
        assert_true(sheets_get(sheet, "Switch", "Fuse.seconds", NULL).number == 1.5);
        for (uint32_t pair = 0; pair < 25; pair++) {
            assert_int_equal(
                sheet_resolve(sheet, pair / 5, sheet_path_to(sheet, pair / 5, pair % 5)), pair % 5);
        }
        const DocValues *values = &sheet_node(sheet, 1)->values;
        const char *key = NULL;
        assert_int_equal(sheet_node_at(sheet, values->items[values->count - 1].value->place, &key),
                         1);
        assert_string_equal(key, "target");
        assert_int_equal(sheet_node_at(sheet, sheet_node(sheet, 3)->place, &key), 3);
        assert_null(key);
        assert_true(sheet_can_hold(sheet, 1, sheet_kind(sheet, 2)));
        assert_false(sheet_can_hold(sheet, 1, types_find(types_current(), "Fuse")));
        assert_true(sheet_can_set(sheet, 1, sheet_kind(sheet, 1), &key_group));
    }
}

TEST(a_value_is_set_reset_and_refused) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        assert_done(sheets_set(sheet, "Prize", "points", INTEGER(5)));
        assert_true(sheet_is_dirty(sheet));
        assert_one_step(sheet, scenes[i]);
        assert_done(sheets_set(sheet, "Switch", "position", VECTOR(NAN, 9, 0)));
        assert_contains(sheets_text(sheet), WORDS("\"1 9\"", "x = 1\ny = 9\ntarget", "[1, 9]")[i]);
        assert_done(sheets_set(sheet, "Gate", "group", TEXT("a b")));
        assert_string_equal(sheets_get(sheet, "Gate", "group", NULL).text, "a b");
        assert_done(sheets_reset(sheet, "Switch", "Fuse.seconds"));
        assert_true(sheets_get(sheet, "Switch", "Fuse.seconds", NULL).number == 3);
        const char *before = sheets_text(sheet);
        assert_refused(sheets_set(sheet, "Gate", "count", INTEGER(5000)), "out of range");
        assert_string_equal(sheets_text(sheet), before);
        while (sheet_undo_label(sheet)) {
            sheet_undo(sheet);
        }
        assert_false(sheet_is_dirty(sheet));
    }
}

typedef struct {
    int calls, settings;
    SheetChange changes;
} Heard;

static void hear(void *user, Sheet *sheet G_GNUC_UNUSED, SheetChange changes) {
    ((Heard *)user)->calls++;
    ((Heard *)user)->changes = changes;
}

static void hear_setting(void *user, Sheet *sheet G_GNUC_UNUSED, uint32_t node G_GNUC_UNUSED,
                         const Type *type G_GNUC_UNUSED, const Field *field G_GNUC_UNUSED,
                         const Value *value G_GNUC_UNUSED) {
    ((Heard *)user)->settings++;
}

TEST(a_gesture_is_one_step_and_one_call) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        Heard heard = {0};
        sheet_listen(sheet, (SheetListener){hear, hear_setting, &heard});
        sheet_begin(sheet, "Drag");
        for (int x = 1; x <= 3; x++) {
            assert_done(sheets_set(sheet, "Switch", "position", VECTOR(x, 5, NAN)));
            assert_done(sheets_set(sheet, "Gate", "position", VECTOR(x, 6, NAN)));
            assert_true(sheets_get(sheet, "Gate", "position", NULL).parts[0] == x);
        }
        sheet_begin(sheet, "Inner");
        sheets_select(sheet, "Last");
        assert_done(sheet_delete(sheet, P));
        sheet_end(sheet, false);
        assert_int_equal(heard.calls, 0);
        sheet_end(sheet, true);
        assert_int_equal(heard.calls, 1);
        assert_int_equal(heard.settings, 6);
        assert_true(heard.changes & SHEET_VALUES && heard.changes & SHEET_FILE);
        assert_string_equal(sheet_undo_label(sheet), "Drag");
        assert_sound(sheet, "Switch(Prize) Gate Last");
        assert_one_step(sheet, scenes[i]);
        sheet_listen(sheet, (SheetListener){0});
    }
}

TEST(steps_join_only_when_asked_and_alike) {
    Sheet *sheet = open_scene(1);
    for (int points = 1; points < 4; points++) {
        sheet_join_next(sheet);
        assert_done(sheets_set(sheet, "Prize", "points", INTEGER(points)));
    }
    const char *joined = sheets_text(sheet);
    sheet_join_next(sheet);
    assert_done(sheets_set(sheet, "Gate", "count", INTEGER(1)));
    assert_one_step(sheet, joined);
    sheet_undo(sheet);
    assert_string_equal(sheet_redo_label(sheet), "Set count");
    assert_one_step(sheet, scenes[1]);
}

static uint32_t add(Sheet *sheet, const char *kind) {
    uint32_t node = sheet_add(sheet, 0, types_find(types_current(), kind), NULL, (LtVec2){3, 4}, P);
    assert_done(node != NO_NODE);
    return node;
}

TEST(new_nodes_are_valid_and_named_only_where_needed) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        add(sheet, "Flag");
        assert_int_equal(add(sheet, "Flag"), 6);
        assert_sound(sheet, i ? "Switch(Prize) Gate Last Flag Flag"
                              : "Switch(Prize) Gate Last Flag Flag2");
        assert_true(sheet_is_selected(sheet, 6));
        assert_contains(sheets_text(sheet),
                        WORDS("name=\"Flag2\" position=\"3 4\"",
                              "\n\n[[flags]]\nx = 3\ny = 4\nteam = 0\n", "flags = [")[i]);
    }
}

TEST(a_namesake_does_not_break_a_ref) {
    Sheet *sheet = sheets_open("scenes/a.toml", "[[things]]\ntarget = \"Token\"\n\n[[tokens]]\n");
    add(sheet, "Token");
    assert_sound(sheet, "Thing Token2 Token");
    assert_string_equal(sheets_get(sheet, "Thing", "target", NULL).text, "Token2");
}

TEST(undoing_adds_leaves_no_stale_selection) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        uint32_t both[] = {add(sheet, "Token"), add(sheet, "Token")};
        sheet_select(sheet, both, 2);
        sheet_undo(sheet);
        sheet_undo(sheet);
        assert_string_equal(sheets_selected(sheet), "");
        assert_done(sheet_delete(sheet, P));
        assert_string_equal(sheets_text(sheet), scenes[i]);
    }
}

TEST(deleting_is_undone_with_its_selection) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        sheets_select(sheet, "Last Prize Switch");
        assert_done(sheet_delete(sheet, P));
        assert_sound(sheet, "Gate");
        assert_one_step(sheet, scenes[i]);
        sheet_undo(sheet);
        assert_string_equal(sheets_selected(sheet), "Last Prize Switch");
        sheets_select(sheet, "/");
        assert_refused(sheet_delete(sheet, P), "the top node cannot be deleted");
    }
}

TEST(refs_follow_a_rename) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        assert_done(sheet_rename(sheet, 3, "Port", P));
        assert_string_equal(sheets_get(sheet, "Switch", "target", NULL).text, "Port");
        assert_one_step(sheet, scenes[i]);
        assert_refused(sheet_rename(sheet, 4, "Port", P), "could no longer tell");
        assert_refused(sheet_rename(sheet, 4, "a/b", P), "no '/'");
        assert_sound(sheet, "Switch(Prize) Port Last");
    }
}

TEST(the_pair_of_a_renamed_door_follows_or_is_reported) {
    scenes_write("scenes/cellar.toml", "[[doors]]\nname = 'Up'\nscene = 'hall'\npair = 'A'\n");
    Sheet *sheet =
        sheets_open("scenes/hall.toml", "[[doors]]\nname = 'A'\nscene = 'cellar'\npair = 'Up'\n"
                                        "[[doors]]\nname = 'B'\nscene = 'Hall'\npair = 'A'\n");
    assert_done(sheet_rename(sheet, 1, "Down", P));
    assert_string_equal(sheets_get(sheet, "B", "pair", NULL).text, "Down");
    assert_string_equal(sheets_get(sheet, "Down", "pair", NULL).text, "Up");
    assert_done(sheet_save(sheet, false, P));
    assert_contains(scenes_lathe("check").err, "'A'");
}

TEST(moving_there_and_back_gives_the_same_bytes) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        sheets_select(sheet, "Switch");
        assert_done(sheet_move(sheet, 0, NO_NODE, P));
        assert_sound(sheet, "Gate Last Switch(Prize)");
        assert_contains(strstr(sheets_text(sheet), "Last"), "on the switch");
        assert_one_step(sheet, scenes[i]);
        assert_done(sheet_move(sheet, 0, 1, P));
        assert_string_equal(sheets_text(sheet), scenes[i]);
        sheets_select(sheet, "Gate");
        assert_done(sheet_move(sheet, 0, 1, P));
        assert_done(sheet_move(sheet, 0, sheets_node(sheet, "Last"), P));
        assert_string_equal(sheets_text(sheet), scenes[i]);
    }
}

TEST(refs_and_the_selection_follow_to_a_new_parent) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        assert_done(sheets_set(sheet, "Last", "target", TEXT("Switch/Prize")));
        sheets_select(sheet, "Gate Prize");
        assert_done(sheet_move(sheet, sheets_node(sheet, "Last"), NO_NODE, P));
        assert_sound(sheet, "Switch Last(Prize Gate)");
        assert_string_equal(sheets_selected(sheet), "Gate Prize");
        assert_string_equal(sheets_get(sheet, "Last", "target", NULL).text, "Prize");
        assert_int_equal(count_occurrences(sheets_text(sheet), "on the gate"), 1);
        sheets_select(sheet, "Last");
        assert_refused(sheet_move(sheet, sheets_node(sheet, "Gate"), NO_NODE, P), "inside itself");
    }
}

TEST(a_duplicate_has_its_own_name_refs_and_comments) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        sheets_select(sheet, "Switch Gate");
        assert_done(sheet_duplicate(sheet, P));
        assert_sound(sheet, i ? "Switch(Prize) Gate Last Switch2(Prize) Gate2"
                              : "Switch(Prize) Switch2(Prize) Gate Gate2 Last");
        assert_string_equal(sheets_selected(sheet), "Switch2 Gate2");
        assert_string_equal(sheets_get(sheet, "Switch2", "target", NULL).text, "Gate2");
        assert_string_equal(sheets_get(sheet, "Switch", "target", NULL).text, "Gate");
        assert_int_equal(count_occurrences(sheets_text(sheet), " on the "), 4);
        assert_one_step(sheet, scenes[i]);
    }
}

TEST(a_pasted_switch_refers_to_the_pasted_gate_in_any_spelling) {
    for (int from = 0; from < 3; from++) {
        Sheet *source = open_scene(from);
        assert_null(sheet_copy(source));
        sheets_select(source, "Switch Gate");
        g_autofree char *copied = sheet_copy(source);
        for (int to = 0; to < 3; to++) {
            Sheet *sheet = open_scene(to);
            assert_done(sheet_paste(sheet, 0, copied, P));
            assert_sound(sheet, "Switch(Prize) Gate Last Switch2(Prize) Gate2");
            assert_string_equal(sheets_get(sheet, "Switch2", "target", NULL).text, "Gate2");
            assert_true(sheets_get(sheet, "Switch2", "Fuse.seconds", NULL).number == 1.5);
            assert_true(sheets_get(sheet, "Switch2", "position", NULL).parts[1] == 2);
            assert_int_equal(count_occurrences(sheets_text(sheet), " on the "), 4);
            assert_int_equal(count_occurrences(sheets_text(sheet), " inside"), 2);
            assert_one_step(sheet, scenes[to]);
            assert_refused(sheet_paste(sheet, 0, "some words", P), "holds no nodes");
        }
    }
}

TEST(what_the_code_lacks_is_carried_or_refused_but_never_dropped) {
    Sheet *xml = open_scene(0),
          *toml = sheets_open("scenes/a.toml", "[[sprites]]\nodd = [1, { a = 2 }]\n");
    Sheet *sjson = sheets_open("scenes/b.sjson", "");
    sheets_lose_code();
    sheet_read_again(xml);
    sheet_read_again(toml);
    sheets_select(xml, "Switch");
    g_autofree char *lost = sheet_copy(xml);
    assert_done(sheet_paste(xml, sheets_node(xml, "Last"), lost, P));
    assert_int_equal(count_occurrences(sheets_text(xml), "<prop name=\"seconds\" value=\"1.5\"/>"),
                     2);
    assert_refused(sheet_paste(toml, 0, lost, P), "the kind 'Thing'");
    sheets_select(toml, "Sprite");
    g_autofree char *odd = sheet_copy(toml);
    assert_refused(sheet_paste(xml, 0, odd, P), "the value 'odd'");
    assert_done(sheet_paste(sjson, 0, odd, P));
    assert_contains(sheets_text(sjson), "a = 2");
}

TEST(scripts_are_added_moved_and_removed) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        assert_done(sheet_move_script(sheet, 1, "Fuse", 1, P));
        assert_string_equal(script_names(sheet, 1), "Wobble Fuse ");
        assert_done(sheet_move_script(sheet, 1, "Fuse", 0, P));
        assert_string_equal(sheets_text(sheet), scenes[i]);
        assert_done(sheet_add_script(sheet, 1, "Unbuilt", P));
        assert_refused(sheet_add_script(sheet, 1, "fuse", P), "already has");
        assert_done(sheet_move_script(sheet, 1, "Unbuilt", 1, P));
        assert_done(sheet_remove_script(sheet, 1, "Fuse", P));
        assert_string_equal(script_names(sheet, 1), "Unbuilt? Wobble ");
        assert_done(sheet_add_script(sheet, 4, "Fuse", P));
        assert_done(sheet_remove_script(sheet, 4, "Fuse", P));
        assert_refused(sheet_remove_script(sheet, 4, "Fuse", P), "has no script");
        assert_sound(sheet, "Switch(Prize) Gate Last");
    }
}

TEST(an_instance_shows_overrides_and_reverts_them) {
    scenes_write("components/Rat.toml",
                 "kind = 'Token'\npoints = 9\ngroup = 'vermin'\nscripts = ['Fuse']\n");
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        uint32_t rat = sheet_add(sheet, 0, NULL, "Rat", (LtVec2){NAN, NAN}, P);
        assert_string_equal(script_names(sheet, rat), "Fuse^ ");
        assert_refused(sheet_remove_script(sheet, rat, "Fuse", P), "from its component");
        ValueSource source = FROM_DEFAULT;
        assert_done(sheets_set(sheet, "Rat", "points", INTEGER(1)));
        assert_done(sheets_reset(sheet, "Rat", "points"));
        assert_int_equal(sheets_get(sheet, "Rat", "points", &source).integer, 9);
        assert_int_equal(source, FROM_COMPONENT);
        assert_done(sheets_set(sheet, "Rat", "group", TEXT("vermin boss")));
        assert_lacks(sheets_text(sheet), "vermin");
        assert_sound(sheet, "Switch(Prize) Gate Last Rat");
    }
    Sheet *rat = sheets_open_path(format("%s/components/Rat.toml", scenes_project()));
    assert_refused(sheet_add(rat, 0, NULL, "rat", (LtVec2){0, 0}, P) != NO_NODE, "contain itself");
}

static const char *free_path(const char *name) {
    const char *path = scenes_write(name, "");
    remove(path);
    return path;
}

TEST(a_node_becomes_a_component_in_any_spelling) {
    for (int pair = 0; pair < 9; pair++) {
        Sheet *sheet = open_scene(pair / 3);
        assert_done(sheets_set(sheet, "Last", "target", TEXT("Prize")));
        const char *before = sheets_text(sheet);
        const char *path = free_path(format("components/c%d.%s", pair, extensions[pair % 3]));
        sheets_select(sheet, "Switch");
        assert_done(sheet_make_component(sheet, path, P));
        assert_sound(sheet, pair / 3 == 2 ? "Gate Last Switch" : "Switch Gate Last");
        assert_string_equal(sheets_get(sheet, "Last", "target", NULL).text, "Switch/Prize");
        assert_string_equal(sheets_get(sheet, "Switch", "target", NULL).text, "Gate");
        assert_true(sheets_get(sheet, "Switch", "position", NULL).parts[1] == 2);
        assert_string_equal(script_names(sheet, sheets_node(sheet, "Switch")), "Fuse^ Wobble^ ");
        assert_contains(read_file(path), "on the switch");
        assert_one_step(sheet, before);
        assert_refused(sheet_make_component(sheet, path, P), "already a component");
    }
}

TEST(several_nodes_become_one_component) {
    for (int i = 0; i < 3; i++) {
        Sheet *sheet = open_scene(i);
        const char *path = free_path(format("components/pair%d.%s", i, extensions[i]));
        sheets_select(sheet, "Switch Last");
        assert_refused(sheet_make_component(sheet, path, P), "a component cannot reach");
        assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
        sheets_select(sheet, "Switch Gate");
        assert_done(sheet_make_component(sheet, path, P));
        assert_sound(sheet, format(i == 2 ? "Last pair%d" : "pair%d Last", i));
        assert_sound(sheets_open_path(path), "Switch(Prize) Gate");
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
        Sheet *sheet = sheets_open(format("big.%s", extensions[i]), text->str);
        const Document *document = sheet_document(sheet);
        const SyntaxTree *first = document->syntax;
        const Type *token = sheet_kind(sheet, 1);
        uint32_t nodes[300];
        sheet_begin(sheet, "Drag");
        for (uint32_t at = 0; at < COUNT_OF(nodes); at++) {
            nodes[at] = 30 * at + 1;
            assert_done(sheet_set(sheet, nodes[at], token, type_field(token, "position", true),
                                  &VECTOR(at, 7, 0), P));
            assert_ptr_equal(document->syntax, first);
        }
        sheet_end(sheet, true);
        sheet_select(sheet, nodes, COUNT_OF(nodes));
        assert_done(sheet_duplicate(sheet, P));
        assert_int_equal(sheet_count(sheet), 10301);
        uint32_t last = sheet_selection(sheet)->items[299];
        assert_true(
            sheet_value(sheet, last, token, type_field(token, "position", true), NULL).parts[0] ==
            299);
        assert_done(sheet_delete(sheet, P));
        assert_int_equal(sheet_count(sheet), 10001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHEET_TEST(nodes_values_and_paths_read_alike),
        SHEET_TEST(a_value_is_set_reset_and_refused),
        SHEET_TEST(a_gesture_is_one_step_and_one_call),
        SHEET_TEST(steps_join_only_when_asked_and_alike),
        SHEET_TEST(new_nodes_are_valid_and_named_only_where_needed),
        SHEET_TEST(a_namesake_does_not_break_a_ref),
        SHEET_TEST(undoing_adds_leaves_no_stale_selection),
        SHEET_TEST(deleting_is_undone_with_its_selection),
        SHEET_TEST(refs_follow_a_rename),
        SHEET_TEST(the_pair_of_a_renamed_door_follows_or_is_reported),
        SHEET_TEST(moving_there_and_back_gives_the_same_bytes),
        SHEET_TEST(refs_and_the_selection_follow_to_a_new_parent),
        SHEET_TEST(a_duplicate_has_its_own_name_refs_and_comments),
        SHEET_TEST(a_pasted_switch_refers_to_the_pasted_gate_in_any_spelling),
        SHEET_TEST(what_the_code_lacks_is_carried_or_refused_but_never_dropped),
        SHEET_TEST(scripts_are_added_moved_and_removed),
        SHEET_TEST(an_instance_shows_overrides_and_reverts_them),
        SHEET_TEST(a_node_becomes_a_component_in_any_spelling),
        SHEET_TEST(several_nodes_become_one_component),
        SHEET_TEST(hundreds_of_nodes_change_with_one_reading_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
