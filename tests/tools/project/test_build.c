// Building a project's scripts.
#include "support/process.h"
#include "support/reading.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

static const char speaker[] =
    "#include \"number.h\"\n#include <lathe.h>\n"
    "typedef struct { LtScript script; } Speaker;\nint other(void);\n"
    "static void speak(Speaker *self) { lt_print(\"%d %d\", NUMBER, other()); }\n"
    "LT_SCRIPT(Speaker, .ready = speak);\n";

static const char *project;

static const char *in_project(const char *name) {
    return format("%s/%s", project, name);
}

static void start_project(const char *name) {
    project = format("%s/%s", scratch_folder(), name);
    write_file(project, "lathe.toml", "format = 1\n");
    write_file(project, "scenes/main.toml", "scripts = 'Speaker'\n");
    write_file(project, "scripts/number.h",
               "#include \"deep/base.h\"\n#define NUMBER (BASE + 1)\n");
    write_file(project, "scripts/deep/base.h", "#define BASE 10\n");
    write_file(project, "scripts/speaker.c", speaker);
    write_file(project, "scripts/deep/other.c", "int other(void) { return 1; }\n");
}

static void start_built_project(void) {
    start_project("game");
    assert_string_equal(assert_succeeds(lathe("build", project)).out,
                        "Built 0 node types and 1 script.\n");
}

// What the game prints, and then the files that had to be compiled for it.
static const char *play(void) {
    Run run = assert_succeeds(lathe("run", project, "--headless", "--steps", "1", "--no-reload"));
    const char *text = format("%.*s", (int)strcspn(run.out, "\n"), run.out);
    const char *names[] = {"speaker.c", "other.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        text = strstr(run.err, format("/%s\n", names[i])) ? format("%s %s", text, names[i]) : text;
    }
    return text;
}

static Run build_with(const char *compiler) {
    return run_program(WORDS("env", "-C", format("%s/..", project), format("CC=%s", compiler),
                             lathe_path(), "build", project),
                       false);
}

// What is built

TEST(only_changed_sources_are_compiled_again) {
    start_built_project();
    assert_string_equal(play(), "11 1");
    edit_file(in_project("scripts/deep/other.c"), "1", "2");
    assert_string_equal(play(), "11 2 other.c");
    write_file(project, "scripts/speaker.c", speaker); // Saved with no change.
    assert_string_equal(play(), "11 2");
}

TEST(changed_header_rebuilds_just_the_files_that_include_it) {
    start_built_project();
    edit_file(in_project("scripts/deep/base.h"), "10", "20");
    assert_string_equal(play(), "21 1 speaker.c");
}

TEST(change_is_seen_though_size_is_the_same_and_the_time_is_older) {
    start_built_project();
    edit_file(in_project("scripts/deep/other.c"), "1", "7");
    assert_int_equal(g_utime(in_project("scripts/deep/other.c"), &(struct utimbuf){1000, 1000}), 0);
    assert_string_equal(play(), "11 7 other.c");
}

TEST(removed_source_takes_its_types_with_it) {
    start_built_project();
    assert_int_equal(g_remove(in_project("scripts/speaker.c")), 0);
    assert_contains(assert_succeeds(lathe("build", project)).out, "and 0 scripts");
}

TEST(project_with_no_scripts_runs) {
    project = scratch_folder();
    write_file(project, "lathe.toml", "");
    write_file(project, "scenes/main.toml", "labels.text = 'Hello'");
    assert_string_equal(assert_succeeds(lathe("run", project, "--headless", "--steps", "1")).err,
                        "");
}

TEST(editors_spare_files_are_not_built) {
    start_project("game");
    write_file(project, "scripts/.#speaker.c", "not C");
    write_file(project, "scripts/._speaker.c", "not C");
    write_file(project, "scripts/speaker.c~", "not C");
    assert_string_equal(play(), "11 1 speaker.c other.c");
}

TEST(script_saved_on_windows_builds) {
    start_project("game");
    write_file(project, "scripts/deep/other.c",
               BOM "#define TWO \\\r\n 2\r\nint other(void) { return TWO; }");
    assert_contains(play(), "11 2");
}

TEST(games_header_may_share_its_name_with_one_of_the_systems) {
    start_project("game");
    write_file(project, "scripts/math.h", "#pragma once\n#define GOLDEN 1\n");
    write_file(project, "scripts/deep/other.c",
               "#include \"math.h\"\n#include <math.h>\n"
               "int other(void) { return GOLDEN + (int)sqrt(16); }\n");
    assert_contains(play(), "11 5");
}

TEST(odd_names_of_folders_sources_and_headers_stay_text) {
    start_project("Zoë's \"game\" $HOME; *.c #1 %s");
    const char *header =
        write_file(project, "scripts/-o \"a\" \\ `b`/größe $1 #2: 'x'.h", "#define SIZE 3\n");
    assert_int_equal(g_remove(in_project("scripts/deep/other.c")), 0);
    const char *source =
        write_file(project, "scripts/-o \"a\" \\ `b`/other.c",
                   "#include \"größe $1 #2: 'x'.h\"\nint other(void) { return SIZE + 1; }\n");
    assert_string_equal(play(), "11 4 speaker.c other.c");
    assert_string_equal(play(), "11 4");
    edit_file(header, "3", "5");
    assert_string_equal(play(), "11 6 other.c");
    edit_file(source, "+ 1", "+ 2");
    assert_string_equal(play(), "11 7 other.c");
}

TEST(moved_project_builds_its_own_files) {
    start_built_project();
    const char *moved = format("%s moved", project);
    assert_int_equal(g_rename(project, moved), 0);
    project = moved;
    edit_file(in_project("scripts/deep/base.h"), "10", "30");
    assert_string_equal(play(), "31 1 speaker.c");
}

TEST(compile_commands_name_each_source_and_work_even_after_a_failed_build) {
    start_project("Zoë's \"game\" \\");
    write_file(project, "scripts/wrong.c", "not C");
    assert_status(lathe("build", project), 1);
    const Syntax *list = parse(SJSON, read_file(in_project("compile_commands.json")));
    assert_int_equal(list->count, 3);
    assert_string_equal(item_at(list, "1/file")->text, "scripts/speaker.c");
    assert_string_equal(item_at(list, "1/directory")->text, project);

    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, "env", "-C", project, NULL);
    SYNTAX_EACH (item_at(list, "1/arguments"), word) {
        g_strv_builder_add(line, word->text);
    }
    g_auto(GStrv) words = g_strv_builder_end(line);
    assert_succeeds(run_program((const char *const *)words, false));
}

// Failures

TEST(compiler_errors_of_every_file_fail_each_command_until_mended) {
    start_built_project();
    write_file(project, "scripts/deep/other.c", "int other(void) {\n    return nothing;\n}\n");
    const char *extra = write_file(project, "scripts/extra.c", "#include \"gone.h\"\n");
    const char *commands[] = {"build", "check", "catalog", "run"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Run run = assert_status(lathe(commands[i], project), 1);
        assert_contains(run.err, "scripts/deep/other.c:2:12: error: ");
        assert_contains(run.err, "scripts/extra.c:1:10: ");
        assert_string_equal(run.out, "");
    }
    edit_file(in_project("scripts/deep/other.c"), "nothing", "3");
    edit_file(extra, "gone.h", "number.h");
    assert_string_equal(play(), "11 3 other.c");
}

TEST(error_in_a_shared_header_is_shown_once) {
    start_project("game");
    write_file(project, "scripts/common.h", "#error it is wrong\n");
    write_file(project, "scripts/a.c", "#include \"common.h\"\n");
    write_file(project, "scripts/b.c", "\n#include \"common.h\"\n");
    assert_int_equal(
        count_occurrences(assert_status(lathe("build", project), 1).err, "common.h:1:2: error"), 1);
}

TEST(compiler_warning_is_shown_and_exits_0) {
    start_project("game");
    edit_file(in_project("scripts/deep/other.c"), "return", "int idle; return");
    assert_contains(assert_succeeds(lathe("build", project)).err, "other.c:1:23: warning: ");
}

TEST(function_that_is_defined_nowhere_or_twice_is_named) {
    start_project("game");
    const char *again = write_file(project, "scripts/again.c", "int other(void) { return 2; }\n");
    assert_contains(assert_status(lathe("build", project), 1).err, "multiple definition of");
    assert_int_equal(g_remove(again) + g_remove(in_project("scripts/deep/other.c")), 0);
    assert_contains(assert_status(lathe("build", project), 1).err, "use 'other', which none");
}

TEST(build_folder_that_cannot_be_made_is_named) {
    start_project("game");
    write_file(project, ".lathe", "in the way");
    assert_contains(assert_status(lathe("build", project), 1).err, "cannot write to");
}

// The compiler

TEST(cc_chooses_the_compiler_by_words_or_by_any_path) {
    start_project("game");
    write_file(project, "scripts/needs.c", "#ifndef GIVEN\n#error GIVEN is missing\n#endif\n");
    assert_contains(assert_status(build_with(""), 1).err, "GIVEN is missing");
    assert_succeeds(build_with("cc '-DGIVEN=a b'"));
    const char *wrapper =
        write_file(project, "../my tools/cc", "#!/bin/sh\nexec cc -DGIVEN \"$@\"\n");
    assert_int_equal(g_chmod(wrapper, 0700), 0);
    assert_succeeds(build_with("my tools/cc"));
    assert_succeeds(build_with("'./my tools/cc' -Wextra"));
}

TEST(clang_builds_the_scripts_too) {
    start_built_project();
    Run run = assert_succeeds(build_with("clang"));
    assert_contains(run.err, "compiling scripts/speaker.c");
    assert_contains(run.out, "and 1 script.");
}

TEST(compiler_that_does_not_work_is_blamed) {
    start_project("game");
    assert_contains(assert_status(build_with("no-such-compiler"), 1).err, "install gcc, or set CC");
    assert_contains(assert_status(build_with("false"), 1).err, "the C compiler 'false' failed");
    assert_contains(assert_status(build_with("sh -c 'exit 3'"), 1).err, "failed without a word");
    assert_contains(assert_status(build_with("cc '-DX"), 1).err, "check its quotes");
}

// Several processes

TEST(processes_that_start_at_once_share_one_build_and_leave_nothing_behind) {
    start_project("game");
    const char *script = "for i in 1 2 3; do\n"
                         "  \"$0\" run \"$1\" --headless --steps 1 || echo failed &\n"
                         "  \"$0\" build \"$1\" || echo failed &\n"
                         "  \"$0\" check \"$1\" || echo failed &\n"
                         "done; wait";
    Run run = assert_succeeds(run_program(WORDS("sh", "-c", script, lathe_path(), project), false));
    assert_lacks(run.out, "failed");
    assert_lacks(run.err, "error");
    assert_int_equal(count_occurrences(run.out, "11 1\n"), 3);
    // Twice only if its header was saved in the very clock tick in which the build began.
    assert_in_range(count_occurrences(run.err, "compiling scripts/speaker.c"), 1, 2);
    assert_int_equal(parse(SJSON, read_file(in_project("compile_commands.json")))->count, 2);
    g_autoptr(GDir) libraries = g_dir_open(in_project(".lathe/live"), 0, NULL);
    assert_null(g_dir_read_name(libraries));
}

TEST(running_game_is_not_disturbed_by_a_build_beside_it) {
    start_built_project();
    child_start(false, "run", project, "--headless", "--no-reload");
    child_wait_for("11 1");
    edit_file(in_project("scripts/deep/other.c"), "1", "2");
    assert_string_equal(play(), "11 2 other.c");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_changed_sources_are_compiled_again),
        cmocka_unit_test(changed_header_rebuilds_just_the_files_that_include_it),
        cmocka_unit_test(change_is_seen_though_size_is_the_same_and_the_time_is_older),
        cmocka_unit_test(removed_source_takes_its_types_with_it),
        cmocka_unit_test(project_with_no_scripts_runs),
        cmocka_unit_test(editors_spare_files_are_not_built),
        cmocka_unit_test(script_saved_on_windows_builds),
        cmocka_unit_test(games_header_may_share_its_name_with_one_of_the_systems),
        cmocka_unit_test(odd_names_of_folders_sources_and_headers_stay_text),
        cmocka_unit_test(moved_project_builds_its_own_files),
        cmocka_unit_test(compile_commands_name_each_source_and_work_even_after_a_failed_build),
        cmocka_unit_test(compiler_errors_of_every_file_fail_each_command_until_mended),
        cmocka_unit_test(error_in_a_shared_header_is_shown_once),
        cmocka_unit_test(compiler_warning_is_shown_and_exits_0),
        cmocka_unit_test(function_that_is_defined_nowhere_or_twice_is_named),
        cmocka_unit_test(build_folder_that_cannot_be_made_is_named),
        cmocka_unit_test(cc_chooses_the_compiler_by_words_or_by_any_path),
        cmocka_unit_test(clang_builds_the_scripts_too),
        cmocka_unit_test(compiler_that_does_not_work_is_blamed),
        cmocka_unit_test(processes_that_start_at_once_share_one_build_and_leave_nothing_behind),
        cmocka_unit_test(running_game_is_not_disturbed_by_a_build_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
