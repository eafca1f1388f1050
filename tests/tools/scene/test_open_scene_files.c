// An open scene and its file: no work is lost.
#include "support/open_scenes.h"
#include "tools/project/files.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define P (&open_scenes_problems)

static const char *const names[] = {"scenes/a.xml", "scenes/b.toml", "scenes/c.sjson"};

static const char *const scenes[] = {
    IN_SCENE(
        "<node kind=\"Token\" name=\"Prize\"><script name=\"Fuse\"/><node name=\"Inner\"/></node>\n"
        "<node kind=\"Sprite\" name=\"Keg\"/>"),
    "[[tokens]]\nname = 'Prize'\nscripts = ['Fuse']\n[[tokens.nodes]]\nname = "
    "'Inner'\n\n[[sprites]]\nname = 'Keg'\n",
    "tokens = [{ name = \"Prize\", scripts = [\"Fuse\"], nodes = [{ name = \"Inner\" }] "
    "}]\nsprites = [{ name = \"Keg\" }]\n",
};

TEST(new_files_open_in_each_language) {
    const char *const *extensions = WORDS("xml", "toml", "sjson", "json");
    for (int i = 0; i < 8; i++) {
        const Type *kind = i % 2 ? types_find(types_current(), "Token") : NULL;
        const char *path = scenes_write(
            format("%s/new%d.%s", kind ? "components" : "scenes", i, extensions[i / 2]), "");
        assert_refused(open_scene_create(open_scenes_project(), path, kind, P) != NULL,
                       "already such a file");
        remove(path);
        OpenScene *scene = open_scene_create(open_scenes_project(), path, kind, P);
        assert_done(scene != NULL);
        assert_string_equal(open_scene_kind(scene, 0)->name, kind ? "Token" : "Node");
        assert_done(open_scene_add(scene, 0, types_find(types_current(), "Token"), NULL,
                                   (LtVec2){1, 2}, P) == 1);
        assert_string_equal(open_scenes_errors(scene), "");
        open_scene_free(scene);
    }
    assert_refused(
        open_scene_load(open_scenes_project(), scenes_write("bad.xml", "<scene"), false, P) != NULL,
        "bad.xml:1:");
}

TEST(saving_moves_the_clean_point) {
    OpenScene *scene = open_scenes_load(names[1], scenes[1]);
    assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(5)));
    assert_done(open_scene_save(scene, false, P));
    assert_string_equal(read_file(open_scene_path(scene)), open_scenes_text(scene));
    assert_false(open_scene_is_dirty(scene));
    open_scene_undo(scene);
    assert_true(open_scene_is_dirty(scene));
    assert_refused(open_scene_save_as(scene, scenes_write("scenes/other.xml", ""), P),
                   "end the name in .toml");
    assert_done(open_scene_save_as(scene, scenes_write("scenes/copy.toml", ""), P));
    assert_string_equal(open_scene_name(scene, 0), "copy");
    assert_string_equal(read_file(open_scene_path(scene)), scenes[1]);
    assert_false(open_scene_is_dirty(scene));
}

TEST(a_save_in_a_drag_holds_only_finished_edits) {
    OpenScene *scene = open_scenes_load(names[0], scenes[0]);
    assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(5)));
    const char *finished = open_scenes_text(scene);
    open_scene_begin(scene, "Drag");
    assert_done(open_scenes_set(scene, "Keg", "position", VECTOR(8, 9, NAN)));
    assert_done(open_scene_save(scene, false, P));
    open_scene_end(scene, false);
    assert_string_equal(read_file(open_scene_path(scene)), finished);
    assert_false(open_scene_is_dirty(scene));
}

TEST(values_and_nodes_outlast_the_loss_of_their_code) {
    for (int i = 0; i < 3; i++) {
        OpenScene *first = open_scenes_load(names[i], scenes[i]);
        assert_done(open_scenes_set(first, "Prize", "points", INTEGER(5)));
        assert_done(open_scenes_set(first, "Prize", "Fuse.seconds", NUMBER(9)));
        assert_done(open_scene_save(first, false, P));

        open_scenes_lose_code();
        OpenScene *scene = open_scenes_load_path(open_scene_path(first));
        assert_string_equal(open_scenes_outline(scene), i ? "Keg" : "Prize(Inner) Keg");
        assert_string_equal(open_scene_kind(scene, 1)->name, "Sprite");
        open_scenes_select(scene, "Keg");
        assert_done(open_scene_duplicate(scene, P));
        assert_done(open_scenes_set(scene, i ? "Keg" : "Prize", "position", VECTOR(1, 2, NAN)));
        assert_done(open_scene_save(scene, false, P));

        open_scenes_regain_code();
        open_scene_read_again(scene);
        assert_false(open_scene_is_dirty(scene));
        assert_string_equal(open_scenes_outline(scene), "Prize(Inner) Keg Keg2");
        assert_string_equal(open_scenes_selected(scene), "Keg2");
        assert_int_equal(open_scenes_get(scene, "Prize", "points", NULL).integer, 5);
        assert_true(open_scenes_get(scene, "Prize", "Fuse.seconds", NULL).number == 9);
        open_scene_undo(scene);
        open_scene_undo(scene);
        assert_string_equal(open_scenes_selected(scene), "Keg");
    }
}

TEST(the_value_of_a_renamed_field_stays) {
    const char *folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nname = \"Demo\"\nmain_scene = \"main\"\n");
    write_file(folder, "scripts/gem.c",
               "#include <lathe.h>\ntypedef struct { LtNode node; int worth; } Gem;\n"
               "LT_NODE_TYPE(Gem, LtNode, .list = \"gems\", .exports = {LT_FIELD(Gem, worth)});\n");
    open_scenes_load_project(folder);
    OpenScene *scene =
        open_scenes_load_path(write_file(folder, "scenes/main.toml", "[[gems]]\npoints = 5\n"));
    assert_done(open_scenes_set(scene, "Gem", "worth", INTEGER(6)));
    assert_done(open_scene_save(scene, false, P));
    assert_string_equal(read_file(open_scene_path(scene)), "[[gems]]\npoints = 5\nworth = 6\n");
    assert_contains(open_scenes_errors(scene), ".was = \"points\"");
}

TEST(a_clean_scene_takes_an_outside_change) {
    OpenScene *scene = open_scenes_load(names[1], scenes[1]);
    open_scenes_select(scene, "Keg");
    assert_false(open_scene_changed_on_disk(scene));
    scenes_write(names[1], format("[[labels]]\n%s", scenes[1]));
    assert_true(open_scene_changed_on_disk(scene));
    assert_done(open_scene_take_disk(scene, P));
    assert_string_equal(open_scenes_outline(scene), "Label Prize(Inner) Keg");
    assert_string_equal(open_scenes_selected(scene), "Keg");
    assert_false(open_scene_is_dirty(scene) || open_scene_changed_on_disk(scene));
    scenes_write(names[1], "[[");
    assert_refused(open_scene_take_disk(scene, P), "b.toml:1:");
    assert_string_equal(open_scenes_outline(scene), "Label Prize(Inner) Keg");
}

TEST(a_dirty_scene_loses_neither_version) {
    OpenScene *scene = open_scenes_load(names[1], scenes[1]);
    assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(5)));
    const char *ours = open_scenes_text(scene);
    scenes_write(names[1], "# theirs\n");
    assert_refused(open_scene_save(scene, false, P), "changed by something else");
    assert_done(open_scene_take_disk(scene, P));
    assert_string_equal(open_scenes_text(scene), "# theirs\n");
    open_scene_undo(scene);
    assert_string_equal(open_scenes_text(scene), ours);
    scenes_write(names[1], "# theirs again\n");
    assert_done(open_scene_save(scene, true, P));
    assert_string_equal(read_file(open_scene_path(scene)), ours);
    assert_string_equal(read_file(format("%s/.lathe/overwritten/b.toml", scenes_project())),
                        "# theirs again\n");
}

static const char *recoveries(void) {
    g_auto(GStrv) paths = open_scene_list_recoveries(open_scenes_project());
    g_autofree char *all = g_strjoinv(" ", paths);
    return format("%s", all);
}

static void edit_and_be_killed(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        open_scenes_set(open_scenes_load_path(path), "Prize", "points", INTEGER(77));
        raise(SIGKILL);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
}

TEST(work_is_recovered_after_a_kill) {
    for (int i = 0; i < 3; i++) {
        const char *path = scenes_write(names[i], scenes[i]);
        edit_and_be_killed(path);
        assert_string_equal(recoveries(), path);
        OpenScene *scene = open_scenes_load_path(path);
        assert_done(
            open_scenes_set(scene, "Prize", "points", INTEGER(1))); // That spares the old copy.
        assert_done(open_scene_recover(scene, P));
        assert_int_equal(open_scenes_get(scene, "Prize", "points", NULL).integer, 77);
        assert_true(open_scene_is_dirty(scene));
        assert_false(open_scene_changed_on_disk(scene));
        assert_string_equal(recoveries(), ""); // Its copy now has an owner.
        assert_string_equal(read_file(path), scenes[i]);
    }
}

TEST(recovered_work_does_not_overwrite_a_newer_file_unseen) {
    const char *aside = format("%s/.lathe/overwritten", scenes_project());
    files_remove(aside);
    const char *path = scenes_write(names[1], scenes[1]);
    edit_and_be_killed(path);
    scenes_write(names[1], "# newer\n");
    OpenScene *scene = open_scenes_load_path(path);
    assert_done(open_scene_recover(scene, P));
    assert_true(open_scene_changed_on_disk(scene));
    assert_refused(open_scene_save(scene, false, P), "newer than the recovered work");
    assert_refused(open_scene_save_together(&scene, 1, P), "newer than the recovered work");
    assert_done(open_scene_save(scene, true, P));
    assert_false(open_scene_changed_on_disk(scene));
    scenes_write(names[1], "# newest\n");
    assert_done(open_scene_save(scene, true, P));
    assert_string_equal(read_file(format("%s/b.toml", aside)), "# newer\n");
    assert_string_equal(read_file(format("%s/2-b.toml", aside)), "# newest\n");
}

TEST(a_discarded_or_closed_scene_leaves_nothing_to_recover) {
    const char *path = scenes_write(names[0], scenes[0]);
    edit_and_be_killed(path);
    open_scene_discard_recovery(open_scenes_project(), path);
    OpenScene *scene = open_scene_load(open_scenes_project(), path, false, P);
    assert_refused(open_scene_recover(scene, P), "no unsaved work");
    assert_done(open_scenes_set(scene, "Prize", "points", INTEGER(1)));
    open_scene_free(scene);
    assert_string_equal(recoveries(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OPEN_SCENE_TEST(new_files_open_in_each_language),
        OPEN_SCENE_TEST(saving_moves_the_clean_point),
        OPEN_SCENE_TEST(a_save_in_a_drag_holds_only_finished_edits),
        OPEN_SCENE_TEST(values_and_nodes_outlast_the_loss_of_their_code),
        OPEN_SCENE_TEST(the_value_of_a_renamed_field_stays),
        OPEN_SCENE_TEST(a_clean_scene_takes_an_outside_change),
        OPEN_SCENE_TEST(a_dirty_scene_loses_neither_version),
        OPEN_SCENE_TEST(work_is_recovered_after_a_kill),
        OPEN_SCENE_TEST(recovered_work_does_not_overwrite_a_newer_file_unseen),
        OPEN_SCENE_TEST(a_discarded_or_closed_scene_leaves_nothing_to_recover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
