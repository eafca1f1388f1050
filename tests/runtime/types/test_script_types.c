// Declaring types in a project's scripts: what `lathe` takes, and what it refuses.
#include "support/process.h"

static Run run_with(const char *one, const char *two, const char *nodes) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nname = \"Test\"\n");
    write_file(project, "scripts/one.c", format("#include <lathe.h>\n%s\n", one));
    write_file(project, "scripts/two.c", format("#include <lathe.h>\n%s\n", two));
    write_file(project, "scenes/main.xml", format("<scene format='1'>%s</scene>", nodes));
    return lathe("run", project, "--headless", "--steps", "3", "--no-reload");
}

TEST(a_struct_that_does_not_start_with_its_base_is_refused) {
    Run run =
        run_with("typedef struct { int points; LtSprite sprite; } Token;\n"
                 "LT_NODE_TYPE(Token, LtSprite);",
                 "typedef struct { float seconds; LtScript script; } Fuse;\nLT_SCRIPT(Fuse);", "");
    assert_status(run, 1);
    assert_contains(run.err, "one.c:3:1: error: the struct Token does not start with its base");
    assert_contains(run.err, "two.c:3:1: error: the struct Fuse does not start with its base");
}

TEST(a_struct_too_small_to_hold_its_base_is_refused) {
    Run run =
        run_with("typedef struct { LtNode *node; } Token;\nLT_NODE_TYPE(Token, LtNode);", "", "");
    assert_contains(assert_status(run, 1).err, "Token must start with its base, LtNode");
}

TEST(two_types_of_one_name_are_refused_with_both_places) {
    Run run = run_with("typedef struct { LtNode node; } Rat;\nLT_NODE_TYPE(Rat, LtNode);",
                       "typedef struct { LtScript script; } Rat;\nLT_SCRIPT(Rat);", "");
    assert_contains(assert_status(run, 1).err, "there are two types named Rat");
    assert_contains(run.err, "one.c:3");
    assert_contains(run.err, "two.c:3");
}

static const char *talking_kind(const char *name) {
    return format("#define Kind %s\n"
                  "typedef struct { LtNode node; } Kind;\n"
                  "static void hello(Kind *self) { lt_print(\"hello\"); }\n"
                  "static void bye(Kind *self) { lt_print(\"bye\"); }\n"
                  "LT_NODE_TYPE(%s, LtNode, .ready = hello, .destroy = bye);",
                  name, name);
}

TEST(a_type_may_take_a_built_in_name_unless_it_is_reserved) {
    Run run = run_with(talking_kind("Spawner"), "", "<node kind='Spawner'/>");
    assert_contains(assert_succeeds(run).out, "hello");
    run = run_with(talking_kind("Camera"), "", "");
    assert_contains(assert_status(run, 1).err, "the other is built in");
}

TEST(no_destroy_hook_runs_when_the_process_ends) {
    Run run = run_with(talking_kind("Rat"), "", "<node kind='Rat'/>");
    assert_string_equal(assert_succeeds(run).out, "hello\n");
}

TEST(the_same_script_twice_on_a_node_is_refused) {
    Run run = run_with("typedef struct { LtScript script; } Fuse;\nLT_SCRIPT(Fuse);", "",
                       "<node kind='Node'><script name='Fuse'/><script name='Fuse'/></node>");
    assert_contains(assert_status(run, 1).err, "main.xml:1:");
    assert_contains(run.err, "Fuse");
}

TEST(a_type_inherits_its_bases_unexported_defaults_from_another_file) {
    const char *base = "typedef struct { LtSprite sprite; int legs, tails; } Animal;\n";
    Run run = run_with(
        format("%stypedef struct { Animal animal; } Manx;\n"
               "static void ready(Manx *self) {\n"
               "    lt_print(\"%%d %%d\", self->animal.legs, self->animal.tails);\n"
               "}\n"
               "LT_NODE_TYPE(Manx, Animal, .defaults = {.animal.tails = -1}, .ready = ready);",
               base),
        format("%sLT_NODE_TYPE(Animal, LtSprite, .defaults = {.legs = 4, .tails = 1});", base),
        "<node kind='Manx'/>");
    assert_string_equal(assert_succeeds(run).out, "4 -1\n");
}

TEST(a_validate_hook_cannot_change_the_scene) {
    Run run = run_with("typedef struct { LtNode node; } Rat;\n"
                       "static void validate(const Rat *self) {\n"
                       "    lt_print(lt_node_spawn(NULL, \"Node\") ? \"made\" : \"refused\");\n"
                       "}\n"
                       "LT_NODE_TYPE(Rat, LtNode, .validate = validate);",
                       "", "<node kind='Rat'/>");
    assert_string_equal(assert_succeeds(run).out, "refused\n");
    assert_contains(run.err, "lt_node_spawn does nothing in `validate`");
}

TEST(a_misspelt_or_misused_type_name_warns_once) {
    Run run = run_with("typedef struct { LtNode node; } Gem;\n"
                       "static void look(Gem *self) { for (int i = 0; i < 2; i++) {\n"
                       "    lt_print(\"%d\", lt_node_is(lt_node(self), Gme));\n"
                       "    lt_node_get_script(lt_node(self), Gem); } }\n"
                       "LT_NODE_TYPE(Gem, LtNode, .ready = look);",
                       "", "<node kind='Gem'/>");
    assert_int_equal(count_occurrences(assert_succeeds(run).err, "did you mean 'Gem'?"), 1);
    assert_contains(run.err, "that is a kind, so use lt_node_as");
}

TEST(a_default_outside_its_own_range_warns) {
    Run run = run_with("typedef struct { LtScript script; float speed; } Hero;\n"
                       "LT_SCRIPT(Hero, .defaults = {.speed = 100},\n"
                       "          .exports = {LT_FIELD(Hero, speed, .max = 5)});",
                       "", "");
    assert_contains(assert_succeeds(run).err, "the default of 'speed' in Hero is 100");
}

TEST(a_bad_scene_that_is_asked_for_in_every_step_is_reported_once) {
    Run run = run_with("typedef struct { LtNode node; } Lost;\n"
                       "static void go(Lost *self, float dt) { lt_scene_change(\"tow\"); }\n"
                       "LT_NODE_TYPE(Lost, LtNode, .update = go);",
                       "", "<node kind='Lost'/>");
    assert_int_equal(count_occurrences(run.err, "there is no scene 'tow'"), 1);
    assert_int_equal(count_occurrences(run.err, "staying in 'main'"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_or_misused_type_name_warns_once),
        cmocka_unit_test(a_default_outside_its_own_range_warns),
        cmocka_unit_test(a_bad_scene_that_is_asked_for_in_every_step_is_reported_once),
        cmocka_unit_test(a_struct_that_does_not_start_with_its_base_is_refused),
        cmocka_unit_test(a_struct_too_small_to_hold_its_base_is_refused),
        cmocka_unit_test(two_types_of_one_name_are_refused_with_both_places),
        cmocka_unit_test(a_type_may_take_a_built_in_name_unless_it_is_reserved),
        cmocka_unit_test(no_destroy_hook_runs_when_the_process_ends),
        cmocka_unit_test(the_same_script_twice_on_a_node_is_refused),
        cmocka_unit_test(a_type_inherits_its_bases_unexported_defaults_from_another_file),
        cmocka_unit_test(a_validate_hook_cannot_change_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
