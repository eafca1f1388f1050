// How the code editor reads, saves and recovers a file, with no window.
#include "editor/ui/code/text_file.h"
#include "support/process.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

static Project *project;

static int open_project(void **state G_GNUC_UNUSED) {
    const char *folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nmain_scene = \"main\"\n");
    Problems problems = {0};
    project = project_open(folder, &problems);
    problems_free(&problems);
    return !project;
}

static int close_project(void **state G_GNUC_UNUSED) {
    project_free(project);
    return 0;
}

static TextFile *open_text(const char *path) {
    Problems problems = {0};
    TextFile *file = text_file_open(project, path, &problems);
    problems_free(&problems);
    return file;
}

static bool save(TextFile *file, const char *text) {
    Problems problems = {0};
    bool ok = text_file_save(file, text, &problems);
    problems_free(&problems);
    return ok;
}

#define BYTES(text) text, sizeof text - 1

static void type_and_be_killed(const char *path, const char *text) {
    pid_t editor = fork();
    if (editor == 0) {
        text_file_remember(open_text(path), text);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(editor, NULL, 0), editor);
}

static guint count_recoveries(void) {
    g_auto(GStrv) paths = text_file_list_recoveries(project);
    return g_strv_length(paths);
}

TEST(a_save_keeps_the_encoding_and_line_ends) {
    static const struct {
        const char *before;
        size_t before_size;
        const char *text, *after;
        size_t after_size;
    } cases[] = {
        {BYTES(""), "", BYTES("é\n")},
        {BYTES("a\r\n"), "a\n", BYTES("a\r\né\r\n")},
        {BYTES("a\r\nb\n"), "a\r\nb\n", BYTES("a\r\nb\né\n")},
        {BYTES("\xef\xbb\xbfz\r"), "z\n", BYTES("\xef\xbb\xbfz\ré\r")},
        {BYTES("\xfc\n"), "ü\n", BYTES("\xfc\n\xe9\n")},
        {BYTES("<?xml encoding='iso-8859-1'?>"), "<?xml encoding='iso-8859-1'?>",
         BYTES("<?xml encoding='iso-8859-1'?>\xe9\n")},
        {BYTES("a\xe2\x80\xa9z\n"), "a\xe2\x80\xa9z\n", BYTES("a\xe2\x80\xa9z\né\n")},
        {BYTES("\xff\xfez\0"), "z", BYTES("\xff\xfez\0\xe9\0\n\0")},
    };
    const char *path = format("%s/notes.txt", project->folder);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(g_file_set_contents(path, cases[i].before, (gssize)cases[i].before_size, NULL));
        g_autoptr(TextFile) file = open_text(path);
        assert_string_equal(text_file_text(file), cases[i].text);
        assert_true(save(file, format("%sé\n", cases[i].text)));
        g_autofree char *bytes = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        assert_int_equal(size, cases[i].after_size);
        assert_memory_equal(bytes, cases[i].after, size);
    }
    assert_true(g_file_set_contents(path, BYTES("\x89PNG\0\0"), NULL));
    assert_null(open_text(path));
    g_autoptr(TextFile) latin = open_text(write_file(project->folder, "notes.txt", "\xfc"));
    assert_false(save(latin, "→"));
    assert_string_equal(read_file(path), "\xfc");
}

TEST(a_change_on_disk_is_never_overwritten_unseen) {
    const char *path = write_file(project->folder, "notes.txt", "first");
    g_autoptr(TextFile) file = open_text(path);
    write_file(project->folder, "notes.txt", "theirs");
    assert_int_equal(text_file_disk_state(file), DISK_CHANGED);
    assert_false(save(file, "mine"));
    Problems problems = {0};
    assert_string_equal(read_file(text_file_set_disk_aside(file, &problems)), "theirs");
    assert_true(save(file, "mine"));
    assert_int_equal(g_unlink(path), 0);
    assert_int_equal(text_file_disk_state(file), DISK_GONE);
    assert_true(save(file, "again"));
    assert_string_equal(read_file(path), "again");
}

TEST(unsaved_text_outlives_a_kill) {
    const char *path = write_file(project->folder, "notes.txt", "saved");
    type_and_be_killed(path, "unsaved");
    assert_int_equal(count_recoveries(), 1);
    TextFile *file = open_text(path);
    g_autofree char *text = text_file_recover(file);
    assert_string_equal(text, "unsaved");
    assert_int_equal(text_file_disk_state(file), DISK_SAME);
    assert_int_equal(count_recoveries(), 0); // A running editor's is not offered.
    text_file_free(file);
    assert_int_equal(count_recoveries(), 0);

    type_and_be_killed(path, "older");
    write_file(project->folder, "notes.txt", "newer");
    g_autoptr(TextFile) again = open_text(path);
    g_autofree char *older = text_file_recover(again);
    assert_string_equal(older, "older");
    assert_false(save(again, older));
}

#define IN_PROJECT(test) cmocka_unit_test_setup_teardown(test, open_project, close_project)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_PROJECT(a_save_keeps_the_encoding_and_line_ends),
        IN_PROJECT(a_change_on_disk_is_never_overwritten_unseen),
        IN_PROJECT(unsaved_text_outlives_a_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
