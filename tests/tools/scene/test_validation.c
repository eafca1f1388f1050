// What `lathe check` says about scenes that are wrong.
#include "support/scenes.h"

#include <string.h>

#define THING(name, value)                                                                         \
    IN_SCENE("<node kind='Thing'><prop name='" name "' value='" value "'/></node>")

// Keys

TEST(unknown_key_is_an_error_with_the_nearest_name) {
    assert_one_error("xml", IN_SCENE("<node postion='1 2'/>"),
                     "test.xml:2:7: error: unknown key 'postion': Node has no such field; did you "
                     "mean 'position'?");
    assert_one_error("xml", THING("cuont", "1"), "did you mean 'count'?");
    assert_one_error("toml", "[[tokens]]\n  pionts = 1",
                     "test.toml:2:3: error: unknown key 'pionts'");
    assert_one_error("toml", "[[token]]\nx = 1", "did you mean 'tokens'?");
    assert_one_error("toml", "format_verison = 1", "did you mean 'format_version'?");
    assert_one_error("toml", "things.physics.gravty = 1", "did you mean 'physics.gravity'?");
    assert_one_error("sjson", "tokens = [{poss = [1 2]}]", "did you mean 'pos'?");
    assert_one_error("sjson", "scripts = {name = Fuse sec = 1}", "did you mean 'seconds'?");
    assert_one_error("sjson", "qqqqqqqq = 1", "`lathe catalog` lists");
}

TEST(field_with_another_name_in_files_is_not_known_by_its_members) {
    assert_one_error("toml", "things.speed = 1", "did you mean 'top_speed'?");
}

TEST(value_given_twice_under_any_two_names_is_an_error) {
    assert_one_error("toml", "[things]\ntop_speed = 1\nvelocity = 2",
                     "3:1: error: 'velocity' sets what 'top_speed' on line 2 has set");
    assert_one_error("toml", "[things]\npos = [1, 2]\nx = 2", "'x' sets what 'pos'");
    assert_one_error("toml", "[things]\ncount = 1\nCount = 2", "'Count' sets what 'count'");
    assert_one_error("toml", "[things]\nname = 'a'\nName = 'b'", "'Name' sets what 'name'");
    assert_one_error("toml", "things.size = { x = 1, X = 2 }", "has its x twice");
    assert_one_error("xml", IN_SCENE("<node kind='Token' Kind='Door'/>"),
                     "'Kind' sets what 'kind'");
    assert_one_error("xml", IN_SCENE("<prop name='x' value='1' Value='2'/>"), "'Value' sets what");
}

TEST(unknown_kind_with_no_base_is_one_error) {
    assert_one_error("xml", IN_SCENE("<node kind='Tokn'><prop name='points' value='1'/></node>"),
                     "2:7: error: there is no kind 'Tokn'; did you mean 'Token'?");
    assert_one_error("toml", "nodes.kind = 'Fuse'", "that is a script");
    assert_one_error("toml", "nodes.kind = 5", "give a name in quotes");
}

TEST(script_twice_on_one_node_is_refused) {
    assert_one_error("toml", "scripts = ['Fuse', 'Wobble', 'fuse']",
                     "1:30: error: the script 'Fuse' is on this node twice");
}

TEST(list_holds_only_nodes_of_its_kind) {
    scenes_write("components/gate.toml", "kind = 'Door'");
    assert_one_error("toml", "[[tokens]]\ncomponent = 'gate'",
                     "2:1: error: 'tokens' lists nodes built on Token, but this is a Door");
    assert_one_error("toml", "[[tokens]]\nkind = 'Label'", "but this is a Label");
    assert_one_error("toml", "tokens = [1]", "'tokens' lists nodes, but this is a number");
    assert_succeeds(scenes_check("toml", "[[sprites]]\nkind = 'Token'\npoints = 1"));
}

TEST(xml_of_the_wrong_shape_says_what_belongs_there) {
    assert_one_error("xml", "<level/>", "put its nodes inside <scene format=\"1\">");
    assert_one_error("xml", IN_SCENE("<sprite/>"), "it takes <node>, <script> and <prop>");
    assert_one_error("xml", IN_SCENE("<prop name='x'/>"), "this <prop> has no value");
    assert_one_error("xml", IN_SCENE("<script/>"), "this <script> has no name");
    assert_one_error("xml", IN_SCENE("<script name='Fuse' seconds='1'/>"), "as <prop> elements");
    assert_one_error("json", "[1, 2]", "the file is a list");
}

// Values

TEST(value_of_the_wrong_type_says_what_to_give) {
    assert_one_error("toml", "things.count = '3'",
                     "1:16: error: 'count' is the text \"3\"; give a number, without quotes");
    assert_one_error("toml", "things.count = 1.00000001", "is 1.00000001; give a whole number");
    assert_one_error("toml", "things.lit = 1", "give true or false");
    assert_one_error("toml", "things.note = 5", "give text in quotes");
    assert_one_error("toml", "things.mood = 'cross'", "give one of calm, angry, asleep");
    assert_one_error("toml", "things.mood = 3", "give one of calm");
    assert_one_error("toml", "things.size = 2", "give a list of numbers");
    assert_one_error("toml", "things.size = [1, 2, 3]", "give only x, y");
    assert_one_error("toml", "things.size = { w = 1 }", "give only x, y");
    assert_one_error("toml", "things.tint = '#fff'", "\"#rrggbb\"");
    assert_one_error("toml", "things.gaps = 1", "give a list in [ ]");
    assert_one_error("toml", "things.gaps = [1, true]", "1:19: error: 'gaps' is true or false");
    assert_one_error("toml", "things.physics = 1", "give a table");
    assert_one_error("json", "{\"things\": {\"count\": null}}", "is null; give a number");
    assert_one_error("xml", THING("count", "3 apples"), "is \"3 apples\"; give a number");
    assert_one_error("xml", THING("count", ""), "give a number");
    assert_one_error("xml", THING("lit", "yes"), "give true or false");
}

TEST(decimal_comma_is_named) {
    assert_one_error("xml", IN_SCENE("<node position=\"1,5 2\"/>"),
                     "2:16: error: 'position' has a decimal comma");
    assert_one_error("xml", THING("ratio", "1,5"), "decimal comma");
    assert_one_error("xml", THING("route", "1 2; 3,5 4"), "decimal comma");
    assert_one_error("toml", "[[tokens]]\nx = 1,5", "decimal comma");
    assert_one_error("sjson", "tokens = [{x = 1,5 y = 2}]", "decimal comma");
}

TEST(number_pasted_from_a_document_names_its_odd_character) {
    assert_one_error("xml", THING("count", "\u22125"), "typographic minus");
    assert_one_error("xml", THING("size", "1\u00a02"), "no-break space");
}

TEST(number_that_is_not_finite_is_refused) {
    assert_one_error("toml", "tokens.x = nan", "'x' is not finite");
    assert_one_error("toml", "things.exact = -inf", "is not finite");
    assert_one_error("sjson", "things = {spin = [0 Infinity]}", "is not finite");
    assert_one_error("sjson", "things = {count = 1e999}", "is not finite");
    assert_one_error("xml", IN_SCENE("<node scale='1 NaN'/>"), "is not finite");
    assert_one_error("toml", "tokens.x = 1e39", "too large for a float");
}

TEST(number_must_fit_its_range_and_its_c_type) {
    assert_succeeds(scenes_check("sjson", "things = [{count = -10 ratio = 0.1 tiny = -128} "
                                          "{count = 1000 ratio = 2 big = 9223372036854775807}]"));
    assert_one_error("toml", "things.count = 1001",
                     "is 1001, which is out of range; give a number from -10 to 1000");
    assert_one_error("toml", "things.ratio = 0.09", "from 0.1 to 2");
    assert_one_error("toml", "things.size = [1, -1]",
                     "1:19: error: 'size' is -1, which is out of range; give at least 0");
    assert_one_error("toml", "things.gaps = [-1]", "out of range");
    assert_one_error("toml", "things.tiny = 128", "from -128 to 127");
    assert_one_error("toml", "things.port = -1", "from 0 to 65535");
    assert_one_error("toml", "tokens.points = 2147483648", "to 2147483647");
    assert_one_error("sjson", "things = {big = 9223372036854775808}", "out of range");
    assert_one_error("toml", "scripts = { name = 'Fuse', seconds = 61 }", "from 0 to 60");
}

TEST(text_or_list_that_does_not_fit_is_refused_not_cut) {
    assert_one_error("toml", "things.tag = 'cafés'", "is 6 bytes long; shorten it to at most 5");
    assert_one_error("toml", "things.gaps = [1, 2, 3, 4, 5]", "has 5 items");
    assert_one_error("xml", THING("gaps", "1 2 3 4 5"), "keep at most 4");
}

TEST(ref_must_name_exactly_one_node) {
    assert_one_error("sjson", "things = {target = Dor} doors = {}",
                     "there is no node 'Dor'; did you mean 'Door'?");
    assert_one_error("sjson", "things = {target = Door} doors = [{} {}]",
                     "more than one node answers to 'Door'");
    assert_one_error("sjson", "things = {target = 'Door/Nob'} doors = {nodes = {name = Knob}}",
                     "did you mean 'Knob'?");
    assert_one_error("sjson", "things = {friends = [Thing '../..']}", "there is no node '../..'");
}

TEST(missing_or_broken_asset_is_an_error_that_names_its_path) {
    scenes_write("assets/cut.png", "\x89PNG");
    assert_one_error("toml", "sprites.texture = 'assets/Keg.png'",
                     "1:19: error: 'assets/Keg.png' is missing");
    assert_one_error("toml", "things.picture = 'assets/cut.png'",
                     "'assets/cut.png' is not a whole");
    assert_succeeds(scenes_check("toml", "things.picture = '.\\assets\\keg.png'"));
}

TEST(missing_optional_assets_give_one_warning_a_scene) {
    Run run = assert_succeeds(
        scenes_check("sjson", "things = [{sound = 'a.wav'} {sound = 'b.wav'} {sound = 'a.wav'}]"));
    assert_int_equal(count_occurrences(run.err, "warning"), 1);
    assert_contains(run.err,
                    "test.sjson:1:20: warning: the game goes on without 'a.wav', 'b.wav', which");
}

TEST(player_group_in_another_letter_case_is_a_warning) {
    Run run = assert_succeeds(scenes_check("toml", "nodes.group = 'Heroes Player'"));
    assert_contains(run.err, "1:15: warning: the group 'Player' is not the engine's 'player'");
    assert_int_equal(count_occurrences(run.err, "warning"), 1);
}

// Whole scenes

TEST(newer_format_is_the_only_error_reported) {
    assert_one_error("xml", "<scene format='3'><portal/></scene>",
                     "test.xml:1:8: error: format 3 is too new");
    assert_one_error("toml", "portals = 1\nformat_version = 2", "2:1: error: format 2 is too new");
    assert_one_error("sjson", "format = 2 portals = 1", "update Lathe");
    assert_one_error("toml", "format = 0", "give at least 1");
    assert_one_error("toml", "format = 'one'", "give a number");
}

TEST(required_field_and_max_count_are_held) {
    assert_one_error("toml", "\n[[flags]]\nx = 1", "2:1: error: this Flag has no 'team'; add it");
    assert_succeeds(scenes_check("sjson", "flags = [{team = 1} {team = 2}]"));
    scenes_write("components/banner.toml", "kind = 'Flag'\nteam = 1");
    assert_one_error(
        "sjson", "flags = [{team = 1} {team = 2}]\nnodes = {component = banner}",
        "test.sjson:2:9: error: there are too many of Flag (flags): a scene holds at most 2");
}

TEST(types_own_rule_sees_the_scene_and_points_at_the_value) {
    assert_succeeds(scenes_check("toml", "kind = 'Room'\nwidth = 200\n[flags]\nteam = 1\nx = 150"));
    assert_one_error("toml", "kind = 'Room'\n[flags]\nteam = 1\nx = 150\ny = 1",
                     "4:5: error: the flag is outside the room; move it left");
    assert_contains(assert_succeeds(scenes_check("toml", "flags.team = 0")).err,
                    "1:14: warning: nobody plays for team 0");
    assert_one_error("toml", "flags.team = 'red'",
                     "give a number"); // And no verdict on its default.
}

TEST(spawner_must_name_a_kind_or_component) {
    assert_one_error("sjson", "spawners = {type = Ghost}",
                     "1:20: error: there is no kind or component 'Ghost'");
    assert_one_error("sjson", "spawners = {}", "has no 'type'");
}

TEST(every_error_in_every_file_is_reported_once_in_order) {
    scenes_write("components/rat.toml", "kind = 'Token'\npoints = 'many'");
    scenes_write("scenes/a.sjson", "things = [");
    scenes_write("scenes/main.xml", "<scene kind='Room'>\n"
                                    "<node component='rat'/><node component='rat'/>\n"
                                    "<node name='Zoë' scale='x' colr='#ffffff'/>\n"
                                    "<node component='bat' name='Bat'>\n"
                                    "  <node kind='Sprite' texture='no.png'/>\n"
                                    "</node>\n"
                                    "<node kind='Camera' follow='Bat'/>\n"
                                    "<node kind='Flag' x='500' team='1'/>\n"
                                    "</scene>");
    Run run = assert_status(scenes_lathe("check"), 1);
    const char *at = run.err;
    const char *places[] = {"components/rat.toml:2:10", "scenes/a.sjson:1:10",
                            "scenes/main.xml:3:24",     "scenes/main.xml:3:28",
                            "scenes/main.xml:4:7",      "scenes/main.xml:5:31",
                            "scenes/main.xml:8:21"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_contains(at, format("%s: error: ", places[i]));
        at = strstr(at, places[i]);
    }
    assert_string_equal(run.out, "Checked 3 files: 7 errors.\n");
}

TEST(error_stays_on_one_line_whatever_text_it_quotes) {
    assert_one_error("toml", "nodes.kind = \"%s\\n%n\"", "there is no kind '%s %n'; ");
}

TEST(run_refuses_the_scene_that_check_refuses) {
    scenes_write("scenes/main.xml", THING("count", "-11"));
    assert_only_error(scenes_lathe("run", "--headless", "--steps", "1"),
                      "scenes/main.xml:2:45: error: 'count' is -11");
}

// Components

TEST(unknown_component_gets_the_nearest_name) {
    scenes_write("components/Spider.toml", "");
    assert_one_error("xml", IN_SCENE("<node component='Spidr' legs='8'/>"),
                     "2:7: error: there is no component 'Spidr'; did you mean 'Spider'?");
}

TEST(override_is_checked_against_the_components_kind) {
    scenes_write("components/gem.toml", "kind = 'Token'");
    assert_one_error("toml", "[nodes]\ncomponent = 'gem'\npoint = 1",
                     "test.toml:3:1: error: unknown key 'point': Token");
    assert_one_error("xml", IN_SCENE("<node component='gem' kind='Door'/>"),
                     "is a Token, not a Door");
}

TEST(component_that_contains_itself_is_refused_with_the_chain) {
    scenes_write("components/egg.xml", IN_SCENE("<node><node component='Hen'/></node>"));
    scenes_write("components/hen.toml", "nodes.component = 'egg'");
    assert_one_error(
        "toml", "nodes.component = 'hen'",
        "components/egg.xml:2:13: error: the component 'hen' contains itself (hen -> egg -> hen)");
    assert_only_error(scenes_lathe("check", scenes_write("components/me.toml", "component = 'ME'")),
                      "(me -> me)");
}

TEST(xml_component_holds_exactly_one_node) {
    const char *texts[] = {"<scene/>", IN_SCENE("<node/><node/>"), "<scene x='1'><node/></scene>",
                           "<scene kind='Token'><node/></scene>"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        scenes_write("components/part.xml", texts[i]);
        assert_only_error(scenes_lathe("check"), "holds exactly one <node>");
    }
}

TEST(components_nest_32_deep_and_no_deeper) {
    for (int i = 1; i <= 33; i++) {
        scenes_write(format("components/c%d.toml", i),
                     i == 1 ? "" : format("nodes.component = 'c%d'", i - 1));
    }
    assert_succeeds(scenes_check("toml", "nodes.component = 'c32'"));
    assert_one_error("toml", "nodes.component = 'c33'", "nested more than 32 deep");
}

TEST(scene_holds_a_million_nodes_and_no_more) {
    // Level n holds itself and ten of the level below: 1, 11, 111 and so on.
    for (int level = 0; level < 12; level++) {
        const char *one = level ? format("{component = c%d}", level - 1) : "";
        const char *five = format("%s%s%s%s%s", one, one, one, one, one);
        scenes_write(format("components/c%d.sjson", level), format("nodes = [%s%s]", five, five));
    }
    const char *three = "{component = c5} {component = c5} {component = c5}";
    const char *nine = format("%s %s %s", three, three, three);
    assert_succeeds(scenes_check("sjson", format("nodes = [%s]", nine)));
    assert_one_error("sjson", format("nodes = [%s {}]", nine), "more than 1000000 nodes");
    assert_one_error("sjson", "nodes = {component = c11}", "more than 1000000 nodes");
}

TEST(a_component_that_would_spawn_itself_is_refused) {
    scenes_write("components/hen.toml", "[[spawners]]\ntype = 'egg'");
    scenes_write("components/egg.toml", "[[spawners]]\ntype = 'Hen'");
    assert_one_error("toml", "[[spawners]]\ntype = 'hen'", "'hen' would spawn itself");
}

// Mistakes of people who are new to Lathe

TEST(component_given_as_a_kind_is_told_its_key) {
    scenes_write("components/bug.toml", "kind = 'Token'");
    assert_one_error("xml", IN_SCENE("<node kind='bug'/>"), "write component=\"bug\"");
}

TEST(type_given_for_kind_is_told_so) {
    assert_one_error("xml", IN_SCENE("<node type='Token'/>"), "did you mean 'kind'?");
}

TEST(comma_in_a_vector_gets_both_readings) {
    assert_one_error(
        "xml", IN_SCENE("<node position='50,150'/>"),
        "decimal comma in \"50,150\"; write \"50 150\" for separate numbers, or 50.150");
}

TEST(missing_asset_gets_the_path_of_its_namesake) {
    assert_one_error("xml", IN_SCENE("<node kind='Sprite' texture='keg.png'/>"),
                     "'keg.png' is missing; did you mean 'assets/keg.png'?");
}

TEST(missing_default_asset_names_the_type_that_gives_it) {
    scenes_write("scripts/moth.c",
                 "#include <lathe.h>\n"
                 "typedef struct { LtSprite sprite; } Moth;\n"
                 "typedef struct { Moth moth; } BigMoth;\n"
                 "LT_NODE_TYPE(Moth, LtSprite, .defaults = {.sprite.texture = \"moth.png\"});\n"
                 "LT_NODE_TYPE(BigMoth, Moth, .max_count = 1);\n");
    assert_one_error("xml", IN_SCENE("<node kind='BigMoth'/>"),
                     "'moth.png', the default of Moth in scripts/moth.c, is missing; add the file");
}

TEST(a_region_outside_its_picture_is_a_warning) {
    Run run = scenes_check(
        "xml",
        IN_SCENE("<node kind='Sprite' texture='assets/keg.png' region_position='0 1'/>\n<node "
                 "kind='Sprite' texture='assets/keg.png' region_position='0 900'/>"));
    assert_int_equal(count_occurrences(assert_succeeds(run).err, "warning"), 1);
    assert_contains(run.err, "test.xml:3:62: warning: the region is outside assets/keg.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_component_that_would_spawn_itself_is_refused),
        SCENE_TEST(unknown_key_is_an_error_with_the_nearest_name),
        SCENE_TEST(field_with_another_name_in_files_is_not_known_by_its_members),
        SCENE_TEST(value_given_twice_under_any_two_names_is_an_error),
        SCENE_TEST(unknown_kind_with_no_base_is_one_error),
        SCENE_TEST(script_twice_on_one_node_is_refused),
        SCENE_TEST(list_holds_only_nodes_of_its_kind),
        SCENE_TEST(xml_of_the_wrong_shape_says_what_belongs_there),
        SCENE_TEST(value_of_the_wrong_type_says_what_to_give),
        SCENE_TEST(decimal_comma_is_named),
        SCENE_TEST(number_pasted_from_a_document_names_its_odd_character),
        SCENE_TEST(number_that_is_not_finite_is_refused),
        SCENE_TEST(number_must_fit_its_range_and_its_c_type),
        SCENE_TEST(text_or_list_that_does_not_fit_is_refused_not_cut),
        SCENE_TEST(ref_must_name_exactly_one_node),
        SCENE_TEST(missing_or_broken_asset_is_an_error_that_names_its_path),
        SCENE_TEST(missing_optional_assets_give_one_warning_a_scene),
        SCENE_TEST(player_group_in_another_letter_case_is_a_warning),
        SCENE_TEST(newer_format_is_the_only_error_reported),
        SCENE_TEST(required_field_and_max_count_are_held),
        SCENE_TEST(types_own_rule_sees_the_scene_and_points_at_the_value),
        SCENE_TEST(spawner_must_name_a_kind_or_component),
        SCENE_TEST(every_error_in_every_file_is_reported_once_in_order),
        SCENE_TEST(error_stays_on_one_line_whatever_text_it_quotes),
        SCENE_TEST(run_refuses_the_scene_that_check_refuses),
        SCENE_TEST(unknown_component_gets_the_nearest_name),
        SCENE_TEST(override_is_checked_against_the_components_kind),
        SCENE_TEST(component_that_contains_itself_is_refused_with_the_chain),
        SCENE_TEST(xml_component_holds_exactly_one_node),
        SCENE_TEST(components_nest_32_deep_and_no_deeper),
        SCENE_TEST(scene_holds_a_million_nodes_and_no_more),
        SCENE_TEST(component_given_as_a_kind_is_told_its_key),
        SCENE_TEST(type_given_for_kind_is_told_so),
        SCENE_TEST(comma_in_a_vector_gets_both_readings),
        SCENE_TEST(missing_asset_gets_the_path_of_its_namesake),
        SCENE_TEST(missing_default_asset_names_the_type_that_gives_it),
        SCENE_TEST(a_region_outside_its_picture_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
