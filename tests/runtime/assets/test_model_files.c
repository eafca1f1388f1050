// The cache of models, broken models, an importer that fails, and reloading.
#include "support/console.h"
#include "support/live.h"
#include "support/models.h"
#include "support/picture.h"
#include "support/play.h"

#include "runtime/assets/model_file.h"
#include "runtime/base/host.h"
#include "tools/project/files.h"

#include <glib/gstdio.h>

static const char ship_scene[] = "<scene><node kind='Mesh' model='ship.obj'/></scene>";

static const char *write_ship(const char *project, int wide) {
    return write_file(project, "ship.obj",
                      format("mtllib ship.mtl\nusemtl hull\n%s", obj_square(wide)));
}

static const char *ship_project(void) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nname = \"Test\"\nwindow = [320, 320]\n");
    write_file(project, "scenes/main.xml", ship_scene);
    write_file(project, "ship.mtl", "newmtl hull\nmap_Kd hull.png\n");
    picture_write(project, "hull.png", "r");
    write_ship(project, 1);
    return project;
}

static bool imports(const char *project) {
    play_open(project, NULL);
    return count_occurrences(play_log(), "imported ship.obj") > 0;
}

static const char *cache_file(const char *project) {
    g_autoptr(GDir) folder = g_dir_open(format("%s/.lathe/imports", project), 0, NULL);
    const char *path = format("%s/.lathe/imports/%s", project, g_dir_read_name(folder));
    assert_null(g_dir_read_name(folder));
    return path;
}

TEST(a_model_is_imported_again_only_when_one_of_its_files_has_other_content) {
    const char *project = ship_project();
    assert_true(imports(project));
    write_ship(project, 1);
    assert_false(imports(project));
    picture_write(project, "hull.png", "rg");
    assert_true(imports(project));
    assert_int_equal(asset_model("ship.obj")->images.items[0]->width, 2);
    write_file(project, "ship.mtl", "newmtl hull\nmap_Kd late.png\n");
    assert_true(imports(project));
    assert_false(imports(project));
    assert_contains(play_log(), "without its texture 'late.png'");
    picture_write(project, "late.png", "rgb");
    assert_true(imports(project));
    assert_int_equal(asset_model("ship.obj")->images.items[0]->width, 3);
}

TEST(a_damaged_cache_is_made_again_and_one_that_cannot_be_written_is_done_without) {
    const char *project = ship_project();
    play_open(project, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    const char *cache = cache_file(project);
    assert_true(g_file_get_contents(cache, &bytes, &size, NULL));
    assert_true(g_file_set_contents(cache, bytes, (gssize)size - 1, NULL));
    assert_true(imports(project));
    bytes[size - 200] ^= 1;
    assert_true(g_file_set_contents(cache, bytes, (gssize)size, NULL));
    assert_true(imports(project));
    assert_false(imports(project));
    g_remove(cache);
    g_rmdir(format("%s/.lathe/imports", project));
    write_file(project, ".lathe/imports", "in the way");
    assert_true(imports(project));
    assert_box(asset_model("ship.obj")->bounds, {0, 0, 0}, {1, 1, 0});
}

static uint8_t *packed_puppet(size_t *size) {
    Model *model = model_create();
    const ModelTransform rest = {.rotation.w = 1, .scale = {1, 1, 1}};
    vec_push(model->nodes, (ModelNode){-1, rest});
    vec_push(model->nodes, (ModelNode){0, rest});
    vec_push(model->bones, (ModelBone){1, MATRIX_IDENTITY});
    for (uint32_t i = 0; i < 3; i++) {
        vec_push(model->vertices, (ModelVertex){{i == 1, i == 2, 0}, .weights = {255}});
        vec_push(model->indices, i);
        vec_push(model->keys, (ModelKey){(float)i, {0, 0, 0, 1}});
    }
    vec_push(model->parts, (ModelPart){.index_count = 3, .bone_count = 1, .morph_count = 1});
    vec_push(model->surfaces, model_plain_surface());
    vec_push(model->weights, (ModelWeight){"smile", 0});
    vec_push(model->deltas, (ModelDelta){2, .position.y = 1});
    vec_push(model->morphs, (ModelMorph){.delta_count = 1});
    vec_push(model->channels, (ModelChannel){1, CHANNEL_ROTATION, 0, 3, KEYS_LINEAR});
    vec_push(model->clips, (ModelClip){"wave", 2, 0, 1});
    uint8_t *bytes = model_file_write(model, NULL, 0, size);
    model_free(model);
    return bytes;
}

TEST(the_reader_refuses_any_bytes_that_are_not_safe_to_pose) {
    size_t size = 0;
    uint8_t *bytes = packed_puppet(&size);
    int refused = 0;
    for (size_t at = 0; at < size; at++) {
        assert_null(model_file_read(bytes, at));
        const uint8_t was = bytes[at], spoilt[] = {0xff, 0x7f, 3, 0};
        for (size_t i = 0; i < sizeof spoilt; i++) {
            bytes[at] = spoilt[i];
            Model *model = model_file_read(bytes, size);
            refused += !model;
            if (model) {
                Box3 box = model_box_at(model, model->clips.items->name, 0.5f);
                assert_true(isfinite(lt_vec3_distance(box.min, box.max)));
                assert_int_equal(model->surfaces.items[model->parts.items->surface].maps->image,
                                 -1);
            }
            model_free(model);
        }
        bytes[at] = was;
    }
    assert_true(refused > 300);
    free(bytes);
}

TEST(with_no_importer_a_packed_model_loads) {
    size_t size = 0;
    uint8_t *bytes = packed_puppet(&size);
    const char *project = ship_project();
    assert_true(
        g_file_set_contents(format("%s/puppet.glb", project), (char *)bytes, (gssize)size, NULL));
    free(bytes);
    play_close();
    assets_open(project);
    host_use((Host){0});
    assert_box(asset_model("puppet.glb")->bounds, {0, 0, 0}, {1, 1, 0});
    assert_contains(asset_prepare("ship.obj", LT_ASSET_MODEL), "export the game again");
}

TEST(a_bad_model_is_an_error_that_says_what_to_do) {
    static const char *const cases[][3] = {
        {"empty.glb", "", "is empty; export it again"},
        {"junk.glb", "glTF and then nothing of the kind", "is not a whole glTF model"},
        {"junk.fbx", "Kaydara FBX Binary  and no more", "is not a whole FBX model"},
        {"ship.blend", "BLENDER", "is not a .glb, .gltf, .obj or .fbx model"},
        {"wire.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "has no triangles"},
        {"nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "holds a number that is infinite"},
        {"half.gltf", NULL, "needs 'half.gltf.bin', which is missing"},
        {"gone.glb", NULL, "is missing; add the file"},
    };
    const char *project = ship_project(), *nodes = "";
    gltf_write(project, "half.gltf", (Gltf){0});
    g_remove(format("%s/half.gltf.bin", project));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i][1]) {
            write_file(project, cases[i][0], cases[i][1]);
        }
        nodes = format("%s<node kind='Mesh' model='%s'/>\n", nodes, cases[i][0]);
    }
    write_file(project, "scenes/main.xml", format("<scene>%s</scene>", nodes));
    Run run = assert_status(lathe("check", project), 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(run.err, format("error: '%s' %s", cases[i][0], cases[i][2]));
    }
}

TEST(an_import_that_outlasts_its_time_is_ended) {
    Run run = run_program(
        WORDS("env", "LATHE_IMPORT_SECONDS=0.000001", lathe_path(), "check", ship_project()),
        false);
    assert_contains(assert_status(run, 1).err, "'ship.obj' took too long to import");
}

// A copy of `lathe`, whose importer does these shell commands first.
static const char *lathe_whose_importer(const char *does) {
    const char *prefix = scratch_folder();
    g_autofree char *bin = g_path_get_dirname(lathe_path());
    g_chmod(write_file(prefix, "bin/lathe-import",
                       format("#!/bin/sh\n%s\nexec '%s/lathe-import' \"$@\"\n", does, bin)),
            0755);
    assert_succeeds(run_program(WORDS("cp", lathe_path(), format("%s/bin", prefix)), false));
    g_autofree char *share = files_installed("share");
    assert_succeeds(run_program(WORDS("ln", "-s", share, prefix), false));
    return format("%s/bin/lathe", prefix);
}

TEST(an_importer_that_crashes_or_is_slow_does_not_stop_the_game) {
    const char *project = console_project(CODE(
        typedef struct { LtScript script; } Asker; static void ask(Asker * self) {
            lt_model_animation_seconds("crash.obj", "");
            lt_model_animation_seconds("slow.obj", "");
            lt_print("went on");
        } LT_SCRIPT(Asker, .ready = ask);),
        "<node kind='Node'><script name='Asker'/></node>");
    write_file(project, "lathe.toml", "format = 1\nname = \"Test\"\nhook_timeout = 0.1\n");
    write_file(project, "crash.obj", obj_square(1));
    write_file(project, "slow.obj", obj_square(1));
    const char *program = lathe_whose_importer("[ $1 = slow.obj ] && sleep 1 || kill -SEGV $$");
    Run run = assert_succeeds(
        run_program(WORDS(program, "run", project, "--headless", "--steps", "2"), false));
    assert_contains(run.err, "'crash.obj' crashed the importer");
    assert_lacks(run.err, "slow.obj");
    assert_contains(format("%s%s", run.out, run.err), "went on");
}

static void reload_if_saved(void *user G_GNUC_UNUSED, const char *file, uint64_t stamp) {
    if (file_stamp(file) != stamp) {
        asset_reload(file, NULL, NULL);
    }
}

TEST(a_reload_keeps_the_address_and_id_and_is_one_revision) {
    const char *project = ship_project();
    play_open(project, NULL);
    const Model *model = asset_model("ship.obj");
    uint32_t id = model->id, revision = model->revision;
    write_ship(project, 5);
    picture_write(project, "hull.png", "rg");
    for (int i = 0; i < 2; i++) {
        assets_list_files(reload_if_saved, NULL); // As the editor's preview does.
    }
    assert_ptr_equal(asset_model("ship.obj"), model);
    assert_true(model->id == id && model->revision == revision + 1);
    assert_box(model->bounds, {0, 0, 0}, {5, 1, 0});
    assert_int_equal(model->images.items[0]->width, 2);
}

static uint32_t color_at(const char *project, int x) {
    console_value("screenshot %s/shot.png", project);
    return picture_at(picture_read(format("%s/shot.png", project)), x, 160);
}

TEST(a_running_game_follows_a_model_through_mending_repainting_and_breaking) {
    const char *project = ship_project();
    write_file(project, "scenes/main.xml",
               "<scene><node kind='Mesh' model='ship.obj' unlit='true'/>"
               "<node kind='Camera3D' position='1 0.5 1'/></scene>");
    write_file(project, "ship.obj", "# Nothing has been modelled yet.\n");
    console_start(true, project);
    write_ship(project, 1);
    child_wait_for("reloaded ship.obj");
    assert_int_equal(color_at(project, 80), 0xff0000);
    assert_int_not_equal(color_at(project, 240), 0xff0000);
    write_ship(project, 2);
    child_wait_for("reloaded ship.obj");
    assert_int_equal(color_at(project, 240), 0xff0000);
    picture_write(project, "hull.png", "b");
    child_wait_for("reloaded hull.png");
    assert_int_equal(color_at(project, 240), 0x0000ff);
    write_file(project, "ship.obj", "v 0 0 0\nv 1 0 0\nf 1 2 99\n");
    child_wait_for("ship.obj:1:1: error: the file is not a whole OBJ model");
    assert_int_equal(color_at(project, 240), 0x0000ff);
    child_stop();
}

TEST(the_game_plays_on_while_a_saved_model_is_imported) {
    const char *project = ship_project();
    const char *program = lathe_whose_importer(
        "[ -e gate ] && echo > scenes/.waiting && while [ -e gate ]; do sleep 0.02; done");
    child_start_words(WORDS(program, "run", project, "--live", "--json", "--headless"), false);
    child_wait_for("{\"event\":\"ready\"}");
    const char *gate = write_file(project, "gate", "");
    write_ship(project, 2);
    gint64 deadline = child_deadline();
    while (!g_file_test(format("%s/scenes/.waiting", project), G_FILE_TEST_EXISTS)) {
        assert_true(g_get_monotonic_time() < deadline);
        g_usleep(10000);
    }
    assert_value("1 + 1", "2");
    g_remove(gate);
    child_wait_for("reloaded ship.obj");
    child_stop();
}

TEST(a_glb_that_is_cut_short_says_so) {
    const char *project = ship_project();
    const char *whole = read_file(source_path("examples/rpg/assets/models/rat.glb"));
    write_file(project, "scenes/main.xml", "<scene><node kind='Mesh' model='cut.glb'/></scene>");
    for (int size = 6; size <= 600; size *= 100) {
        assert_true(g_file_set_contents(format("%s/cut.glb", project), whole, size, NULL));
        assert_contains(assert_status(lathe("check", project), 1).err,
                        format("'cut.glb' is cut short after %d bytes", size));
    }
}

TEST(a_model_that_loses_the_playing_animation_warns) {
    gltf_write(play_project(), "lift.gltf",
               (Gltf){.rest =
                          "'animations':[{'name':'Rise','samplers':[{'input':" GLTF_TIMES
                          ",'output':" GLTF_RISE "}],"
                          "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"});
    play_nodes("<node kind='Mesh' model='lift.gltf' animation='Rise'/>");
    play_steps(5);
    assert_lacks(play_log(), "has no animation");
    gltf_write(play_project(), "lift.gltf", (Gltf){0});
    assets_list_files(reload_if_saved, NULL);
    play_steps(5);
    assert_int_equal(count_occurrences(play_log(), "'lift.gltf' has no animation 'Rise'"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_imported_again_only_when_one_of_its_files_has_other_content),
        cmocka_unit_test(
            a_damaged_cache_is_made_again_and_one_that_cannot_be_written_is_done_without),
        cmocka_unit_test(the_reader_refuses_any_bytes_that_are_not_safe_to_pose),
        cmocka_unit_test(with_no_importer_a_packed_model_loads),
        cmocka_unit_test(a_bad_model_is_an_error_that_says_what_to_do),
        cmocka_unit_test(an_import_that_outlasts_its_time_is_ended),
        cmocka_unit_test(an_importer_that_crashes_or_is_slow_does_not_stop_the_game),
        cmocka_unit_test(a_reload_keeps_the_address_and_id_and_is_one_revision),
        cmocka_unit_test(a_running_game_follows_a_model_through_mending_repainting_and_breaking),
        cmocka_unit_test(the_game_plays_on_while_a_saved_model_is_imported),
        cmocka_unit_test(a_glb_that_is_cut_short_says_so),
        cmocka_unit_test(a_model_that_loses_the_playing_animation_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
