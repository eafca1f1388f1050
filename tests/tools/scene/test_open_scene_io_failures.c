// The editor's saves and a game's, when the process is killed, the disk fails, or another process
// saves at the same moment.
#include "runtime/game/save_store.h"
#include "support/io_failures.h"
#include "support/open_scenes.h"
#include "tools/scene/store/save.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define P (&open_scenes_problems)

static const char *const names[] = {"scenes/a.xml", "scenes/b.toml", "scenes/c.sjson"};
static const char *const scene_files[] = {"<scene><node name='Keg'/></scene>\n",
                                          "[[sprites]]\nname = 'Keg'\n",
                                          "sprites = [{ name = \"Keg\" }]\n"};
static OpenScene *scenes[COUNT_OF(names)];
static const char *project, *before, *after;

// The third file has gone from the disk, so that the save has to make one.
static void write_old_files(void) {
    write_file(project, names[0], scene_files[0]);
    write_file(project, names[1], scene_files[1]);
    unlink(format("%s/%s", project, names[2]));
}

static pid_t start_child(bool (*work)(void)) {
    pid_t child = fork();
    if (child == 0) {
        _exit(!work());
    }
    return child;
}

static int end_of(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static bool is_killed_in(bool (*work)(void), const char *folder, int calls) {
    arm(IO_FAILURE_KILL, folder, calls);
    int status = end_of(start_child(work));
    bool has_struck = disarm();
    assert_int_equal(status, has_struck ? 128 + SIGKILL : 0);
    return has_struck;
}

static bool save_all(void) {
    return open_scene_save_together(scenes, COUNT_OF(scenes), P);
}

static bool save_one(void) {
    return open_scene_save(scenes[0], false, P);
}

static bool open_project(void) {
    g_autoptr(Project) opened = project_open(project, P);
    return opened != NULL;
}

static void edit_scenes(bool (*save)(void)) {
    project = open_scenes_project()->folder;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scenes[i] = open_scenes_load(names[i], scene_files[i]);
        assert_done(open_scenes_set(scenes[i], "Keg", "layer", INTEGER(5)));
    }
    write_old_files();
    before = contents_of(project);
    assert_int_equal(end_of(start_child(save)), 0);
    after = contents_of(project);
    write_old_files();
}

static void kill_at_every_call(bool (*save)(void)) {
    edit_scenes(save);
    int outcomes[2] = {0};
    for (int calls = 0; is_killed_in(save, project, calls); calls++) {
        // The start that follows is killed too, a little later each time.
        for (int later = 0; is_killed_in(open_project, project, later); later++) {
        }
        outcomes[is_done(project, before, after)]++;
        write_old_files();
    }
    assert_true(outcomes[false] && outcomes[true]);
}

TEST(save_that_is_killed_at_any_call_leaves_the_old_file_or_the_new) {
    kill_at_every_call(save_one);
}

TEST(save_of_several_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start) {
    kill_at_every_call(save_all);
}

static bool save_all_or_stay_dirty(void) {
    bool ok = save_all();
    if (open_scene_is_dirty(scenes[0]) == ok || (P->errors == 0) != ok) {
        abort();
    }
    return ok;
}

TEST(save_of_several_that_meets_an_error_at_any_call_is_all_or_nothing) {
    edit_scenes(save_all);
    for (IoFailureKind kind = IO_FAILURE_FULL; kind <= IO_FAILURE_ERROR; kind++) {
        for (int calls = 0, has_struck = true; has_struck; calls++) {
            arm(kind, project, calls);
            int status = end_of(start_child(save_all_or_stay_dirty));
            has_struck = disarm();
            assert_true(open_project());
            assert_int_equal(status, !is_done(project, before, after));
            write_old_files();
        }
    }
}

// Leaves the first file new, and the others still to be done.
static void kill_half_way(void) {
    edit_scenes(save_all);
    for (int calls = 0; g_str_equal(read_file(open_scene_path(scenes[0])), scene_files[0]);
         calls++) {
        assert_true(open_project());
        write_old_files();
        assert_true(is_killed_in(save_all, project, calls));
    }
    assert_string_equal(read_file(open_scene_path(scenes[1])), scene_files[1]);
}

TEST(files_that_were_changed_after_the_kill_stay_and_the_unsaved_text_is_put_beside_them) {
    kill_half_way();
    write_file(project, names[0], scene_files[0]); // As version control would put it back.
    const char *mine = write_file(project, names[1], "# Mine\n");
    assert_true(open_project());
    assert_string_equal(read_file(open_scene_path(scenes[0])), scene_files[0]);
    assert_string_equal(read_file(mine), "# Mine\n");
    assert_string_equal(read_file(open_scene_path(scenes[2])), open_scenes_text(scenes[2]));
    assert_contains(contents_of(project), "b.toml.unsaved-");
    assert_contains(contents_of(project), open_scenes_text(scenes[1]));
    assert_lacks(contents_of(project), ".lathe-save");
}

TEST(copy_of_a_project_finishes_its_own_files) {
    kill_half_way();
    const char *copy = format("%s/copy", scratch_folder()), *original = contents_of(project);
    assert_succeeds(run_program(WORDS("cp", "-r", project, copy), false));
    project_free(project_open(copy, P));
    assert_string_equal(contents_of(copy), after);
    assert_string_equal(contents_of(project), original);
    assert_true(open_project());
}

TEST(journal_of_a_later_format_is_left_alone_and_stops_saves) {
    kill_half_way();
    edit_file(format("%s/.lathe-save-due", project), "format=1", "format=2");
    const char *left = contents_of(project);
    assert_true(open_project());
    assert_refused(open_scene_save(scenes[1], false, P), "an earlier save was cut short");
    assert_string_equal(contents_of(project), left);
    edit_file(format("%s/.lathe-save-due", project), "format=2", "format=1");
    assert_true(open_project());
    assert_string_equal(contents_of(project), after);
}

TEST(overwrite_is_refused_if_the_other_version_cannot_be_kept) {
    edit_scenes(save_one);
    const char *theirs = write_file(project, names[0], "<scene/>");
    arm(IO_FAILURE_FULL, format("%s/.lathe", project), 0);
    bool ok = open_scene_save(scenes[0], true, P);
    disarm();
    assert_refused(ok, "make room");
    assert_string_equal(read_file(theirs), "<scene/>");
}

enum { ROUNDS = 40, RIVALS = 3 };

// Adds a letter to both files, as many times as it is let.
static bool add_letters(void) {
    const char *one = format("%s/one", project), *two = format("%s/two", project);
    for (int done = 0; done < ROUNDS;) {
        const char *text = read_file(one), *longer = format("%sx", text);
        g_autoptr(GBytes) old = g_bytes_new(text, strlen(text));
        g_autoptr(GBytes) new = g_bytes_new(longer, strlen(longer));
        done += save_files(project, (FileWrite[]){{one, old, new}, {two, old, new}}, 2, P);
        g_autofree char *errors = problems_take_text(P);
        if (*errors && !strstr(errors, "changed by something else")) {
            return false;
        }
    }
    return true;
}

TEST(processes_that_save_at_the_same_moment_lose_no_edit) {
    project = scratch_folder();
    const char *one = write_file(project, "one", "x"), *two = write_file(project, "two", "x");
    pid_t rivals[RIVALS];
    for (int i = 0; i < RIVALS; i++) {
        rivals[i] = start_child(add_letters);
    }
    for (int i = 0; i < RIVALS; i++) {
        assert_int_equal(end_of(rivals[i]), 0);
    }
    assert_int_equal(strlen(read_file(one)), 1 + ROUNDS * RIVALS);
    assert_string_equal(read_file(two), read_file(one));
}

static int write_slot(const char *text) {
    return save_folder_store((SaveRequest){.verb = SAVE_WRITE, .slot = "one", .text = text}).error;
}

static bool write_new_slot(void) {
    return write_slot("the new game") == 0;
}

TEST(slot_is_old_or_new_after_a_kill_or_an_error_at_any_call_and_the_next_save_tidies) {
    const char *data = fresh_data_folder();
    assert_int_equal(write_slot("the old game"), 0);
    const char *tidy = contents_of(data), *slot = format("%s/lathe/Lathe/one.save", data);
    for (IoFailureKind kind = IO_FAILURE_KILL; kind <= IO_FAILURE_ERROR; kind++) {
        for (int calls = 0, has_struck = true; has_struck; calls++) {
            arm(kind, data, calls);
            int status = end_of(start_child(write_new_slot));
            has_struck = disarm();
            assert_true(has_struck || calls > 2);
            bool is_new = status == 0 || (status > 128 && strstr(read_file(slot), "new"));
            assert_string_equal(read_file(slot), is_new ? "the new game" : "the old game");
            assert_int_equal(write_slot("the old game"), 0);
            assert_string_equal(contents_of(data), tidy);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            slot_is_old_or_new_after_a_kill_or_an_error_at_any_call_and_the_next_save_tidies),
        OPEN_SCENE_TEST(save_that_is_killed_at_any_call_leaves_the_old_file_or_the_new),
        OPEN_SCENE_TEST(
            save_of_several_that_is_killed_at_any_call_is_all_or_nothing_after_the_next_start),
        OPEN_SCENE_TEST(save_of_several_that_meets_an_error_at_any_call_is_all_or_nothing),
        OPEN_SCENE_TEST(
            files_that_were_changed_after_the_kill_stay_and_the_unsaved_text_is_put_beside_them),
        OPEN_SCENE_TEST(copy_of_a_project_finishes_its_own_files),
        OPEN_SCENE_TEST(journal_of_a_later_format_is_left_alone_and_stops_saves),
        OPEN_SCENE_TEST(overwrite_is_refused_if_the_other_version_cannot_be_kept),
        OPEN_SCENE_TEST(processes_that_save_at_the_same_moment_lose_no_edit),
    };
    return cmocka_run_group_tests(tests, share_io_failure, NULL);
}
