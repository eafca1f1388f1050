// The world that a good scene gives, in each syntax.
#include "support/german.h"
#include "support/play.h"
#include "support/scenes.h"
#include "tools/scene/convert.h"

#include <stdlib.h>

#define assert_near(value, wanted) assert_float_equal(value, wanted, 1e-6)
#define assert_vec2(vector, a, b) (assert_near((vector).x, a), assert_near((vector).y, b))
#define assert_vec3(vector, a, b, c) (assert_vec2(vector, a, b), assert_near((vector).z, c))

static void *present(void *found, const char *what) {
    if (!found) {
        fail_msg("the scene has no %s", what);
        abort();
    }
    return found;
}

static LtNode *node(const char *path) {
    return present(lt_node_find(NULL, path), path);
}

#define node_as(path, Kind) ((Kind *)present(lt_node_as(node(path), Kind), #Kind))
#define script_of(path, Script) ((Script *)present(lt_node_get_script(node(path), Script), #Script))
#define first(Type) ((Type *)present(lt_find(Type), #Type))

static uint32_t rgba(LtColor color) {
    return (uint32_t)color.r << 24 | color.g << 16 | color.b << 8 | color.a;
}

// The nodes under `parent` as "Name:Kind(children)".
static const char *outline(const LtNode *parent) {
    const char *text = "";
    LT_EACH_CHILD (parent, child) {
        text =
            format("%s%s%s:%s%s", text, *text ? " " : "", lt_node_name(child), lt_node_kind(child),
                   lt_node_first_child(child) ? format("(%s)", outline(child)) : "");
    }
    return text;
}

static const char rat[] =
    IN_SCENE("<node kind='Token' hitbox='6 4' group='vermin'>"
             "  <prop name='points' value='9'/>"
             "  <script name='Fuse'><prop name='seconds' value='20'/></script>"
             "  <node name='Tail' position='-3 0'/>"
             "</node>");

// The manual's examples

TEST(xml_example_gives_its_nodes_fields_and_scripts) {
    scenes_write("components/rat.xml", rat);
    scenes_play(
        "xml",
        "<scene format=\"1\">\n"
        "  <node kind=\"CharacterMover\" name=\"Miner\" position=\"8 200\" hitbox=\"12 14\" "
        "group=\"player\"/>\n"
        "  <node kind=\"Sprite\" name=\"Keg\" position=\"40 200\" texture=\"assets/keg.png\">\n"
        "    <script name=\"Wobble\"/>\n"
        "    <script name=\"Fuse\"><prop name=\"seconds\" value=\"1.5\"/></script>\n"
        "  </node>\n"
        "  <node kind=\"Token\" baseKind=\"Sprite\" name=\"Prize\"><prop name=\"points\" "
        "value=\"5\"/></node>\n"
        "  <node kind=\"Node\" name=\"Zone\" position=\"90 200\" hitbox=\"8 8\"/>\n"
        "  <node kind=\"Door\" name=\"Exit\" position=\"300 200\" scene=\"cellar\" "
        "pair=\"Stairs\"/>\n"
        "  <node component=\"Rat\" name=\"Boss\" scale=\"2 2\"/>\n"
        "</scene>\n");
    assert_lacks(play_log(), "warning");
    assert_string_equal(outline(lt_root()), "Miner:CharacterMover Keg:Sprite Prize:Token Zone:Node "
                                            "Exit:Door Boss:Token(Tail:Node)");
    assert_ptr_equal(lt_player(), node("Miner"));
    assert_vec3(node("Miner")->position, 8, 200, 0);
    assert_vec3(node("Miner")->hitbox, 12, 14, 0);
    assert_string_equal(node_as("Keg", LtSprite)->texture, "assets/keg.png");
    assert_non_null(lt_node_get_script(node("Keg"), Wobble));
    assert_near(script_of("Keg", Fuse)->seconds, 1.5);
    assert_int_equal(node_as("Prize", Token)->points, 5);
    assert_string_equal(node_as("Exit", LtDoor)->pair, "Stairs");
    assert_vec3(node("Boss")->scale, 2, 2, 1);
}

TEST(toml_example_gives_a_token_with_its_defaults) {
    scenes_play("toml", "[[tokens]]\nx = 46.0\ny = 236.0\n");
    assert_string_equal(outline(lt_root()), "Token:Token");
    assert_vec3(node("Token")->position, 46, 236, 0);
    assert_vec3(node("Token")->hitbox, 16, 16, 0);
    assert_int_equal(first(Token)->points, 250);
}

TEST(sjson_example_gives_a_door_and_spawns_a_component) {
    scenes_write("components/Rat.xml", rat);
    scenes_play(
        "sjson",
        "doors = [\n"
        "    { pos = [1, 0, 2.5], name = \"CellarDoor\", pair = \"Exit\", scene = \"cellar\" }\n"
        "]\n"
        "spawners = [ { type = \"Rat\", pos = [3, 0, 1] } ]\n");
    assert_vec3(node("CellarDoor")->position, 1, 0, 2.5);
    assert_string_equal(first(LtDoor)->scene, "cellar");
    play_steps(3);
    assert_string_equal(outline(lt_root()), "CellarDoor:Door Spawner:Spawner Rat:Token(Tail:Node)");
    assert_vec3(node("Rat")->position, 3, 0, 1);
    assert_int_equal(first(Token)->points, 9);
}

// Every sort of field

static const struct {
    const char *extension, *text;
} full_scenes[] = {
    {"xml",
     "<scene format='1' kind='Room'>\n<prop name='width' value='640'/>\n"
     "<node kind='Thing' name='Zoë' position='1.5 -2 3' visible='false' group='a b'>\n"
     "<prop name='count' value='-3'/><prop name='tiny' value='-128'/>\n"
     "<prop name='port' value='65535'/><prop name='big' value='9007199254740993'/>\n"
     "<prop name='ratio' value='0.1'/><prop name='exact' value='0.123456789012345'/>\n"
     "<prop name='lit' value='true'/><prop name='mood' value='asleep'/>\n"
     "<prop name='tag' value='café'/><prop name='note' value='&lt;\"%s\"&#10;\\ &amp;'/>\n"
     "<prop name='picture' value='assets/keg.png'/><prop name='size' value='10'/>\n"
     "<prop name='spin' value='4 5'/><prop name='tint' value='#ff800040'/>\n"
     "<prop name='target' value='Prize'/><prop name='top_speed' value='12.5'/>\n"
     "<prop name='physics.gravity' value='9.75'/><prop name='gaps' value='1 2 3'/>\n"
     "<prop name='moods' value='angry calm'/><prop name='lines' value='one, two; three'/>\n"
     "<prop name='route' value='1 2; 3 4'/><prop name='shades' value='#010203 #04050607'/>\n"
     "<prop name='friends' value='Prize; Hat'/>\n"
     "<script name='Wobble'/><script name='Fuse'><prop name='seconds' value='1.5'/></script>\n"
     "<node kind='Sprite' name='Hat'/>\n</node>\n<node kind='Token' name='Prize'/>\n</scene>\n"},
    {"toml", "format_version = 1\nkind = 'Room'\nwidth = 640\n[[things]]\nname = 'Zoë'\n"
             "x = 1.5\ny = -2\nz = 3\nvisible = false\ngroup = ['a', 'b']\n"
             "count = -3\ntiny = -128\nport = 65535\nbig = 9007199254740993\nratio = 0.1\n"
             "exact = 0.123456789012345\nlit = true\nmood = 'asleep'\ntag = 'café'\n"
             "note = '''<\"%s\"\n\\ &'''\npicture = 'assets/keg.png'\nsize = [10]\n"
             "spin = { x = 4, y = 5 }\ntint = '#ff800040'\ntarget = 'Prize'\ntop_speed = 12.5\n"
             "physics.gravity = 9.75\ngaps = [1, 2, 3]\nmoods = ['angry', 'calm']\n"
             "lines = ['one, two', 'three']\nroute = [[1, 2], [3, 4]]\n"
             "shades = ['#010203', '#04050607']\nfriends = ['Prize', 'Hat']\n"
             "scripts = ['Wobble', { name = 'Fuse', seconds = 1.5 }]\n"
             "[[things.sprites]]\nname = 'Hat'\n[tokens]\nname = 'Prize'\n"},
    {"sjson",
     "format = 1 kind = Room width = 640\nthings = [{\nname = 'Zoë' pos = [1.5 -2 3]\n"
     "visible = false group = 'a b'\ncount = -3 tiny = -128 port = 65535 big = 9007199254740993\n"
     "ratio = 0.1 exact = 0.123456789012345 lit = true mood = 2 tag = 'café'\n"
     "note = '<\"%s\"\\n\\\\ &' picture = 'assets/keg.png' size = {x = 10} spin = [4 5]\n"
     "tint = '#ff800040' target = Prize top_speed = 12.5 physics = {gravity = 9.75}\n"
     "gaps = [1 2 3] moods = [angry calm] lines = ['one, two' three] route = [[1 2] [3 4]]\n"
     "shades = ['#010203' '#04050607'] friends = [Prize Hat]\n"
     "scripts = [Wobble {name = Fuse seconds = 1.5}]\nsprites = {name = Hat}\n}]\n"
     "nodes = [{kind = Token name = Prize}]\n"},
};

static void assert_full_lists(const Thing *thing) {
    assert_int_equal(thing->gaps.count, 3);
    assert_memory_equal(thing->gaps.items, ((int[]){1, 2, 3, 0}), sizeof thing->gaps.items);
    assert_int_equal(thing->moods.count, 2);
    assert_int_equal(thing->moods.items[0], ANGRY);
    assert_int_equal(thing->lines.count, 2);
    assert_string_equal(thing->lines.items[0], "one, two");
    assert_string_equal(thing->lines.items[1], "three");
    assert_int_equal(thing->route.count, 2);
    assert_vec2(thing->route.items[1], 3, 4);
    assert_int_equal(rgba(thing->shades.items[0]), 0x010203ff);
    assert_int_equal(rgba(thing->shades.items[1]), 0x04050607);
    assert_int_equal(thing->friends.count, 2);
    assert_ptr_equal(lt_ref_get(thing->friends.items[1]), node("Zoë/Hat"));
}

static void assert_full_world(void) {
    assert_lacks(play_log(), "warning");
    assert_string_equal(outline(lt_root()), "Zoë:Thing(Hat:Sprite) Prize:Token");
    assert_ptr_equal(first(Room), lt_root());
    assert_near(first(Room)->width, 640);
    const Thing *thing = first(Thing);
    assert_vec3(thing->node.position, 1.5, -2, 3);
    assert_false(thing->node.visible);
    assert_true(lt_group_has("a", &thing->node) && lt_group_has("b", &thing->node));
    assert_int_equal(thing->count, -3);
    assert_true(thing->tiny == -128);
    assert_int_equal(thing->port, 65535);
    assert_int_equal(thing->big, 9007199254740993);
    assert_true(thing->ratio == 0.1F && thing->exact == 0.123456789012345 && thing->lit);
    assert_int_equal(thing->mood, ASLEEP);
    assert_string_equal(thing->tag, "café");
    assert_string_equal(thing->note, "<\"%s\"\n\\ &");
    assert_vec2(lt_image_size(thing->picture), 2, 2);
    assert_vec2(thing->size, 10, 4);
    assert_vec3(thing->spin, 4, 5, 3);
    assert_int_equal(rgba(thing->tint), 0xff800040);
    assert_ptr_equal(lt_ref_get(thing->target), node("Prize"));
    assert_near(thing->speed, 12.5);
    assert_near(thing->gravity, 9.75);
    assert_non_null(lt_node_get_script(&thing->node, Wobble));
    assert_near(script_of("Zoë", Fuse)->seconds, 1.5);
    assert_full_lists(thing);
}

TEST(three_spellings_give_the_same_world_with_every_sort_of_field) {
    for (size_t i = 0; i < G_N_ELEMENTS(full_scenes); i++) {
        scenes_play(full_scenes[i].extension, full_scenes[i].text);
        assert_full_world();
    }
}

TEST(file_saved_on_windows_gives_the_same_world) {
    for (size_t i = 0; i < G_N_ELEMENTS(full_scenes); i++) {
        g_autoptr(GString) text = g_string_new(full_scenes[i].text);
        g_string_replace(text, "\n", "\r\n", 0);
        g_autofree char *extension = g_ascii_strup(full_scenes[i].extension, -1);
        scenes_play(extension, format("\xef\xbb\xbf\r\n%s \t\r\n\r\n", text->str));
        assert_full_world();
    }
}

TEST(german_locale_changes_no_value_and_no_message) {
    const char *catalog = assert_succeeds(scenes_lathe("catalog", "--json")).out;
    german_begin();
    for (size_t i = 0; i < G_N_ELEMENTS(full_scenes); i++) {
        scenes_play(full_scenes[i].extension, full_scenes[i].text);
        assert_full_world();
    }
    // `lathe` stays in the C locale unless a script, or a library, takes it out.
    scenes_write("scripts/locale.c",
                 "#include <locale.h>\n#include <stdio.h>\n"
                 "__attribute__((constructor)) static void localize(void) {\n"
                 "    setlocale(LC_ALL, \"\");\n    fprintf(stderr, \"half: %.1f\\n\", 0.5);\n}\n");
    Run run = assert_succeeds(scenes_lathe("catalog", "--json"));
    assert_contains(run.err, "half: 0,5");
    assert_string_equal(run.out, catalog);
    assert_one_error("toml", "things.ratio = 2.5",
                     "is 2.5, which is out of range; give a number from 0.1 to 2");
    german_end();
}

TEST(field_that_is_not_given_keeps_its_default) {
    scenes_play("json", "{\"things\": [{}, {\"gaps\": []}]}");
    const Thing *thing = first(Thing);
    assert_int_equal(thing->count, 7);
    assert_vec3(thing->node.scale, 1, 1, 1);
    assert_int_equal(thing->gaps.count, 2);
    assert_int_equal(thing->gaps.items[1], 9);
    assert_null(lt_ref_get(thing->target));
    assert_int_equal(((Thing *)lt_node_next_sibling(&thing->node))->gaps.count, 0);
}

static const Thing *thing_with(const char *name, const char *value) {
    scenes_play("xml", format(IN_SCENE("<node kind='Thing'><prop name='%s' value='%s'/></node>"),
                              name, value));
    return first(Thing);
}

TEST(other_spellings_of_a_number_give_the_same_value) {
    const char *languages[] = {"100", "+100",  " 100 ", "100.", "100.0",
                               "1e2", "1E+02", "0100",  "0x64", "100.0f"};
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        assert_int_equal(thing_with("count", languages[i])->count, 100);
    }
    assert_int_equal(thing_with("big", " 9007199254740993 ")->big, 9007199254740993);
    assert_vec2(thing_with("size", " .5,&#9;2 ")->size, 0.5, 2);
    scenes_play("toml", "[things]\ncount = 1_00.0\nport = 0xff\nratio = 2");
    assert_true(first(Thing)->count == 100 && first(Thing)->port == 255 &&
                first(Thing)->ratio == 2);
}

TEST(short_decimals_round_exactly_as_strtod_does) {
    static const LtField field = {
        .type_ = LT_VALUE_FLOAT, .size_ = sizeof(double), .min = -HUGE_VAL, .max = HUGE_VAL};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new(i % 2 ? "-" : "");
        for (int digits = g_rand_int_range(random, 1, 19); digits > 0; digits--) {
            g_string_append_c(text, (char)('0' + g_rand_int_range(random, 0, 10)));
        }
        g_string_insert_c(text, g_rand_int_range(random, i % 2, (int)text->len + 1), '.');
        Value value = {0};
        assert_true(convert_value(&(Syntax){.kind = SYNTAX_TEXT, .text = text->str}, &field, "x",
                                  &value, &(Problems){0}));
        assert_true(value.number == g_ascii_strtod(text->str, NULL));
    }
}

TEST(xml_list_takes_spaces_semicolons_and_a_last_semicolon) {
    const char *languages[] = {"1 2", "1;2", " 1 ; 2 ", "1, 2", "1; 2;"};
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        const Thing *thing = thing_with("gaps", languages[i]);
        assert_int_equal(thing->gaps.count, 2);
        assert_int_equal(thing->gaps.items[1], 2);
    }
    assert_int_equal(thing_with("route", "1 2; 3 4; ")->route.count, 2);
    assert_int_equal(thing_with("gaps", " ")->gaps.count, 0);
}

TEST(keys_kinds_scripts_and_enums_take_any_letter_case) {
    scenes_play("xml",
                "<Scene Format='1'><NODE KIND='thing' Name='A' POSITION='1 2' Body='One_Way'>"
                "<Prop Name='MOOD' Value='Angry'/><prop name='Lit' value='True'/>"
                "<prop name='tint' value='#AAbbCC'/><Script NAME='fuse'/></NODE></Scene>");
    const Thing *thing = node_as("A", Thing);
    assert_true(thing->mood == ANGRY && thing->lit && thing->node.body == LT_BODY_ONE_WAY);
    assert_int_equal(rgba(thing->tint), 0xaabbccff);
    assert_vec2(thing->node.position, 1, 2);
    assert_near(script_of("A", Fuse)->seconds, 3);

    scenes_play("toml", "FORMAT = 1\n[[Things]]\nX = 4\nMood = 'ASLEEP'\nPhysics.Gravity = 2");
    assert_true(first(Thing)->mood == ASLEEP && first(Thing)->gravity == 2);
    assert_near(node("Thing")->position.x, 4);
}

TEST(spaces_around_the_name_of_a_kind_script_or_field_change_nothing) {
    scenes_play(
        "xml",
        IN_SCENE(
            "<node kind=' Token '><prop name='points ' value='1'/><script name=' Fuse'/></node>"));
    assert_int_equal(first(Token)->points, 1);
    assert_non_null(lt_find(Fuse));
}

TEST(former_name_is_still_read) {
    assert_near(thing_with("velocity", "8")->speed, 8);
    scenes_play("toml", "things.velocity = 9");
    assert_near(first(Thing)->speed, 9);
}

TEST(flat_nodes_come_in_file_order_across_lists) {
    scenes_play("toml", "[[tokens]]\nname = 'A'\n[[doors]]\nname = 'B'\n[[tokens]]\nname = 'C'\n"
                        "[[nodes]]\nname = 'D'\nkind = 'Camera'\n");
    assert_string_equal(outline(lt_root()), "A:Token B:Door C:Token D:Camera");
}

// Refs

#define AIMING(name, target, children)                                                             \
    "<node kind='Thing' name='" name "' target='" target "'>" children "</node>"

static LtNode *target_of(const char *path) {
    return lt_ref_get(node_as(path, Thing)->target);
}

TEST(ref_finds_a_child_then_a_sibling_then_any_node_in_the_file) {
    scenes_play("xml", IN_SCENE(AIMING("A", "X", "<node name='X'/>")  //
                                AIMING("B", "X", "")                  //
                                AIMING("C", "Deep", "")               //
                                AIMING("D", "A/X", "")                //
                                "<node name='X'><node name='Deep'/>"  //
                                AIMING("E", "../../B", "")            //
                                AIMING("F", "/X", "<node name='X'/>") //
                                AIMING("G", "", "") "</node>"));
    assert_ptr_equal(target_of("A"), node("/A/X"));
    assert_ptr_equal(target_of("B"), node("/X"));
    assert_ptr_equal(target_of("C"), node("/X/Deep"));
    assert_ptr_equal(target_of("D"), node("/A/X"));
    assert_ptr_equal(target_of("E"), node("/B"));
    assert_ptr_equal(target_of("F"), node("/X"));
    assert_null(target_of("G"));
}

TEST(refs_in_a_component_stay_in_their_instance_whatever_it_renames_or_adds) {
    scenes_write(
        "components/crab.xml",
        IN_SCENE(AIMING("Body", "Claw", "<node name='Arm'>" AIMING("Claw", "Body", "") "</node>")));
    scenes_play("xml", IN_SCENE("<node component='crab' name='One'/>"
                                "<node component='crab' name='Two'><node name='Claw'/></node>"));
    assert_ptr_equal(target_of("One"), node("One/Arm/Claw"));
    assert_ptr_equal(target_of("Two"), node("Two/Arm/Claw"));
    assert_ptr_equal(target_of("One/Arm/Claw"), node("One"));
    assert_ptr_equal(target_of("Two/Arm/Claw"), node("Two"));
}

TEST(names_inside_components_do_not_clash_with_the_scenes_own) {
    scenes_write("components/rat.xml", rat);
    scenes_play("xml", IN_SCENE("<node component='rat' name='Boss'/>"
                                "<node name='Kite'><node name='Tail'/></node>" //
                                AIMING("A", "Tail", "") AIMING("B", "Boss/Tail", "")));
    assert_ptr_equal(target_of("A"), node("Kite/Tail"));
    assert_ptr_equal(target_of("B"), node("Boss/Tail"));
}

// Components

TEST(instance_in_any_language_overrides_a_component_in_any_language) {
    const char *components[][2] = {
        {"components/rat.xml", rat},
        {"components/beasts/RAT.toml",
         "kind = 'Token'\nhitbox = [6, 4]\ngroup = 'vermin'\npoints = 9\n"
         "scripts = { name = 'Fuse', seconds = 20 }\n[[nodes]]\nname = 'Tail'\nx = -3\n"},
        {"components/Rat.json",
         "kind = Token hitbox = [6 4] group = vermin points = 9\n"
         "scripts = [{name = Fuse seconds = 20}] nodes = [{name = Tail x = -3}]"}};
    const char *scenes[][2] = {
        {"xml", IN_SCENE("<node component='rAt' name='Boss' hitbox='12' group='boss'>"
                         "<prop name='points' value='90'/><script name='Wobble'/>"
                         "<script name='Fuse'><prop name='seconds' value='1'/></script>"
                         "<node name='Crown'/></node><node component='rat' name='Plain'/>")},
        {"toml", "[[tokens]]\ncomponent = 'rAt'\nname = 'Boss'\nhitbox = [12]\ngroup = 'boss'\n"
                 "points = 90\nscripts = ['Wobble', { name = 'Fuse', seconds = 1 }]\n"
                 "nodes.name = 'Crown'\n[[nodes]]\ncomponent = 'rat'\nname = 'Plain'\n"},
        {"sjson", "nodes = [{component = rAt name = Boss hitbox = [12] group = boss points = 90\n"
                  "scripts = [Wobble {name = Fuse seconds = 1}] nodes = {name = Crown}}\n"
                  "{component = rat name = Plain}]"}};
    for (size_t i = 0; i < 9; i++) {
        scenes_reset(NULL);
        scenes_write(components[i / 3][0], components[i / 3][1]);
        scenes_play(scenes[i % 3][0], scenes[i % 3][1]);
        assert_string_equal(outline(lt_root()),
                            "Boss:Token(Tail:Node Crown:Node) Plain:Token(Tail:Node)");
        assert_vec2(node("Boss")->hitbox, 12, 4);
        assert_int_equal(node_as("Boss", Token)->points, 90);
        assert_near(script_of("Boss", Fuse)->seconds, 1);
        assert_non_null(lt_node_get_script(node("Boss"), Wobble));
        assert_true(lt_group_count("vermin") == 2 && lt_group_count("boss") == 1);
        assert_int_equal(node_as("Plain", Token)->points, 9);
        assert_near(script_of("Plain", Fuse)->seconds, 20);
        assert_near(node("Plain/Tail")->position.x, -3);
    }
}

TEST(component_can_be_built_on_another) {
    scenes_write("components/rat.xml", rat);
    scenes_write("components/king.toml", "component = 'rat'\npoints = 500\nscale = [3]");
    scenes_play("toml", "[[nodes]]\ncomponent = 'King'\nscale = { y = 2 }");
    assert_int_equal(first(Token)->points, 500);
    assert_vec3(first(Token)->sprite.node.scale, 3, 2, 1);
    assert_string_equal(outline(lt_root()), "king:Token(Tail:Node)");
}

TEST(accented_component_name_takes_any_letter_case_and_unicode_form) {
    scenes_write("components/Ka\u0308fer.xml", rat); // As macOS spells it.
    scenes_play("toml", "nodes.component = 'KÄFER'");
    assert_int_equal(first(Token)->points, 9);
}

TEST(spawner_and_code_spawn_kinds_and_components_in_any_letter_case) {
    scenes_write("components/Rat.xml", rat);
    scenes_play("sjson", "spawners = [{type = thing x = 5} {type = RAT y = 6}]");
    play_steps(5);
    assert_string_equal(outline(lt_root()),
                        "Spawner:Spawner Spawner:Spawner Thing:Thing Rat:Token(Tail:Node)");
    assert_vec2(node("Thing")->position, 5, 0);
    assert_vec2(node("Rat")->position, 0, 6);
    assert_string_equal(outline(present(lt_node_spawn(NULL, "rat"), "rat")), "Tail:Node");
}

TEST(project_chooses_the_kinds_of_flat_roots_and_components) {
    scenes_write("lathe.toml", "root_kind = 'room'\ncomponent_kind = 'Token'");
    scenes_write("components/gem.toml", "points = 3");
    scenes_play("toml", "width = 50\nnodes.component = 'gem'");
    assert_near(first(Room)->width, 50);
    assert_int_equal(node_as("gem", Token)->points, 3);
}

// Code that has gone

TEST(kind_that_is_gone_runs_as_its_base_with_one_warning) {
    scenes_play("xml",
                IN_SCENE("<node kind='Gem' baseKind='Sprite' name='A' position='1 2' frame='3'>"
                         "<prop name='worth' value='5'/><prop name='size' value='big'/>"
                         "<prop name='x' value='marks the spot'/><prop name='name' value='Ruby'/>"
                         "<script name='Fuse'/><node name='Glint'/></node>"));
    assert_contains(
        play_log(),
        "test.xml:2:7: warning: the code has no kind 'Gem', so this node runs as a Sprite");
    assert_int_equal(count_occurrences(play_log(), "warning"), 1);
    assert_string_equal(outline(lt_root()), "A:Sprite(Glint:Node)");
    assert_vec2(node("A")->position, 1, 2);
    assert_int_equal(node_as("A", LtSprite)->frame, 3);
    assert_non_null(lt_node_get_script(node("A"), Fuse));
}

TEST(script_that_is_gone_is_left_out_with_a_warning) {
    scenes_play("toml",
                "[nodes]\nname = 'A'\nscripts = [{ name = 'Fuze', seconds = 1 }, 'Wobble']");
    assert_contains(play_log(), "test.toml:3:12: warning: the code has no script 'Fuze'");
    assert_contains(play_log(), "did you mean 'Fuse'?");
    assert_null(lt_node_get_script(node("A"), Fuse));
    assert_non_null(lt_node_get_script(node("A"), Wobble));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(xml_example_gives_its_nodes_fields_and_scripts),
        SCENE_TEST(toml_example_gives_a_token_with_its_defaults),
        SCENE_TEST(sjson_example_gives_a_door_and_spawns_a_component),
        SCENE_TEST(three_spellings_give_the_same_world_with_every_sort_of_field),
        SCENE_TEST(file_saved_on_windows_gives_the_same_world),
        SCENE_TEST(german_locale_changes_no_value_and_no_message),
        SCENE_TEST(field_that_is_not_given_keeps_its_default),
        SCENE_TEST(other_spellings_of_a_number_give_the_same_value),
        SCENE_TEST(short_decimals_round_exactly_as_strtod_does),
        SCENE_TEST(xml_list_takes_spaces_semicolons_and_a_last_semicolon),
        SCENE_TEST(keys_kinds_scripts_and_enums_take_any_letter_case),
        SCENE_TEST(spaces_around_the_name_of_a_kind_script_or_field_change_nothing),
        SCENE_TEST(former_name_is_still_read),
        SCENE_TEST(flat_nodes_come_in_file_order_across_lists),
        SCENE_TEST(ref_finds_a_child_then_a_sibling_then_any_node_in_the_file),
        SCENE_TEST(refs_in_a_component_stay_in_their_instance_whatever_it_renames_or_adds),
        SCENE_TEST(names_inside_components_do_not_clash_with_the_scenes_own),
        SCENE_TEST(instance_in_any_language_overrides_a_component_in_any_language),
        SCENE_TEST(component_can_be_built_on_another),
        SCENE_TEST(accented_component_name_takes_any_letter_case_and_unicode_form),
        SCENE_TEST(spawner_and_code_spawn_kinds_and_components_in_any_letter_case),
        SCENE_TEST(project_chooses_the_kinds_of_flat_roots_and_components),
        SCENE_TEST(kind_that_is_gone_runs_as_its_base_with_one_warning),
        SCENE_TEST(script_that_is_gone_is_left_out_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
