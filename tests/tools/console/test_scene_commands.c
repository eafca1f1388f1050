// door, link, entity, place, keep, undo and redo, in a real `lathe run`.
#include "support/console.h"
#include "support/german.h"
#include "support/scenes.h"

#include <string.h>
#include <sys/stat.h>

#define PLAYER "  <node name=\"Miner\" position=\"8 20\" hitbox=\"4 4\" group=\"player\"/>"

static const char *project, *main_scene;

static const char *put(const char *name, const char *text) {
    return write_file(project, name, text);
}

// The scene tests' types, and a kind that lays itself out.
static int set_up(void **state G_GNUC_UNUSED) {
    if (!project) {
        project = scratch_folder();
        put("scripts/scene_types.h", read_file(source_path("tests/fixtures/scene_types.h")));
        put("scripts/types.c", read_file(source_path("tests/fixtures/scene_types.c")));
        put("scripts/plank.c",
            "#include <lathe.h>\n"
            "typedef struct { LtNode node; float length; } Plank;\n"
            "static void lay(Plank *self) { self->node.hitbox.x = 2 * self->length; }\n"
            "LT_NODE_TYPE(Plank, LtNode, .exports = {LT_FIELD(Plank, length)}, .setup = lay);\n");
        put("lathe.toml", "name = 'Edit test'\nmain_scene = 'main'\nwindow = [400, 300]\n");
        put("components/Rat.xml", "<scene><node kind='Token' scale='2 2'><script name='Fuse'/>"
                                  "<node name='Tail'/></node></scene>");
    }
    put("scenes/cellar.toml", "# Damp.\n[[doors]]\nname = 'Stairs'\nx = 100.0\ny = 0.0\n");
    put("scenes/attic.json", "{\"doors\": [{\"name\": \"Hatch\"}]}");
    return 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    child_stop();
    return 0;
}

static void play(const char *scene) {
    main_scene = put("scenes/main.xml", scene);
    console_start(false, project, "--headless", "--paused", "--no-reload");
}

static const char *scene_file(const char *name) {
    return read_file(format("%s/scenes/%s", project, name));
}

#define assert_main(text) assert_string_equal(read_file(main_scene), text)

TEST(door_is_made_then_moved_in_the_file_and_the_game_and_undone) {
    play(IN_SCENE(PLAYER));
    assert_value("door Exit", "\"made the door 'Exit' at 8 20\"");
    const char *made = IN_SCENE(PLAYER "\n  <node kind=\"Door\" name=\"Exit\" position=\"8 20\"/>");
    assert_main(made);
    console_value("node('Miner').position.x = 50.25");
    assert_value("door Exit", "\"moved the door 'Exit' to 50.25 20\"");
    assert_value("node('Exit').position.x", "50.25");
    assert_value("undo", "\"undid `door Exit`\"");
    assert_main(made);
    assert_value("node('Exit').position.x", "8");
    console_value("undo");
    assert_main(IN_SCENE(PLAYER));
    assert_value("node('Exit')", "null");
    assert_error("undo", "nothing to undo");
    console_value("redo");
    assert_main(made);
    assert_value("[node('Exit').position.x, node('Miner').position.x]", "[8,50.25]");
}

TEST(door_goes_where_the_player_is_in_the_world) {
    play(IN_SCENE("<node position='100 0 1'><node group='player' position='10 20 2'/></node>\n"
                  "<node position='10 10' scale='2 2'><node kind='Door' name='Exit'/></node>"));
    console_value("door Exit");
    assert_contains(read_file(main_scene), "name='Exit' position='50 5 3'/>");
}

TEST(doors_name_stays_text_in_each_language) {
    play(IN_SCENE(PLAYER));
    put("scenes/cellar.toml", "nodes = { group = 'player' }\n");
    const char *word = "\"<a> & \\\"é\\\" \\\\ 'b':c\"";
    console_value("door %s", word);
    console_value("load cellar");
    console_value("door %s", word);
    console_value("link %s attic:Hatch", word);
    assert_contains(scene_file("attic.json"), format("\"pair\": %s", word));
    console_value("link %s \"main:%s", word, word + 1);
    console_value("load main");
    assert_string_equal(console_value("nodes('Door')[0].pair"), word);
}

TEST(decimal_typed_under_a_german_locale_saves_the_same_bytes) {
    const char *saved[2];
    for (int german = 0; german < 2; german++) {
        if (german) {
            german_begin();
            child_stop();
        }
        play(IN_SCENE(PLAYER));
        console_value("node('Miner').position.x = 1.5");
        assert_contains(console_value("door Exit"), "at 1.5 20");
        saved[german] = read_file(main_scene);
    }
    german_end();
    assert_contains(saved[0], "position=\"1.5 20\"");
    assert_string_equal(saved[1], saved[0]);
}

TEST(door_needs_a_player_and_a_name_of_its_own) {
    play(IN_SCENE("<node kind='Sprite' name='Keg'/>"));
    assert_error("door Exit", "there is no player");
    assert_error("entity Token", "use `place`");
    assert_error("door Keg", "'Keg' is a Sprite, not a door");
    assert_error("door ''", "needs a name");
}

TEST(link_pairs_both_ends_and_the_player_can_go_through) {
    play(IN_SCENE(PLAYER "\n  <node kind=\"Door\" name=\"Exit\" position=\"90 0\"/>"));
    const char *cellar = scene_file("cellar.toml");
    console_value("link Exit CELLAR:Stairs");
    assert_contains(read_file(main_scene), "position=\"90 0\" scene=\"cellar\" pair=\"Stairs\"/>");
    assert_string_equal(scene_file("cellar.toml"),
                        format("%sscene = 'main'\npair = 'Exit'\n", cellar));
    console_value("node('Miner').position = {x: 90, y: 0}");
    console_value("step 2");
    assert_value("game.scene", "\"cellar\"");
    console_value("undo");
    assert_string_equal(scene_file("cellar.toml"), cellar);
    assert_lacks(read_file(main_scene), "pair");
}

TEST(link_unpairs_former_partners_wherever_they_are) {
    play(IN_SCENE("<node kind='Door' name='A'/><node kind='Door' name='B'/>"));
    const char *cellar = scene_file("cellar.toml"), *attic = scene_file("attic.json");
    console_value("link A cellar:Stairs");
    console_value("link B attic:Hatch");
    assert_value("link A main:B",
                 "\"unpaired cellar:Stairs\\nunpaired attic:Hatch\\nlinked main:A and main:B\"");
    assert_string_equal(scene_file("cellar.toml"), cellar);
    assert_string_equal(scene_file("attic.json"), attic);
    assert_value("node('A').pair + node('B').pair + node('B').scene", "\"BAmain\"");
    console_value("undo");
    assert_contains(scene_file("attic.json"), "\"scene\": \"main\", \"pair\": \"B\"}");
    assert_contains(scene_file("cellar.toml"), "pair = 'A'");
}

TEST(link_says_what_is_missing_and_writes_all_files_or_none) {
    const char *scene = IN_SCENE("<node kind='Door' name='Exit'/>");
    play(scene);
    assert_error("link Exit celar:Stairs", "\"no scene 'celar'; did you mean 'cellar'?");
    assert_error("link Exit cellar:Stars",
                 "no door 'Stars' in the scene 'cellar'; did you mean 'Stairs'?");
    assert_error("link Exti cellar:Stairs", "in the scene 'main'; did you mean 'Exit'?");
    assert_error("link Exit Stairs", "write: link DOOR SCENE:DOOR");
    assert_error("link Exit main:Exit", "cannot lead to itself");
    const char *attic = format("%s/scenes/attic.json", project);
    assert_int_equal(chmod(attic, 0444), 0);
    assert_error("link Exit attic:Hatch", "attic.json: the file is read-only");
    assert_int_equal(chmod(attic, 0644), 0);
    assert_main(scene);
    assert_value("!node('Exit').pair", "true");
}

TEST(entity_adds_a_kind_or_a_component) {
    play(IN_SCENE(PLAYER));
    console_value("entity token");
    console_value("entity rat");
    assert_main(IN_SCENE(PLAYER "\n  <node kind=\"Token\" baseKind=\"Sprite\" position=\"8 20\"/>\n"
                                "  <node component=\"Rat\" position=\"8 20\"/>"));
    assert_value("[nodes('Token').length, node('Rat/Tail') != null]", "[2,true]");
    assert_error("entity Ratt", "did you mean 'Rat'?");
    assert_error("entity Fuse", "that is a script");
}

TEST(edit_that_would_not_validate_is_refused_and_older_errors_are_named_as_such) {
    const char *scene =
        "<scene kind='Room'><node group='player'/><node kind='Flag' team='1'/></scene>";
    play(scene);
    assert_error("entity Flag", "would have errors: this Flag has no 'team'");
    console_value("node('Flag').position.x = 500");
    assert_error("keep Flag", "the flag is outside the room");
    assert_main(scene);
    edit_file(main_scene, "team", "taem");
    const char *error = console_error("entity Token");
    assert_contains(error, "the scene 'main' has errors already");
    assert_contains(error, "main.xml:1:60: error: unknown key 'taem'");
}

TEST(edit_starts_from_an_outside_change_and_undo_does_not_lose_one) {
    play(IN_SCENE(PLAYER));
    edit_file(main_scene, "</scene>", "  <node name=\"New\"/>\n</scene>");
    console_value("door Exit");
    assert_value("node('New') != null", "true");
    edit_file(main_scene, "New", "Newer");
    assert_error("undo", "changed by something else");
    assert_contains(read_file(main_scene), "\"Newer\"/>\n  <node kind=\"Door\"");
}

TEST(keep_writes_only_the_values_that_differ) {
    play(IN_SCENE(PLAYER));
    put("scenes/cellar.toml",
        "[[things]]\nvelocity = 1.0 # Slow.\ncount = 3\nscripts = ['Fuse']\n\n"
        "[[tokens]]\n");
    console_value("load cellar");
    assert_value("keep Thing", "\"kept nothing, as the file has it all\"");
    console_value(
        "var t = node('Thing'); t.speed = 2; t.mood = 'ANGRY'; t.spin.y = 5; t.tag = 'é'");
    console_value(
        "t.Fuse.seconds = 1.5; t.Fuse.burnt = 1; t.target = node('Token'); t.gaps.items[1] = 4");
    console_value("keep Thing");
    assert_string_equal(scene_file("cellar.toml"),
                        "[[things]]\nvelocity = 2.0 # Slow.\ncount = 3\n"
                        "scripts = [{ name = 'Fuse', seconds = 1.5 }]\nmood = 'angry'\ntag = 'é'\n"
                        "spin = [1.0, 5.0]\ntarget = 'Token'\ngaps = [8, 4]\n\n[[tokens]]\n");
    assert_value("[t.speed, t.Fuse.burnt]", "[2,1]");
    console_value("undo");
    assert_value("t.speed", "1");
}

TEST(keep_leaves_out_what_setup_works_out) {
    play(IN_SCENE("<node kind='Plank' baseKind='Node' length='1'/>"));
    console_value("node('Plank').length = 4");
    assert_value("keep Plank", "\"kept length\"");
    assert_main(IN_SCENE("<node kind='Plank' baseKind='Node' length='4'/>"));
    assert_value("node('Plank').hitbox.x", "8");
}

TEST(keep_overrides_an_instance_and_refuses_what_the_file_does_not_hold) {
    play(IN_SCENE("<node component='Rat' name='Boss'><node name='Hat'/></node>"
                  "<node kind='Spawner' type='Thing'/>"));
    console_value("step");
    console_value("node('Boss').Fuse.seconds = 9; node('Hat').layer = 2; node('Tail').layer = 1");
    console_value("keep Boss");
    console_value("keep Boss/Hat");
    assert_contains(read_file(main_scene),
                    "<node component='Rat' name='Boss'><script name='Fuse'><prop name='seconds' "
                    "value='9'/></script><node name='Hat' layer='2'/></node>");
    assert_error("keep Tail", "'Tail' is inside a component");
    assert_error("keep Thing", "'Thing' was spawned by the game");
    assert_error("keep Bos", "did you mean 'Boss'?");
}

TEST(place_checks_its_line_and_needs_a_window) {
    play(IN_SCENE(PLAYER));
    assert_error("place quit", "only a door or an entity");
    assert_error("place door", "DOOR is missing");
    assert_error("place entity Tokn", "did you mean 'Token'?");
    assert_error("place entity Token pionts=1", "did you mean 'points'?");
    assert_error("place door Exit", "a headless game has nowhere to click");
}

TEST(place_runs_its_line_at_the_next_click) {
    main_scene = put("scenes/main.xml", "<scene format=\"1\"/>\n");
    console_start(true, project);
    console_value("step");
    console_value("place door Exit");
    xdotool("search", "--sync", "--name", "Edit test", "mousemove", "--window", "%1", "130", "45",
            "click", "1");
    console_await("node('Exit') != null", "true");
    assert_main(IN_SCENE("  <node kind=\"Door\" name=\"Exit\" position=\"130 45\"/>"));
    console_value("place entity Token points=7");
    xdotool("click", "1");
    console_await("node('Token').points", "7");
}

TEST(platformers_levels_take_every_command_and_come_back_byte_for_byte) {
    const char *folder = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", "platformer"));
    const char *wood = format("%s/levels/01_fernwood.toml", folder), *before = read_file(wood);
    console_start(false, folder, "--headless", "--paused", "--scene", "02_cinder_peak");
    console_value("step 5");
    console_value("door Down");
    console_value("load 01_fernwood");
    console_value("step 5");
    console_value("door Up");
    console_value("link Up 02_cinder_peak:Down");
    assert_error("entity LastStar", "too many of LastStar");
    console_value("entity Coin");
    assert_error("entity Player", "only the game's code may spawn a Player");
    assert_error("entity Spider vx=0", "write: entity Spider vx=VALUE");
    assert_lacks(console_error("entity Spider vx=50 patrol_x1=1"), "remove y");
    assert_contains(console_value("entity Spider vx=50 patrol_x0=0 patrol_x1=200"), "with no y");
    assert_true(
        g_regex_match_simple("]]\nx = \\d+\nvx = 50\npatrol_x0 = 0\n", read_file(wood), 0, 0));
    console_value("player().position.y = -20");
    assert_error("entity Coin", "y -20 lies outside the world");
    console_value("node('Pillar').position.x += 16");
    assert_value("keep nodes('Pillar')[0]", "\"kept position\"");
    assert_contains(read_file(wood), "[[platforms]]\nx = 248\ntile_height = 2\ntile_width = 1\n\n");
    assert_int_equal(count_occurrences(read_file(wood), "[[coins]]"),
                     count_occurrences(before, "[[coins]]") + 1);
    assert_lacks(assert_succeeds(lathe("check", folder)).err, "warning");
    for (int i = 0; i < 5; i++) {
        console_value("undo");
    }
    assert_string_equal(read_file(wood), before);
}

TEST(check_warns_of_a_door_that_leads_nowhere_or_not_back) {
    play(IN_SCENE("<node kind='Door' name='A' scene='celar' pair='Stairs'/>\n"
                  "<node kind='Door' name='B' scene='cellar' pair='Stars'/>\n"
                  "<node kind='Door' name='C' scene='attic' pair='Hatch'/>"));
    const char *said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said,
                    "main.xml:2:1: warning: the door 'A' leads to 'celar', which is no scene; "
                    "did you mean 'cellar'?");
    assert_contains(said, "'Stars', which is no door in 'cellar'; did you mean 'Stairs'?");
    assert_contains(said, "'Hatch' in 'attic', which does not lead back");
    console_value("link A main:B");
    console_value("link C attic:Hatch");
    assert_lacks(assert_succeeds(lathe("check", project)).err, "leads to");
}

TEST(entity_takes_values) {
    play("<scene kind='Room'><node group='player' position='8 20'/></scene>");
    assert_error("entity Flag", "write: entity Flag team=VALUE");
    assert_error("entity Flag team", "write: entity Flag KEY=VALUE");
    assert_error("entity Flag team=red", "'team' is");
    assert_value("entity Flag team=1 name=\"Red flag\" y=3 scale='2 4'", "\"added Flag at 8 3\"");
    assert_value("var f = node('Red flag'); [f.team, f.position.y, f.scale.y]", "[1,3,4]");
}

TEST(keep_refuses_a_shared_name_and_takes_an_expression) {
    play(
        IN_SCENE("<node name='Box'><node name='Gem'/><node name='Gem'/></node><node name='A b'/>"));
    assert_error("keep Gem", "2 nodes are called 'Gem'; pick one, as in: nodes(");
    assert_error("keep Box/Gem", "2 nodes");
    assert_error("keep nodes()[9]", "is undefined, which is not one node");
    console_value("var gem = node('Box').children[1]; gem.layer = 2");
    assert_value("keep node('Box').children[1]", "\"kept layer\"");
    assert_contains(read_file(main_scene), "<node name='Gem'/><node name='Gem' layer='2'/>");
    assert_contains(console_value("keep gem"), "kept nothing");
    assert_contains(console_value("keep \"A b\""), "kept nothing");
}

TEST(keep_writes_a_changed_name) {
    play(IN_SCENE(PLAYER));
    console_value("door Old");
    console_value("node('Old').name = 'New'");
    assert_value("keep New", "\"kept name\"");
    assert_contains(console_value("door New"), "moved");
    assert_main(IN_SCENE(PLAYER "\n  <node kind=\"Door\" name=\"New\" position=\"8 20\"/>"));
    assert_value("nodes('Door').length", "1");
}

TEST(writing_a_scripts_field_on_its_node_names_the_script) {
    play(IN_SCENE("<node component='Rat'/>"));
    assert_error("node('Rat').seconds = 1", "write .Fuse.seconds");
}

TEST(a_blank_scene_is_reported_in_every_syntax) {
    static const char *const names[] = {"main.xml", "main.toml", "main.json"},
                             *const texts[] = {"", "\xef\xbb\xbf \r\n"};
    for (int i = 0; i < 6; i++) {
        const char *project = scratch_folder();
        write_file(project, "lathe.toml", "format = 1\n");
        write_file(project, format("scenes/%s", names[i % 3]), texts[i / 3]);
        assert_contains(lathe("run", project, "--headless", "--steps", "1").err,
                        format("%s:", names[i % 3]));
        assert_contains(lathe("check", project).err, format("%s:", names[i % 3]));
    }
}

TEST(a_game_s_own_fields_can_name_a_scene_and_a_node_in_it) {
    put("scripts/portal.c",
        "#include <lathe.h>\n"
        "typedef struct { LtScript script; const char *to, *at; } Portal;\n"
        "LT_SCRIPT(Portal, .exports = {LT_FIELD(Portal, to, .scene = true),\n"
        "                              LT_FIELD(Portal, at, .node_in = \"to\")});\n");
    play(IN_SCENE(
        "<node name='A'>"
        "<script name='Portal'><prop name='to' value='celar'/>"
        "</script></node>\n"
        "<node name='B'>"
        "<script name='Portal'><prop name='to' value='cellar'/><prop name='at' value='Stars'/>"
        "</script></node>\n"
        "<node name='C'>"
        "<script name='Portal'><prop name='to' value='main'/><prop name='at' value='A'/>"
        "</script></node>"));
    const char *said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said, "'A' leads to 'celar', which is no scene; did you mean 'cellar'?");
    assert_contains(said, "'Stars', which is no node in 'cellar'; did you mean 'Stairs'?");
    assert_lacks(said, "'C'");
    console_value("node('A').name = 'Altar'");
    console_value("keep Altar");
    assert_contains(read_file(format("%s/scenes/main.xml", project)), "value='Altar'");
}

TEST(keeping_a_new_name_mends_the_refs_to_it_in_one_step_of_undo) {
    const char *text = IN_SCENE("<node name='Hero'/><node kind='Camera' follow='Hero'/>");
    const char *path = format("%s/scenes/main.xml", project);
    play(text);
    console_value("node('Hero').name = 'Knight'");
    console_value("keep Knight");
    assert_contains(read_file(path), "follow='Knight'");
    console_value("undo");
    assert_string_equal(read_file(path), text);
}

TEST(the_hint_for_a_shared_name_gives_a_node_of_that_name) {
    play(IN_SCENE("<node name='Other'/><node name='Twin'/><node name='Twin'/>"));
    const char *hint = strstr(console_error("keep Twin"), "as in: ") + strlen("as in: ");
    g_autofree char *plain = g_strcompress(hint);
    assert_string_equal(console_value("%.*s].name", (int)strcspn(plain, "]"), plain), "\"Twin\"");
}

#define COMMAND_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(door_is_made_then_moved_in_the_file_and_the_game_and_undone),
        COMMAND_TEST(door_goes_where_the_player_is_in_the_world),
        COMMAND_TEST(doors_name_stays_text_in_each_language),
        COMMAND_TEST(decimal_typed_under_a_german_locale_saves_the_same_bytes),
        COMMAND_TEST(door_needs_a_player_and_a_name_of_its_own),
        COMMAND_TEST(link_pairs_both_ends_and_the_player_can_go_through),
        COMMAND_TEST(link_unpairs_former_partners_wherever_they_are),
        COMMAND_TEST(link_says_what_is_missing_and_writes_all_files_or_none),
        COMMAND_TEST(entity_adds_a_kind_or_a_component),
        COMMAND_TEST(edit_that_would_not_validate_is_refused_and_older_errors_are_named_as_such),
        COMMAND_TEST(edit_starts_from_an_outside_change_and_undo_does_not_lose_one),
        COMMAND_TEST(keep_writes_only_the_values_that_differ),
        COMMAND_TEST(keep_leaves_out_what_setup_works_out),
        COMMAND_TEST(keep_overrides_an_instance_and_refuses_what_the_file_does_not_hold),
        COMMAND_TEST(place_checks_its_line_and_needs_a_window),
        COMMAND_TEST(place_runs_its_line_at_the_next_click),
        COMMAND_TEST(platformers_levels_take_every_command_and_come_back_byte_for_byte),
        COMMAND_TEST(check_warns_of_a_door_that_leads_nowhere_or_not_back),
        COMMAND_TEST(entity_takes_values),
        COMMAND_TEST(keep_refuses_a_shared_name_and_takes_an_expression),
        COMMAND_TEST(keep_writes_a_changed_name),
        COMMAND_TEST(writing_a_scripts_field_on_its_node_names_the_script),
        cmocka_unit_test(a_blank_scene_is_reported_in_every_syntax),
        COMMAND_TEST(a_game_s_own_fields_can_name_a_scene_and_a_node_in_it),
        COMMAND_TEST(keeping_a_new_name_mends_the_refs_to_it_in_one_step_of_undo),
        COMMAND_TEST(the_hint_for_a_shared_name_gives_a_node_of_that_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
