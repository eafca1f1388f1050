// Saves that lose nothing, and undoing them.
#include "support/play.h"
#include "tools/scene/edit/edit.h"
#include "tools/scene/store/transaction.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *folder, *first, *second;
static UndoStack steps, *stack = &steps;
static Transaction *transaction;
static Problems problems;

static int set_up(void **state G_GNUC_UNUSED) {
    folder = scratch_folder();
    first = write_file(folder, "a.toml", "layer = 0 # a\n");
    second = write_file(folder, "b.toml", "layer = 0 # b, which is the longer file\n");
    transaction = transaction_new();
    return 0;
}

// No spare file is ever left behind.
static int tear_down(void **state G_GNUC_UNUSED) {
    undo_stack_clear(stack);
    transaction_free(transaction);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        assert_int_not_equal(name[0], '.');
    }
    return 0;
}

static void set_layer(const char *path, int layer) {
    const Type *node = types_find(types_current(), "Node");
    EditValue value = {type_field(node, "layer", true), {VALUE_INTEGER, .integer = layer}};
    Document *document =
        transaction_open(transaction, path, (DocumentRole){.flat_kind = "Node"}, &problems);
    assert_true(
        document_edit(document, &(Edit){EDIT_SET, 0, node, NULL, &value, 1}, NULL, &problems));
}

static const char *errors(void) {
    g_autofree char *text = problems_take_text(&problems);
    return format("%s", text);
}

// Gives the errors, and starts another change.
static const char *save(const char *label) {
    bool saved = transaction_commit(transaction, folder, stack, label, &problems);
    assert_int_equal(saved, problems.errors == 0);
    transaction_free(transaction);
    transaction = transaction_new();
    return errors();
}

static void assert_layers(int one, int other) {
    assert_string_equal(read_file(first), format("layer = %d # a\n", one));
    assert_string_equal(read_file(second),
                        format("layer = %d # b, which is the longer file\n", other));
}

TEST(save_replaces_the_file_in_one_move_and_keeps_its_permissions) {
    assert_int_equal(chmod(first, 0640), 0);
    g_autoptr(GMappedFile) reader = g_mapped_file_new(first, false, NULL);
    set_layer(first, 1);
    assert_string_equal(save("one"), "");
    struct stat info;
    assert_int_equal(stat(first, &info), 0);
    assert_int_equal(info.st_mode & 07777, 0640);
    assert_layers(1, 0);
    assert_memory_equal(g_mapped_file_get_contents(reader), "layer = 0", 9);
}

TEST(save_follows_a_link_and_two_names_are_one_file) {
    const char *link = format("%s/link.toml", folder);
    assert_int_equal(symlink("a.toml", link), 0);
    set_layer(link, 1);
    set_layer(first, 2);
    assert_string_equal(save("one"), "");
    assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    assert_layers(2, 0);
}

TEST(read_only_file_is_refused_and_so_are_those_saved_with_it) {
    assert_int_equal(chmod(second, 0444), 0);
    set_layer(first, 1);
    set_layer(second, 1);
    assert_contains(save("both"), "b.toml:1:1: error: the file is read-only; make it writable");
    assert_layers(0, 0);
    assert_null(transaction_undo_or_redo(folder, stack, false, &problems));
    assert_contains(errors(), "nothing to undo");
}

TEST(save_that_runs_out_of_room_leaves_every_file_whole) {
    set_layer(first, 1);
    set_layer(second, 1);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
    const char *error = save("both");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(error,
                    ".toml:1:1: error: the file cannot be saved (File too large); make room");
    assert_layers(0, 0);
}

TEST(outside_change_is_not_overwritten_by_a_save) {
    set_layer(first, 1);
    set_layer(second, 1);
    edit_file(second, "0", "7");
    assert_contains(save("both"), "changed by something else");
    assert_layers(0, 7);
    set_layer(first, 1);
    assert_int_equal(unlink(first), 0);
    assert_contains(save("gone"), "put it back");
    assert_false(g_file_test(first, G_FILE_TEST_EXISTS));
}

TEST(undo_and_redo_wait_until_an_outside_change_is_taken_back) {
    set_layer(first, 1);
    set_layer(second, 1);
    save("both");
    edit_file(second, "1", "7");
    assert_null(transaction_undo_or_redo(folder, stack, false, &problems));
    assert_contains(errors(), "changed by something else");
    assert_layers(1, 7);
    edit_file(second, "7", "1");
    assert_string_equal(transaction_undo_or_redo(folder, stack, false, &problems), "both");
    edit_file(first, "0", "8");
    assert_null(transaction_undo_or_redo(folder, stack, true, &problems));
    assert_contains(errors(), "changed by something else");
    assert_layers(8, 0);
}

TEST(new_step_ends_redo_and_an_edit_of_nothing_is_no_step) {
    set_layer(first, 1);
    save("one");
    set_layer(first, 2);
    save("two");
    assert_string_equal(transaction_undo_or_redo(folder, stack, false, &problems), "two");
    set_layer(first, 1);
    save("nothing");
    assert_string_equal(transaction_undo_or_redo(folder, stack, true, &problems), "two");
    transaction_undo_or_redo(folder, stack, false, &problems);
    set_layer(second, 3);
    save("three");
    assert_null(transaction_undo_or_redo(folder, stack, true, &problems));
    assert_contains(errors(), "nothing to redo");
    assert_string_equal(transaction_undo_or_redo(folder, stack, false, &problems), "three");
    assert_string_equal(transaction_undo_or_redo(folder, stack, false, &problems), "one");
    assert_layers(0, 0);
}

static int load_types(void **state G_GNUC_UNUSED) {
    play_nodes("<node/>");
    return 0;
}

#define SAVING_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SAVING_TEST(save_replaces_the_file_in_one_move_and_keeps_its_permissions),
        SAVING_TEST(save_follows_a_link_and_two_names_are_one_file),
        SAVING_TEST(read_only_file_is_refused_and_so_are_those_saved_with_it),
        SAVING_TEST(save_that_runs_out_of_room_leaves_every_file_whole),
        SAVING_TEST(outside_change_is_not_overwritten_by_a_save),
        SAVING_TEST(undo_and_redo_wait_until_an_outside_change_is_taken_back),
        SAVING_TEST(new_step_ends_redo_and_an_edit_of_nothing_is_no_step),
    };
    return cmocka_run_group_tests(tests, load_types, NULL);
}
