// What a new project comes with.
#include "support/process.h"
#include "tools/project/template.h"

#include <stdio.h>

static const char *new_project(const char *name, const char *template) {
    const char *folder = format("%s/%s", scratch_folder(), name);
    assert_succeeds(lathe("new", folder, "--template", template));
    return folder;
}

TEST(every_template_gives_a_gitignore_a_readme_and_a_test) {
    g_auto(GStrv) names = template_names();
    assert_in_range(g_strv_length(names), 3, 100);
    for (char **name = names; *name; name++) {
        const char *folder = new_project("<b>*My* \\1 game", *name);
        assert_contains(read_file(format("%s/.gitignore", folder)), "\n/dist/\n");
        const char *readme = read_file(format("%s/README.md", folder));
        assert_true(g_str_has_prefix(readme, "# \\<b\\>\\*My\\* \\\\1 game\n\n"));
        assert_contains(readme, "`lathe test`");
        assert_false(g_regex_match_simple("\\]\\((?!https:)", readme, 0, 0));
        assert_succeeds(run_program(WORDS("sh", "-c", "ls \"$0\"/tests/*.console", folder), false));
    }
}

TEST(first_test_passes_until_the_game_is_broken) {
    const char *folder = new_project("game", "empty");
    assert_contains(assert_succeeds(lathe("test", folder)).out, "1 passed, 0 failed.");
    edit_file(format("%s/scripts/hero.c", folder), "position.x +=", "position.x -=");
    assert_contains(assert_status(lathe("test", folder), 1).out, "0 passed, 1 failed.");
}

static Run clangd(const char *file) {
    return run_program(WORDS("clangd", "--check-lines=1", format("--check=%s", file)), false);
}

TEST(clangd_understands_a_moved_project_that_was_never_built) {
    const char *folder = format("%s/moved here", scratch_folder());
    assert_int_equal(rename(new_project("game", "empty"), folder), 0);
    assert_succeeds(clangd(format("%s/scripts/hero.c", folder)));
    assert_succeeds(
        clangd(write_file(folder, "scripts/foe.h", "#include <lathe.h>\nextern LtNode *class;\n")));
    assert_succeeds(clangd(write_file(folder, "scripts/deep/foe.c", "#include \"foe.h\"\n")));
    assert_contains(clangd(write_file(folder, "scripts/bad.c", "LtNod node;\n")).err, "LtNod");
}

TEST(compile_commands_follow_a_move_at_the_next_build_of_any_kind) {
    const char *first = new_project("game", "empty"), *folder = format("%s/new", scratch_folder());
    assert_succeeds(lathe("build", first));
    assert_int_equal(rename(first, folder), 0);
    assert_succeeds(lathe("check", folder));
    assert_contains(read_file(format("%s/compile_commands.json", folder)), folder);
    assert_succeeds(clangd(write_file(folder, "scripts/foe.h", "#include <lathe.h>\n")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_template_gives_a_gitignore_a_readme_and_a_test),
        cmocka_unit_test(first_test_passes_until_the_game_is_broken),
        cmocka_unit_test(clangd_understands_a_moved_project_that_was_never_built),
        cmocka_unit_test(compile_commands_follow_a_move_at_the_next_build_of_any_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
