// Edits that reach several files: renames, links, old keys, replacing, importing and settings.
#include "support/open_scenes.h"
#include "tools/project/files.h"
#include "tools/refactor/scene_edits.h"
#include "tools/refactor/search.h"
#include "tools/refactor/settings_edit.h"

static const char *folder;
static Project *project;
static GPtrArray *scenes;
static Problems *const problems = &open_scenes_problems;

static void adopt(void *user G_GNUC_UNUSED, OpenScene *scene) {
    g_ptr_array_add(scenes, scene);
}

static SceneSet begin(const char *settings) {
    static TypeTable *table;
    table = table ? table : types_build(NULL, NULL, problems);
    types_use(table);
    g_clear_pointer(&scenes, g_ptr_array_unref);
    project_free(project);
    folder = scratch_folder();
    write_file(folder, "lathe.toml", settings);
    project = project_open(folder, problems);
    scenes = g_ptr_array_new_with_free_func((GDestroyNotify)open_scene_free);
    return (SceneSet){project, scenes, adopt, NULL};
}

static OpenScene *open_file(const char *name, const char *text) {
    adopt(NULL, open_scene_load(project, write_file(folder, name, text),
                                g_str_has_prefix(name, "components"), problems));
    return scenes->pdata[scenes->len - 1];
}

static const char *text_of(const char *name) {
    return read_file(format("%s/%s", folder, name));
}

TEST(a_doors_name_is_followed_in_other_scenes_and_in_maps) {
    SceneSet set = begin("");
    write_file(folder, "scenes/cave.toml",
               "[[doors]]\nscene = 'main'\npair = 'In'\n[[doors]]\nscene = 'cave'\npair = 'In'\n");
    write_file(folder, "scenes/idle.xml",
               "<scene format='1'><node kind='Node' name='In'/></scene>");
    write_file(folder, "assets/a.tmj",
               "{\"layers\": [{\"objects\": [{\"properties\": [{\"name\": \"pair\", \"value\": "
               "\"In\"}, {\"name\": \"scene\", \"value\": \"main\"}]}]}]}");
    OpenScene *main =
        open_file("scenes/main.xml", "<scene format='1'><node kind='Door' name='In'/></scene>");
    assert_done(scenes_rename(set, main, 1, "Gate", problems));
    assert_int_equal(scenes->len, 2);
    OpenScene *cave = scenes->pdata[1];
    assert_contains(open_scenes_text(cave),
                    "'main'\npair = 'Gate'\n[[doors]]\nscene = 'cave'\npair = 'In'");
    assert_int_equal(open_scene_step_serial(cave, false), open_scene_step_serial(main, false));
    assert_contains(text_of("assets/a.tmj"), "\"In\"");
    assert_done(open_scene_save_together((OpenScene **)scenes->pdata, 2, problems));
    assert_contains(text_of("assets/a.tmj"), "\"Gate\"");
    assert_refused(scenes_rename(set, main, 1, "a/b", problems), "no '/'");
    assert_false(open_scene_is_dirty(cave) || open_scene_is_dirty(main));
}

TEST(refs_follow_a_node_that_is_renamed_in_a_component) {
    SceneSet set = begin("");
    write_file(folder, "components/Robot.xml",
               "<scene format='1'><node kind='Node'><node component='Arm' name='Left'/><node "
               "kind='Node' name='Hand'/></node></scene>");
    write_file(folder, "scenes/main.xml",
               "<scene format='1'><node component='Robot' name='R'/><node kind='Camera' "
               "follow='R/Left/Hand/Thumb'/><node kind='Camera' follow='R/Hand'/></scene>");
    OpenScene *arm = open_file(
        "components/Arm.xml", "<scene format='1'><node kind='Node'><node kind='Node' "
                              "name='Hand'><node kind='Node' name='Thumb'/></node></node></scene>");
    assert_done(scenes_rename(set, arm, 1, "Claw", problems));
    assert_done(scenes_rename(set, arm, 2, "Tip", problems));
    assert_int_equal(scenes->len, 2);
    assert_contains(open_scenes_text(scenes->pdata[1]),
                    "follow='R/Left/Claw/Tip'/><node kind='Camera' follow='R/Hand'/>");
    SCOPED_VEC InnerNodes inner = open_scene_inner_nodes(scenes->pdata[1], 1);
    assert_int_equal(inner.count, 4);
    assert_string_equal(inner.items[2].path, "Left/Claw/Tip");
}

TEST(a_picked_door_leads_back) {
    SceneSet set = begin("");
    write_file(folder, "scenes/cave.xml",
               "<scene format='1'><node kind='Door' name='Out'/><node kind='Node'/></scene>");
    OpenScene *main = open_file(
        "scenes/main.xml", "<scene format='1'><node kind='Door' name='In' scene='cave'/></scene>");
    SceneLink link = {main, 1, type_by_name("Door"),
                      type_field(type_by_name("Door"), "pair", true)};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    scenes_list_link_ends(set, link, names);
    assert_int_equal(names->len, 1);
    assert_done(scenes_link(set, link, names->pdata[0], problems));
    assert_contains(open_scenes_text(main), "pair='Out'");
    assert_contains(open_scenes_text(scenes->pdata[1]), "name='Out' scene='main' pair='In'");
    assert_done(scenes_link(set, link, NULL, problems));
    assert_contains(open_scenes_text(main), "pair='Door'");
}

TEST(an_old_key_is_moved_or_dropped_in_every_scene) {
    SceneSet set = begin("");
    write_file(folder, "scenes/b.toml", "[[cameras]]\nlens = 2 # Near.\n\n[[sprites]]\nlens = 1\n");
    OpenScene *a = open_file(
        "scenes/a.xml",
        "<scene format='1'>\n <node kind='Camera' lens='3'>\n  <script name='Collider'>\n   <prop "
        "name='girth' value='4'/>\n  </script>\n </node>\n</scene>");
    SCOPED_VEC UnknownKeys keys = open_scene_unknown_keys(a, 1);
    assert_int_equal(keys.count, 2);
    assert_refused(scenes_resolve_key(set, keys.items[0], "visible", problems), "visible");
    assert_false(open_scene_is_dirty(a));
    assert_done(scenes_resolve_key(set, keys.items[0], "zoom", problems));
    assert_done(scenes_resolve_key(set, keys.items[1], NULL, problems));
    assert_contains(open_scenes_text(a), "<node kind='Camera' zoom='3'>");
    assert_lacks(open_scenes_text(a), "prop");
    assert_contains(open_scenes_text(scenes->pdata[1]), "zoom = 2");
    assert_contains(open_scenes_text(scenes->pdata[1]), "[[sprites]]\nlens = 1");
}

TEST(replacing_keeps_encodings_breaks_no_scene_and_can_be_taken_back) {
    begin("");
    write_file(folder, "scripts/a.c", "\xef\xbb\xbfint rat; // \xc3\xa9 Rat\r\nint rats;\r\n");
    write_file(folder, "scenes/a.xml",
               "<?xml version='1.0' encoding='ISO-8859-1'?><scene format='1'><node kind='Node' "
               "name='\xe9 rat'/></scene>");
    write_file(folder, "dist/a.txt", "rat");
    SearchQuery query = {"rat", .whole_words = true};
    SearchMatches matches = {0};
    assert_done(search_project(project, query, &matches, problems));
    assert_int_equal(matches.count, 3);
    assert_int_equal(matches.items[2].place.column, 15);
    search_matches_free(&matches);
    g_auto(FilePlan) bad = {0}, plan = {0};
    assert_refused(search_plan_replace(&bad, project, query, "a<b", problems) >= 0,
                   "scenes/a.xml would break");
    assert_int_equal(search_plan_replace(&plan, project, query, "\\0\xc3\xa0", problems), 3);
    assert_done(file_plan_apply(&plan, project, false, problems));
    assert_contains(text_of("scenes/a.xml"), "'\xe9 \\0\xe0'");
    assert_done(file_plan_apply(&plan, project, true, problems));
    assert_string_equal(text_of("scripts/a.c"),
                        "\xef\xbb\xbfint rat; // \xc3\xa9 Rat\r\nint rats;\r\n");
}

TEST(an_imported_map_brings_its_tilesets_and_their_pictures) {
    begin("");
    g_auto(FilePlan) plan = {0};
    assert_done(file_plan_copy(&plan, project, source_path("examples/top-down/assets/orchard.tmx"),
                               format("%s/assets/maps/a.tmx", folder), problems));
    assert_done(file_plan_apply(&plan, project, false, problems));
    assert_true(g_file_test(format("%s/assets/maps/terrain.png", folder), G_FILE_TEST_EXISTS));
    assert_done(file_plan_apply(&plan, project, true, problems));
    assert_false(g_file_test(format("%s/assets", folder), G_FILE_TEST_EXISTS));
}

static bool set_key(const char *name, const char *text) {
    size_t i = 0;
    while (!g_str_equal(project_key(i).field->name, name)) {
        i++;
    }
    g_auto(FilePlan) plan = {0};
    return settings_plan_key(&plan, project, project_key(i), text, problems) &&
           file_plan_apply(&plan, project, false, problems);
}

TEST(settings_change_only_their_own_text) {
    begin("# Mine.\r\nwindow = [ 640, 360 ] # Small.\r\nname = 'A'\r\n\r\n[input] # Keys.\r\nfire "
          "= [\"X\"]");
    assert_done(set_key("window", "800 360") && set_key("name", NULL) &&
                set_key("filter", "smooth") && set_key("gravity", "0 5"));
    assert_refused(set_key("window", "1 1"), "16");
    g_auto(FilePlan) plan = {0};
    assert_done(settings_plan_action(&plan, project, "my dash", (const char *[]){"Z", "PadA", NULL},
                                     problems) &&
                file_plan_apply(&plan, project, false, problems));
    assert_string_equal(
        text_of("lathe.toml"),
        "# Mine.\r\nwindow = [ 800, 360 ] # Small.\r\nfilter = \"smooth\"\r\n\r\n[input] # "
        "Keys.\r\nfire = [\"X\"]\r\n"
        "\"my dash\" = [ \"Z\", \"PadA\" ]\r\n\r\n[physics]\r\ngravity = [ 0, 5 ]\r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_doors_name_is_followed_in_other_scenes_and_in_maps),
        cmocka_unit_test(refs_follow_a_node_that_is_renamed_in_a_component),
        cmocka_unit_test(a_picked_door_leads_back),
        cmocka_unit_test(an_old_key_is_moved_or_dropped_in_every_scene),
        cmocka_unit_test(replacing_keeps_encodings_breaks_no_scene_and_can_be_taken_back),
        cmocka_unit_test(an_imported_map_brings_its_tilesets_and_their_pictures),
        cmocka_unit_test(settings_change_only_their_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
