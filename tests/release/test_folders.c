// The build refuses a folder that uses one below it in docs/architecture.md.
#include "support/process.h"

// A source tree with the real table, and a header in each of a few folders.
static const char *new_tree(void) {
    const char *root = scratch_folder();
    write_file(root, "docs/architecture.md", read_file(source_path("docs/architecture.md")));
    const char *const folders[] = {"runtime/base", "runtime/world", "runtime/audio", "editor/ui"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        write_file(root, format("src/%s/a.h", folders[i]), "#pragma once\n");
    }
    return root;
}

static Run check(const char *root, const char *objects) {
    return run_program(WORDS("cmake", format("-DROOT=%s", root), "-DNM=nm",
                             format("-DOBJECTS=%s", objects), "-P",
                             source_path("cmake/CheckFolders.cmake")),
                       false);
}

static Run check_file(const char *name, const char *text) {
    const char *root = new_tree();
    write_file(root, name, text);
    return check(root, "");
}

TEST(a_folder_may_include_itself_those_above_it_and_libraries) {
    assert_succeeds(check_file("src/runtime/world/deep/b.c",
                               "#include \"runtime/world/a.h\"\n"
                               "#include \"runtime/base/a.h\"\n"
                               "#include <stb/stb_ds.h>\n"
                               "// #include \"runtime/audio/a.h\"\n"));
}

TEST(an_include_from_below_is_refused_at_its_line_however_it_is_spelt) {
    const char *const lines[] = {"#include \"runtime/world/a.h\"", "#include <runtime/world/a.h>",
                                 " #  include \"../world/a.h\" // [Why; not"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        Run run = check_file("src/runtime/base/b.c",
                             format("#include \"runtime/base/a.h\"\n\n%s\n", lines[i]));
        assert_contains(assert_status(run, 1).err,
                        "src/runtime/base/b.c:3:1: error: src/runtime/base includes ");
        assert_contains(run.err, "world/a.h from src/runtime/world, which is not above it");
    }
}

TEST(the_order_holds_for_the_api_within_a_row_and_inside_the_editor) {
    assert_contains(check_file("include/b.h", "#include \"runtime/base/a.h\"\n").err,
                    "from src/runtime/base");
    assert_contains(check_file("src/runtime/render/b.c", "#include \"runtime/audio/a.h\"\n").err,
                    "from src/runtime/audio");
    assert_contains(check_file("src/editor/model/b.h", "#include \"editor/ui/a.h\"\n").err,
                    "from src/editor/ui");
}

TEST(a_folder_that_the_table_lacks_is_refused) {
    assert_contains(assert_status(check_file("src/network/b.c", ""), 1).err,
                    "src/network is not among the folders");
}

static const char *compile(const char *root, const char *name, const char *code) {
    const char *object = write_file(root, format("all.dir/%s.o", name), "");
    assert_succeeds(
        run_program(WORDS("cc", "-c", write_file(root, name, code), "-o", object), false));
    return object;
}

TEST(a_use_with_no_include_is_refused_too) {
    const char *root = new_tree();
    const char *objects = format(
        "%s;%s",
        compile(root, "src/runtime/base/b.c", "extern int up; int down(void) {return up;}"),
        compile(root, "src/runtime/world/b.c", "int up, down(void); int f(void) {return down();}"));
    Run run = assert_status(check(root, objects), 1);
    assert_contains(run.err,
                    "src/runtime/base/b.c: error: src/runtime/base uses up from src/runtime/world");
    assert_lacks(run.err, "uses down");
}

TEST(files_that_need_each_other_in_a_circle_are_refused_by_name) {
    const char *root = new_tree();
    const char *a =
        compile(root, "src/runtime/world/a.c", "int b(void); int a(void) {return b();}");
    const char *b =
        compile(root, "src/runtime/world/b.c", "int c(void); int b(void) {return c();}");
    const char *c =
        compile(root, "src/runtime/world/c.c", "int a(void); int c(void) {return a();}");
    assert_succeeds(check(root, format("%s;%s", a, b)));
    Run run = assert_status(check(root, format("%s;%s;%s", a, b, c)), 1);
    assert_contains(run.err, "error: these files need each other in a circle");
    assert_contains(run.err, "  src/runtime/world/c.c\n");
}

TEST(the_runtime_reaches_the_system_only_through_its_own_folder) {
    assert_succeeds(check_file("src/runtime/os/b.c", "#include <unistd.h>\n"));
    assert_contains(
        assert_status(check_file("src/runtime/game/b.c", "#include <sys/stat.h>\n"), 1).err,
        "src/runtime/game/b.c:1:1: error: sys/stat.h is not on every system");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_may_include_itself_those_above_it_and_libraries),
        cmocka_unit_test(an_include_from_below_is_refused_at_its_line_however_it_is_spelt),
        cmocka_unit_test(the_order_holds_for_the_api_within_a_row_and_inside_the_editor),
        cmocka_unit_test(a_folder_that_the_table_lacks_is_refused),
        cmocka_unit_test(a_use_with_no_include_is_refused_too),
        cmocka_unit_test(files_that_need_each_other_in_a_circle_are_refused_by_name),
        cmocka_unit_test(the_runtime_reaches_the_system_only_through_its_own_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
