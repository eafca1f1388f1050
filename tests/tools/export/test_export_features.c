// A game ships only what it can reach, and never less.
#include "support/console.h"
#include "support/exports.h"

#include <glib/gstdio.h>

static const char *game_with(const char *in_ready, const char *nodes) {
    return console_project(format("typedef struct { LtScript script; } Main;\n"
                                  "static void ready(Main *self) {\n%s\n}\n"
                                  "LT_SCRIPT(Main, .ready = ready);\n",
                                  in_ready),
                           format("<node kind='Node'><script name='Main'/></node>%s", nodes));
}

static const char *export_quickly(const char *project) {
    return export_for("linux", project, "--system-libraries");
}

// The help of a kind stands for all its code.
static bool holds(const char *out, const char *text) {
    return run_program(WORDS("grep", "-qF", text, format("%s/game", out)), false).status == 0;
}

static size_t pack_size(const char *out) {
    GStatBuf info;
    assert_int_equal(g_stat(format("%s/game.pack", out), &info), 0);
    return (size_t)info.st_size;
}

static Run play(const char *out) {
    Run run = assert_succeeds(
        run_program(WORDS(format("%s/game", out), "--headless", "--steps", "30"), false));
    assert_string_equal(run.err, "");
    return run;
}

static void assert_looks_as_in_development(const char *project, const char *out) {
    const char *own = format("%s/own.png", out), *shipped = format("%s/shipped.png", out);
    assert_succeeds(lathe_in_window("run", project, "--steps", "2", "--screenshot", own));
    assert_succeeds(
        run_program(WORDS(format("%s/game", out), "--steps", "2", "--screenshot", shipped), true));
    assert_succeeds(run_program(WORDS("cmp", own, shipped), false));
}

static const char camera_help[] = "Gives the 3D view";

TEST(a_plain_game_has_no_3d_no_solver_no_shaper_and_only_its_own_glyphs) {
    const char *project = game_with("lt_node_spawn(NULL, \"Node\");",
                                    "<node kind='Label' position='20 20' size='31' wrap='200' "
                                    "text='Grüße, officer! (fi 12.5%)&#10;Žluťoučký&#9;kůň'/>"
                                    "<node kind='Node' hitbox='1 1 1'/><node kind='Door'/>");
    const char *out = export_quickly(project);
#ifndef __SANITIZE_ADDRESS__ // That keeps every variable.
    assert_false(holds(out, camera_help) || holds(out, "LtPinJoint") || holds(out, "hb_shape"));
#endif
    assert_in_range(pack_size(out), 1, 10000);
    assert_looks_as_in_development(project, out);
}

TEST(a_kind_whose_name_is_put_together_is_there) {
    const char *out =
        export_quickly(game_with("char name[] = \"Qhfhc\", all[32];\n"
                                 "for (char *at = name; *at; at++) ++*at;\n"
                                 "snprintf(all, sizeof all, \"%sBo%cy\", name, 'd');\n"
                                 "LtNode *node = lt_node_spawn(NULL, all);\n"
                                 "lt_print(\"%s\", lt_node_kind(node));",
                                 ""));
    assert_string_equal(play(out).out, "RigidBody\n");
    assert_true(holds(out, camera_help));
}

TEST(a_kind_that_a_literal_or_a_spawner_names_is_there) {
    const char *out = export_quickly(
        game_with("lt_print(\"%s\", lt_node_kind(lt_node_spawn(NULL, \"emitter\")));\n"
                  "lt_tween_start(lt_node(self), &lt_node(self)->position.x, 9, "
                  "(LtTweenDesc){.seconds = 1});",
                  "<node kind='Spawner' type='RigidBody'/>"));
    assert_string_equal(play(out).out, "Emitter\n");
    assert_true(holds(out, "LtPinJoint"));
}

TEST(code_that_only_another_target_compiles_keeps_everything) {
    const char *out =
        export_quickly(game_with("#ifdef __EMSCRIPTEN__\nlt_menu_open(\"Tap\");\n#endif", ""));
    assert_true(holds(out, camera_help));
    assert_in_range(pack_size(out), 200000, 300000);
}

TEST(text_that_a_script_or_a_player_can_make_has_every_glyph) {
    const char *project = game_with("char *text = lt_find(LtLabel)->text;\n"
                                    "for (int i = 0; i < 3; i++) {\n"
                                    "    *text++ = (char)0xd8;\n"
                                    "    *text++ = (char)(0xb3 + i);\n"
                                    "}",
                                    "<node kind='Label' position='20 20' size='40'/>");
    assert_looks_as_in_development(project, export_quickly(project));
    const char *typed =
        export_quickly(game_with("", "<node kind='Menu'><node kind='TextBox'/></node>"));
    assert_in_range(pack_size(typed), 200000, 300000);
    play(typed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_game_has_no_3d_no_solver_no_shaper_and_only_its_own_glyphs),
        cmocka_unit_test(a_kind_whose_name_is_put_together_is_there),
        cmocka_unit_test(a_kind_that_a_literal_or_a_spawner_names_is_there),
        cmocka_unit_test(code_that_only_another_target_compiles_keeps_everything),
        cmocka_unit_test(text_that_a_script_or_a_player_can_make_has_every_glyph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
