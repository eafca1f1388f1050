// The editor's Export dialog.
#include "support/editor.h"

#include <signal.h>
#include <sys/stat.h>

static void export_by_keys(void) {
    editor_keys("ctrl+shift+e");
    editor_find("Dialog > Folder");
    editor_keys("Return");
}

static bool is_empty(const char *folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    const char *name = g_dir_read_name(dir);
    while (name && !g_str_has_prefix(name, "lathe-export")) {
        name = g_dir_read_name(dir);
    }
    return !name;
}

TEST(export_is_cancelled_then_fails_then_saves_and_makes_a_game) {
    const char *folder = editor_new_project("empty"), *temporary = scratch_folder();
    const char *orders = write_file(temporary, "orders", "echo $$ >\"$TMPDIR/id\"; exec sleep 99");
    // A compiler that follows those orders, in an export alone.
    const char *compiler = write_file(
        temporary, "cc",
        "#!/bin/sh\ncase \"$*\" in *names.h*) . \"$TMPDIR/orders\";; esac\nexec cc \"$@\"\n");
    const char *id = write_file(temporary, "id", "");
    chmod(compiler, 0755);
    g_setenv("CC", compiler, TRUE);
    g_setenv("TMPDIR", temporary, TRUE);
    editor_start(folder, "main.xml");
    editor_wait_for_build();

    export_by_keys();
    editor_find("Dialog > Compiling scripts/hero.c*");
    editor_wait_for_file(id, "\n", 1);
    assert_false(is_empty(temporary));
    editor_keys("Escape");
    pid_t sleeper = (pid_t)g_ascii_strtoll(read_file(id), NULL, 10);
    for (gint64 deadline = child_deadline(); !is_empty(temporary) || kill(sleeper, 0) == 0;) {
        assert_true(g_get_monotonic_time() < deadline);
        g_usleep(10000);
    }
    assert_false(g_file_test(format("%s/dist", folder), G_FILE_TEST_EXISTS));

    write_file(temporary, "orders", "echo 'scripts/hero.c:1:1: error: no'; exit 1");
    export_by_keys();
    editor_find("Dialog > The Export Failed");
    editor_keys("Return");

    edit_file(orders, "exit 1", ":");
    editor_keys("ctrl+shift+a");
    editor_find("Dialog > Picker");
    editor_type("camera");
    editor_keys("Return");
    editor_wait_for_dirty(true);
    export_by_keys();
    editor_find("Dialog > Exported");
    editor_find("Dialog > *B*");
    assert_contains(read_file(format("%s/scenes/main.xml", folder)), "Camera");
    assert_succeeds(run_program(
        WORDS(format("%s/dist/linux/game", folder), "--headless", "--steps", "1"), false));
    editor_keys("Return");
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(export_is_cancelled_then_fails_then_saves_and_makes_a_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
