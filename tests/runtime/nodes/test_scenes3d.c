// Scenes with models, doors in 3D, and editing both from the console of a real game.
#include "support/console.h"
#include "support/live.h"

#include <glib/gstdio.h>

// A Hero walks along x at 6 m/s. A Stage spawns one in `ready`, as the root of every scene.
// clang-format off
static const char *const code = CODE(
    typedef struct { LtCharacterMover3D mover; } Hero;
    static void walk(Hero *self, float dt) {
        self->mover.velocity.x = lt_input_axis("left", "right") * 6;
        lt_move_and_slide_3d(&self->mover, dt);
    }
    LT_NODE_TYPE(Hero, LtCharacterMover3D, .list = "heroes", .update = walk);

    typedef struct { LtNode node; bool is_flat; } Stage;
    static void open_stage(Stage *self) {
        if (!lt_player()) {
            LtNode *player = lt_node_spawn(NULL, self->is_flat ? "CharacterMover" : "Hero");
            player->hitbox = self->is_flat ? lt_vec3(8, 8, 0) : player->hitbox;
            lt_group_add("player", player);
        }
    }
    LT_NODE_TYPE(Stage, LtNode, .exports = {LT_FIELD(Stage, is_flat)}, .ready = open_stage);

    typedef enum { SHY, NOCLIP } Flag;
    typedef struct { LtNode node; LT_LIST(Flag, 4) flags; LT_LIST(const char *, 4) foes; } Beast;
    LT_NODE_TYPE(Beast, LtNode, .exports = {
        LT_LIST_FIELD(Beast, flags, .name = "_flags", .choices = {"Shy", "Noclip"}),
        LT_LIST_FIELD(Beast, foes, .name = "_foes")});

    typedef struct { LtNode node; const char *text; LtRef next; } Line;
    LT_NODE_TYPE(Line, LtNode, .list = "lines",
        .exports = {LT_FIELD(Line, text), LT_FIELD(Line, next)});

    static bool has_cellar;
    typedef struct { LtScript script; } Scout;
    static void scout(Scout *self, float dt) { has_cellar = lt_scene_exists("cellar"); }
    LT_SCRIPT(Scout, .update = scout););
// clang-format on

#define FLOOR(y)                                                                                   \
    "v -10 " #y " -10\nv -10 " #y " 10\nv 10 " #y " 10\nv 10 " #y " -10\nf 1 2 3\nf 1 3 4\n"
#define HERO(pos) "heroes = [ { name = \"Hero\", group = \"player\", pos = " pos " } ]\n"
#define DOOR(name, pos, scene, pair)                                                               \
    "doors = [ { pos = " pos ", name = \"" name "\", pair = \"" pair "\", scene = \"" scene        \
    "\" } ]\n"
#define NO_MODEL "has no model"
#define NO_DATA "has no data file"

#define PLACE_OF(node) "[" node ".position.x, " node ".position.y, " node ".position.z]"
#define assert_at(place)                                                                           \
    assert_value("game.scene + ' ' + " PLACE_OF("player()") ".map(Math.round)", "\"" place "\"")

static const char *project;

static const char *in_project(const char *name) {
    return format("%s/%s", project, name);
}

static const char *put(const char *name, const char *text) {
    return write_file(project, name, text);
}

static bool has_file(const char *name) {
    return g_file_test(in_project(name), G_FILE_TEST_EXISTS);
}

static void start(void) {
    console_start(false, project, "--headless", "--paused");
}

static void walk(const char *way, int steps) {
    console_hold(way, steps);
    console_value("step");
}

static int reset(void **state G_GNUC_UNUSED) {
    project = project ? project : console_project(code, "");
    assert_succeeds(run_program(WORDS("rm", "-rf", in_project("scenes"), in_project("data"),
                                      in_project("assets"), in_project("components")),
                                false));
    put("lathe.toml", "format = 1\nname = \"Deep\"\nmain_scene = \"main\"\nroot_kind = \"Stage\"\n"
                      "component_kind = \"Beast\"\n");
    return 0;
}

TEST(a_scenes_model_is_its_solid_ground_and_no_node_of_its_file) {
    const char *text = HERO("[0, 3, 0]") "nodes = [ { name = \"SceneModel\" } ]\n";
    put("scenes/main.json", text);
    put("assets/scenes/MAIN.Obj", FLOOR(1));
    put("assets/scenes/main.fbx", "An OBJ goes before this.");
    start();
    console_value("step 60");
    assert_at("main 0,1,0");
    assert_value("nodes('Mesh').map(function (m) { return m.name + ' ' + m.model + ' ' + m.body })",
                 "[\"SceneModel2 assets/scenes/MAIN.Obj solid\"]");
    assert_contains(console_value("tree"), "SceneModel2 (Mesh)  at 0 0 0");
    assert_error("keep SceneModel2", "is the scene's model");
    console_value("node('SceneModel').position.z = 4");
    console_value("keep SceneModel");
    assert_string_equal(
        read_file(in_project("scenes/main.json")),
        HERO("[0, 3, 0]") "nodes = [ { name = \"SceneModel\", pos = [0, 0, 4] } ]\n");
    assert_lacks(child_output(), "warning");
    child_stop();
}

TEST(half_a_scene_warns_once_and_fails_nowhere) {
    put("scenes/main.json", HERO("[0, 3, 0]") "scripts = [\"Scout\"]\n");
    put("assets/scenes/cellar.obj", FLOOR(0));
    Run runs[] = {lathe("check", project), lathe("catalog", project),
                  console_run(project, "--no-reload",
                              "step 30\nassert globals.has_cellar && player().position.y == 3\n"
                              "load cellar\nload main\nload cellar\nstep\ntree\nload celar\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        const char *all = format("%s%s", assert_succeeds(runs[i]).out, runs[i].err);
        assert_int_equal(count_occurrences(all, "the scene 'main' " NO_MODEL), 1);
        assert_int_equal(count_occurrences(all, "the scene 'cellar' " NO_DATA), 1);
        assert_int_equal(count_occurrences(all, "warning:"), 2);
        assert_lacks(all, "assert");
    }
    assert_contains(runs[1].out, "cellar (only a model)");
    assert_contains(runs[2].out, "cellar (Stage)");
    assert_contains(format("%s%s", runs[2].out, runs[2].err), "did you mean 'cellar'?");
    assert_contains(assert_succeeds(lathe("check", project, "assets/scenes/cellar.obj")).err,
                    "assets/scenes/cellar.obj:1:1: warning: the scene 'cellar' " NO_DATA);
    assert_false(has_file("scenes/cellar.json"));
}

TEST(only_a_scene_that_wants_ground_is_told_that_it_has_no_model) {
    put("scenes/main.xml", "<scene><node kind='Sprite'/><node kind='Mesh'/></scene>");
    put("scenes/view.xml", "<scene><node kind='Hero'/></scene>");
    put("scenes/title.xml", "<scene><node kind='Camera3D'/></scene>");
    put("scenes/boxed.xml",
        "<scene><node kind='Hero'/><node body='solid' hitbox='9 1 9'/></scene>");
    put("scenes/built.xml", "<scene><node kind='Hero'/><node kind='Mesh' body='solid'/></scene>");
    put("scenes/menu.xml", "<scene><node kind='Menu'><node kind='Button'/></node></scene>");
    put("scenes/flat.xml", "<scene><node kind='CharacterMover'/></scene>");
    const char *said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said, "'view' " NO_MODEL ", so it has no ground; export one as "
                          "assets/scenes/view.glb");
    assert_int_equal(count_occurrences(said, NO_MODEL), 1);
    g_mkdir_with_parents(in_project("assets/scenes"), 0777);
    said = assert_succeeds(lathe("check", project)).err;
    assert_contains(said, "'main' " NO_MODEL);
    assert_int_equal(count_occurrences(said, NO_MODEL), 3);
}

TEST(a_broken_model_is_an_error) {
    put("scenes/main.json", "");
    put("assets/scenes/main.glb", "no model");
    put("assets/scenes/main.obj", FLOOR(0));
    assert_contains(assert_status(lathe("check", project), 1).err,
                    "assets/scenes/main.glb:1:1: error: 'assets/scenes/main.glb' ");
}

TEST(a_model_that_comes_and_goes_changes_the_running_scene_in_place) {
    put("scenes/main.json", HERO("[0, 3, 0]"));
    start();
    walk("right", 20);
    assert_at("main 2,3,0");
    const char *model = put("assets/scenes/main.obj", FLOOR(1));
    console_await("nodes('Mesh').length", "1");
    console_value("step 60");
    assert_at("main 2,1,0");
    assert_int_equal(g_rename(model, in_project("assets/scenes/Main.OBJ")), 0);
    console_await("node('SceneModel').model", "\"assets/scenes/Main.OBJ\"");
    assert_int_equal(
        g_rename(in_project("assets/scenes/Main.OBJ"), in_project("assets/scenes/b.obj")), 0);
    console_await("nodes('Mesh').length", "0");
    assert_at("main 2,1,0");
    assert_lacks(child_output(), "error");
    child_stop();
}

TEST(a_data_file_in_any_language_joins_a_running_scene_that_had_none) {
    put("scenes/main.json", "");
    put("assets/scenes/cellar.obj", FLOOR(0));
    console_start(false, project, "--headless", "--paused", "--scene", "cellar");
    walk("right", 20);
    const char *data =
        put("scenes/deep/cellar.xml", "<scene kind='Stage'><node name='Keg'/></scene>");
    console_await("node('Keg') != null", "true");
    assert_at("cellar 2,0,0");
    console_value("node('Keg').position.x = 5");
    console_value("keep Keg");
    assert_contains(read_file(data), "position='5'");
    assert_int_equal(g_remove(data), 0);
    console_await("node('Keg') == null", "true");
    assert_int_equal(g_remove(in_project("assets/scenes/cellar.obj")), 0);
    console_await("nodes('Mesh').length", "0");
    assert_at("cellar 2,0,0");
    assert_lacks(child_output(), "error");
    child_stop();
}

TEST(an_edit_makes_the_data_file_like_the_main_scenes_and_undo_removes_it) {
    put("scenes/town/main.json", "");
    put("assets/scenes/cellar.obj", FLOOR(0.25));
    console_start(false, project, "--headless", "--paused", "--scene", "cellar");
    console_value("step");
    console_value("@teleport 1.00004 0.25 -2.3456");
    assert_value("door Exit",
                 "\"made scenes/town/cellar.json\\nmade the door 'Exit' at 1 0.25 -2.346\"");
    const char *made = read_file(in_project("scenes/town/cellar.json"));
    assert_string_equal(
        made, "format = 1\ndoors = [\n    { name = \"Exit\", pos = [1, 0.25, -2.346] }\n]\n");
    assert_value("nodes('Door').length", "1");
    console_value("undo");
    assert_false(has_file("scenes/town/cellar.json"));
    assert_value("nodes('Door').length + ' ' + nodes('Mesh').length", "\"0 1\"");
    console_value("redo");
    assert_string_equal(read_file(in_project("scenes/town/cellar.json")), made);
    console_value("undo");
    put("scenes/town/cellar.json", "// Mine.\n");
    assert_error("redo", "changed by something else");
    child_stop();
}

TEST(a_project_of_models_alone_runs_and_link_makes_both_files_and_doors) {
    put("assets/scenes/main.obj", FLOOR(0));
    put("assets/scenes/cellar.obj", FLOOR(0));
    start();
    walk("right", 20);
    assert_contains(console_value("link Down cellar:Up"), "linked main:Down and cellar:Up");
    assert_contains(read_file(in_project("scenes/main.xml")), "kind=\"Stage\" baseKind=\"Node\"");
    assert_contains(
        read_file(in_project("scenes/cellar.xml")),
        "<node kind=\"Door\" name=\"Up\" position=\"0 0 0\" scene=\"main\" pair=\"Down\"/>");
    walk("right", 20);
    assert_at("main 4,0,0");
    walk("left", 13);
    assert_at("cellar 0,0,0");
    console_value("undo");
    assert_false(has_file("scenes/main.xml") || has_file("scenes/cellar.xml"));
    child_stop();
}

TEST(a_door_with_no_hitbox_stands_upright_and_never_bounces_the_player_back) {
    put("scenes/main.json", HERO("[0, 0, 2.5]") DOOR("Down", "[2, 0, 2.5]", "cellar", "Up"));
    put("scenes/cellar.json", DOOR("Up", "[5, 1, -3]", "main", "Down"));
    put("assets/scenes/main.obj", FLOOR(0));
    put("assets/scenes/cellar.obj", FLOOR(-1));
    assert_string_equal(assert_succeeds(lathe("check", project)).err, "");
    start();
    assert_value("var d = node('Down'); [d.hitbox.x, d.hitbox.y, d.hitbox.z, d.hitbox_offset.y]",
                 "[1,2,1,1]");
    console_value("player().position.z = 0");
    walk("right", 40);
    assert_at("main 4,0,0");
    console_value("player().position.z = 2.5");
    walk("left", 13);
    assert_at("cellar 5,1,-3");
    console_value("step 60");
    assert_at("cellar 5,-1,-3"); // Out of the door, which a jump then meets again.
    console_value("player().velocity.y = 6");
    console_value("step 60");
    assert_at("cellar 5,-1,-3");
    walk("right", 20);
    console_value("player().position = {x: 5, y: 1, z: -3}; player().velocity.z = 1");
    console_value("step");
    assert_at("main 2,0,3");
    console_value("step 30");
    assert_at("main 2,0,3");
    child_stop();
}

TEST(a_doors_fitted_hitbox_is_never_written_and_gives_way_to_the_files) {
    const char *scene = put("scenes/main.json", HERO("[9, 0, 0]") "doors = [ { name = \"D\" } ]\n");
    start();
    console_value("step");
    assert_value("keep D", "\"kept nothing, as the file has it all\"");
    edit_file(scene, "\"D\"", "\"D\", hitbox = [16, 3, 4]");
    console_await("var d = node('D'); [d.hitbox.x, d.hitbox.y, d.hitbox.z, d.hitbox_offset.y]",
                  "[16,3,4,0]");
    put("scenes/flat.json", "is_flat = true\nmeshes = {}\ndoors = { name = \"D\", x = 50 }\n");
    console_value("load flat");
    console_value("step");
    assert_value("var d = node('D'); [d.hitbox.x, d.hitbox.y, d.hitbox.z, d.hitbox_offset.y]",
                 "[16,16,0,0]");
    child_stop();
}

TEST(an_entity_saved_just_now_is_all_data_and_goes_where_the_player_stands) {
    const char *scene =
        put("scenes/main.json",
            "nodes = [ { pos = [10, 1, 0], rotation = [0, 90, 0]\n" HERO(
                "[0, 0, 2]") "} ]\n"
                             "spawners = [ { type = \"Line\", rotation = [0, 45, 0] } ]\n");
    start();
    console_value("step");
    assert_value("nodes('Line')[0].rotation.y", "45");
    assert_error("entity rat", "no kind or component 'rat'");
    put("components/rat.json",
        "name = \"Rat\"\n_flags = [\"Noclip\"]\n_foes = [\"Rat\", \"Old rat\"]\n"
        "lines = [\n  { name = \"Hello\", text = \"Squeak?\", lines = [\n"
        "    { text = \"Yes\", lines = [ { name = \"Bye\", text = \"Eek\", next = \"Hello\" } ] }\n"
        "    { text = \"No\" }\n  ] }\n]\n");
    assert_value("entity rat", "\"added rat at 12 1 0\"");
    assert_value("entity Rat x=3 y=0", "\"added rat at 3 0 0\"");
    assert_contains(read_file(scene), "pos = [12, 1, 0]");
    assert_value(
        "var r = nodes('Beast')[1]; [r.name, r._flags[0], r._foes[1], nodes('Line').length]",
        "[\"Rat\",\"Noclip\",\"Old rat\",9]");
    assert_value("node('Rat/Hello/Line/Bye').next.text", "\"Squeak?\"");
    child_stop();
}

static void click(const char *x, const char *y) {
    xdotool("search", "--sync", "--name", "Deep", "mousemove", "--window", "%1", x, y, "click",
            "1");
}

TEST(place_lands_on_the_mesh_and_waits_on_after_a_miss) {
    put("lathe.toml", "format = 1\nname = \"Deep\"\nmain_scene = \"main\"\nwindow = [320, 180]\n");
    const char *scene =
        put("scenes/main.json",
            "cameras_3d = { pos = [2, 4, 7], rotation = [-45, 0, 0], fov = 100 }\n");
    console_start(true, project, "--paused");
    console_value("place door Level");
    click("160", "90");
    console_await("node('Level') != null", "true");
    assert_contains(read_file(scene), "{ name = \"Level\", pos = [2, 0, 3] }");
    put("assets/scenes/main.obj", FLOOR(1));
    console_await("nodes('Mesh').length", "1");
    console_value("place entity Beast");
    click("160", "2");
    child_wait_for("there is nothing solid there; click again");
    click("160", "90");
    console_await("nodes('Beast').length", "1");
    assert_contains(read_file(scene), "pos = [2, 1, 4]");
    child_stop();
}

// clang-format off
// One triangle, which slides along x for a second.
static const char *animated_model(void) {
    static const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 2, 0, 0};
    g_autofree char *encoded = g_base64_encode((const guchar *)data, sizeof data);
    return format(
        CODE({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
              "nodes": [{"mesh": 0, "name": "Flag"}],
              "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
              "animations": [{"name": "wave", "samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
              "accessors": [
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                   "min": [0, 0, 0], "max": [1, 1, 0]},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2,
                   "type": "SCALAR", "min": [0], "max": [1]},
                  {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2,
                   "type": "VEC3"}],
              "bufferViews": [{"buffer": 0, "byteLength": 68}],
              "buffers": [{"byteLength": 68, "uri": "data:application/octet-stream;base64,%s"}]}),
        encoded);
}
// clang-format on

TEST(rewind_restore_and_reload_all_give_the_same_3d_game) {
    put("assets/flag.gltf", animated_model());
    put("assets/scenes/main.obj", FLOOR(0));
    put("scenes/main.json",
        HERO("[0, 2, 0]")
            DOOR("D", "[9, 0, 9]", "main", "D") "meshes = { name = \"Flag\", model = "
                                                "\"assets/flag.gltf\", animation = \"wave\" }\n");
    const char *snapshot = format("%s/saved", scratch_folder());
    start();
    console_value("press right");
    console_value("step 10");
    const char *before = console_value("hash");
    console_value("snapshot %s", snapshot);
    console_value("step 35");
    assert_value("player().on_floor + ' ' + node('Flag').time.toFixed(2)", "\"true 0.75\"");
    const char *after = console_value("hash");
    console_value("rewind 35");
    assert_value("hash", before);
    console_value("step 35");
    assert_value("hash", after);
    child_stop();

    start();
    console_value("restore %s", snapshot);
    assert_value("hash", before);
    console_value("press right");
    console_value("step 15");
    edit_file(in_project("scripts/game.c"), "has_cellar = ", "has_cellar = dt > 0 && ");
    console_value("reload");
    console_value("step 20");
    assert_value("hash", after);
    child_stop();
}

TEST(a_snapshot_of_a_scene_with_no_data_file_comes_back) {
    put("scenes/main.json", "");
    put("assets/scenes/cellar.obj", FLOOR(0));
    console_start(false, project, "--headless", "--paused", "--scene", "cellar");
    walk("right", 20);
    const char *hash = console_value("hash"), *snapshot = format("%s/saved", scratch_folder());
    console_value("snapshot %s", snapshot);
    child_stop();
    console_start(false, project, "--headless", "--paused", "--restore", snapshot);
    assert_at("cellar 2,0,0");
    assert_value("hash", hash);
    child_stop();
}

#define FRESH(name) cmocka_unit_test_setup(name, reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_scenes_model_is_its_solid_ground_and_no_node_of_its_file),
        FRESH(half_a_scene_warns_once_and_fails_nowhere),
        FRESH(only_a_scene_that_wants_ground_is_told_that_it_has_no_model),
        FRESH(a_broken_model_is_an_error),
        FRESH(a_model_that_comes_and_goes_changes_the_running_scene_in_place),
        FRESH(a_data_file_in_any_language_joins_a_running_scene_that_had_none),
        FRESH(an_edit_makes_the_data_file_like_the_main_scenes_and_undo_removes_it),
        FRESH(a_project_of_models_alone_runs_and_link_makes_both_files_and_doors),
        FRESH(a_door_with_no_hitbox_stands_upright_and_never_bounces_the_player_back),
        FRESH(a_doors_fitted_hitbox_is_never_written_and_gives_way_to_the_files),
        FRESH(an_entity_saved_just_now_is_all_data_and_goes_where_the_player_stands),
        FRESH(place_lands_on_the_mesh_and_waits_on_after_a_miss),
        FRESH(rewind_restore_and_reload_all_give_the_same_3d_game),
        FRESH(a_snapshot_of_a_scene_with_no_data_file_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
