// A sheet and its file: no work is lost.
#include "support/open_scenes.h"
#include "tools/project/files.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define P (&sheets_problems)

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

TEST(new_files_open_in_each_spelling) {
    const char *const *extensions = WORDS("xml", "toml", "sjson", "json");
    for (int i = 0; i < 8; i++) {
        const Type *kind = i % 2 ? types_find(types_current(), "Token") : NULL;
        const char *path = scenes_write(
            format("%s/new%d.%s", kind ? "components" : "scenes", i, extensions[i / 2]), "");
        assert_refused(sheet_create(sheets_project(), path, kind, P) != NULL,
                       "already such a file");
        remove(path);
        Sheet *sheet = sheet_create(sheets_project(), path, kind, P);
        assert_done(sheet != NULL);
        assert_string_equal(sheet_kind(sheet, 0)->name, kind ? "Token" : "Node");
        assert_done(sheet_add(sheet, 0, types_find(types_current(), "Token"), NULL, (LtVec2){1, 2},
                              P) == 1);
        assert_string_equal(sheets_errors(sheet), "");
        sheet_free(sheet);
    }
    assert_refused(sheet_open(sheets_project(), scenes_write("bad.xml", "<scene"), false, P) !=
                       NULL,
                   "bad.xml:1:");
}

TEST(saving_moves_the_clean_point) {
    Sheet *sheet = sheets_open(names[1], scenes[1]);
    assert_done(sheets_set(sheet, "Prize", "points", INTEGER(5)));
    assert_done(sheet_save(sheet, false, P));
    assert_string_equal(read_file(sheet_path(sheet)), sheets_text(sheet));
    assert_false(sheet_is_dirty(sheet));
    sheet_undo(sheet);
    assert_true(sheet_is_dirty(sheet));
    assert_refused(sheet_save_as(sheet, scenes_write("scenes/other.xml", ""), P),
                   "end the name in .toml");
    assert_done(sheet_save_as(sheet, scenes_write("scenes/copy.toml", ""), P));
    assert_string_equal(sheet_name(sheet, 0), "copy");
    assert_string_equal(read_file(sheet_path(sheet)), scenes[1]);
    assert_false(sheet_is_dirty(sheet));
}

TEST(a_save_in_a_drag_holds_only_finished_edits) {
    Sheet *sheet = sheets_open(names[0], scenes[0]);
    assert_done(sheets_set(sheet, "Prize", "points", INTEGER(5)));
    const char *finished = sheets_text(sheet);
    sheet_begin(sheet, "Drag");
    assert_done(sheets_set(sheet, "Keg", "position", VECTOR(8, 9, NAN)));
    assert_done(sheet_save(sheet, false, P));
    sheet_end(sheet, false);
    assert_string_equal(read_file(sheet_path(sheet)), finished);
    assert_false(sheet_is_dirty(sheet));
}

TEST(values_and_nodes_outlast_the_loss_of_their_code) {
    for (int i = 0; i < 3; i++) {
        Sheet *first = sheets_open(names[i], scenes[i]);
        assert_done(sheets_set(first, "Prize", "points", INTEGER(5)));
        assert_done(sheets_set(first, "Prize", "Fuse.seconds", NUMBER(9)));
        assert_done(sheet_save(first, false, P));

        sheets_lose_code();
        Sheet *sheet = sheets_open_path(sheet_path(first));
        assert_string_equal(sheets_outline(sheet), i ? "Keg" : "Prize(Inner) Keg");
        assert_string_equal(sheet_kind(sheet, 1)->name, "Sprite");
        sheets_select(sheet, "Keg");
        assert_done(sheet_duplicate(sheet, P));
        assert_done(sheets_set(sheet, i ? "Keg" : "Prize", "position", VECTOR(1, 2, NAN)));
        assert_done(sheet_save(sheet, false, P));

        sheets_regain_code();
        sheet_read_again(sheet);
        assert_false(sheet_is_dirty(sheet));
        assert_string_equal(sheets_outline(sheet), "Prize(Inner) Keg Keg2");
        assert_string_equal(sheets_selected(sheet), "Keg2");
        assert_int_equal(sheets_get(sheet, "Prize", "points", NULL).integer, 5);
        assert_true(sheets_get(sheet, "Prize", "Fuse.seconds", NULL).number == 9);
        sheet_undo(sheet);
        sheet_undo(sheet);
        assert_string_equal(sheets_selected(sheet), "Keg");
    }
}

TEST(the_value_of_a_renamed_field_stays) {
    const char *folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nname = \"Demo\"\nmain_scene = \"main\"\n");
    write_file(folder, "scripts/gem.c",
               "#include <lathe.h>\ntypedef struct { LtNode node; int worth; } Gem;\n"
               "LT_NODE_TYPE(Gem, LtNode, .list = \"gems\", .exports = {LT_FIELD(Gem, worth)});\n");
    sheets_load_project(folder);
    Sheet *sheet =
        sheets_open_path(write_file(folder, "scenes/main.toml", "[[gems]]\npoints = 5\n"));
    assert_done(sheets_set(sheet, "Gem", "worth", INTEGER(6)));
    assert_done(sheet_save(sheet, false, P));
    assert_string_equal(read_file(sheet_path(sheet)), "[[gems]]\npoints = 5\nworth = 6\n");
    assert_contains(sheets_errors(sheet), ".was = \"points\"");
}

TEST(a_clean_sheet_takes_an_outside_change) {
    Sheet *sheet = sheets_open(names[1], scenes[1]);
    sheets_select(sheet, "Keg");
    assert_false(sheet_disk_has_changed(sheet));
    scenes_write(names[1], format("[[labels]]\n%s", scenes[1]));
    assert_true(sheet_disk_has_changed(sheet));
    assert_done(sheet_take_disk(sheet, P));
    assert_string_equal(sheets_outline(sheet), "Label Prize(Inner) Keg");
    assert_string_equal(sheets_selected(sheet), "Keg");
    assert_false(sheet_is_dirty(sheet) || sheet_disk_has_changed(sheet));
    scenes_write(names[1], "[[");
    assert_refused(sheet_take_disk(sheet, P), "b.toml:1:");
    assert_string_equal(sheets_outline(sheet), "Label Prize(Inner) Keg");
}

TEST(a_dirty_sheet_loses_neither_version) {
    Sheet *sheet = sheets_open(names[1], scenes[1]);
    assert_done(sheets_set(sheet, "Prize", "points", INTEGER(5)));
    const char *ours = sheets_text(sheet);
    scenes_write(names[1], "# theirs\n");
    assert_refused(sheet_save(sheet, false, P), "changed by something else");
    assert_done(sheet_take_disk(sheet, P));
    assert_string_equal(sheets_text(sheet), "# theirs\n");
    sheet_undo(sheet);
    assert_string_equal(sheets_text(sheet), ours);
    scenes_write(names[1], "# theirs again\n");
    assert_done(sheet_save(sheet, true, P));
    assert_string_equal(read_file(sheet_path(sheet)), ours);
    assert_string_equal(read_file(format("%s/.lathe/overwritten/b.toml", scenes_project())),
                        "# theirs again\n");
}

static const char *recoveries(void) {
    g_auto(GStrv) paths = sheet_list_recoveries(sheets_project());
    g_autofree char *all = g_strjoinv(" ", paths);
    return format("%s", all);
}

static void edit_and_be_killed(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        sheets_set(sheets_open_path(path), "Prize", "points", INTEGER(77));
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
        Sheet *sheet = sheets_open_path(path);
        assert_done(sheets_set(sheet, "Prize", "points", INTEGER(1))); // That spares the old copy.
        assert_done(sheet_recover(sheet, P));
        assert_int_equal(sheets_get(sheet, "Prize", "points", NULL).integer, 77);
        assert_true(sheet_is_dirty(sheet));
        assert_false(sheet_disk_has_changed(sheet));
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
    Sheet *sheet = sheets_open_path(path);
    assert_done(sheet_recover(sheet, P));
    assert_true(sheet_disk_has_changed(sheet));
    assert_refused(sheet_save(sheet, false, P), "newer than the recovered work");
    assert_refused(sheet_save_together(&sheet, 1, P), "newer than the recovered work");
    assert_done(sheet_save(sheet, true, P));
    assert_false(sheet_disk_has_changed(sheet));
    scenes_write(names[1], "# newest\n");
    assert_done(sheet_save(sheet, true, P));
    assert_string_equal(read_file(format("%s/b.toml", aside)), "# newer\n");
    assert_string_equal(read_file(format("%s/2-b.toml", aside)), "# newest\n");
}

TEST(a_discarded_or_closed_sheet_leaves_nothing_to_recover) {
    const char *path = scenes_write(names[0], scenes[0]);
    edit_and_be_killed(path);
    sheet_discard_recovery(sheets_project(), path);
    Sheet *sheet = sheet_open(sheets_project(), path, false, P);
    assert_refused(sheet_recover(sheet, P), "no unsaved work");
    assert_done(sheets_set(sheet, "Prize", "points", INTEGER(1)));
    sheet_free(sheet);
    assert_string_equal(recoveries(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHEET_TEST(new_files_open_in_each_spelling),
        SHEET_TEST(saving_moves_the_clean_point),
        SHEET_TEST(a_save_in_a_drag_holds_only_finished_edits),
        SHEET_TEST(values_and_nodes_outlast_the_loss_of_their_code),
        SHEET_TEST(the_value_of_a_renamed_field_stays),
        SHEET_TEST(a_clean_sheet_takes_an_outside_change),
        SHEET_TEST(a_dirty_sheet_loses_neither_version),
        SHEET_TEST(work_is_recovered_after_a_kill),
        SHEET_TEST(recovered_work_does_not_overwrite_a_newer_file_unseen),
        SHEET_TEST(a_discarded_or_closed_sheet_leaves_nothing_to_recover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
