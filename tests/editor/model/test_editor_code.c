// Help with code: from a real clangd, and from the text alone.
#include "editor/model/code/code_lines.h"
#include "editor/model/code/lsp_replies.h"
#include "support/process.h"

static LanguageServer *server;
static const char *diagnosed, *path, *found;
static GVariant *answer;
static bool is_answered;

static void on_diagnosed(void *user G_GNUC_UNUSED, const char *file, const Diagnostics *all) {
    if (g_str_equal(file, path)) {
        diagnosed = all->count ? format("%d:%d %s", all->items[0].range.start.line,
                                        all->items[0].range.start.column, all->items[0].message)
                               : "";
    }
}

static void on_ended(void *user G_GNUC_UNUSED) {
}

static void set_text(const char *text) {
    diagnosed = NULL;
    language_server_set_text(server, path, text);
    while (!diagnosed) {
        assert_null(language_server_absence(server));
        g_main_context_iteration(NULL, TRUE);
    }
}

static void on_answer(void *user G_GNUC_UNUSED, GVariant *given, const char *error) {
    assert_null(error);
    g_clear_pointer(&answer, g_variant_unref);
    answer = given ? g_variant_ref(given) : NULL;
    is_answered = true;
}

static GVariant *ask(Question question, int line, int column) {
    is_answered = false;
    language_server_ask(
        server, (LanguageRequest){question, path, {line, column}, "pace", .on_answer = on_answer});
    while (!is_answered) {
        g_main_context_iteration(NULL, TRUE);
    }
    return answer;
}

static void add_completion(void *user G_GNUC_UNUSED, const Completion *each) {
    found = format("%s%s%s: %s\n", found, each->name, each->arguments, each->comment);
}

static void add_string(void *user G_GNUC_UNUSED, const char *text, const char *what G_GNUC_UNUSED) {
    found = format("%s[%s]", found, text);
}

static Project *open_project(void) {
    const char *folder = format("%s/my game", scratch_folder());
    write_file(folder, "lathe.toml", "[input]\nfire = ['X']\n[build]\nflags = ['-DMINE=1']\n");
    write_file(folder, "scenes/cave.xml", "<scene format='1'/>");
    write_file(folder, "assets/words.txt", "");
    path = write_file(folder, "scripts/a.c", "int a;");
    SCOPED_PROBLEMS problems = {0};
    Project *project = project_open(folder, &problems);
    assert_non_null(project);
    return project;
}

TEST(clangd_checks_completes_explains_finds_and_renames) {
    g_autoptr(Project) project = open_project();
    server = language_server_new(project, (LanguageListener){on_diagnosed, on_ended, NULL});
    assert_succeeds(lathe("check", project->folder, format("%s/scenes/cave.xml", project->folder)));
    language_server_allow(server);
    set_text("#include <lathe.h>\n/* \xf0\x9f\x90\x80 */ int x = MINE + nothing;\n");
    assert_string_equal(diagnosed, "1:23 Use of undeclared identifier 'nothing'");
    const char *text = "#include <lathe.h>\n// How fast.\nstatic float speed;\nfloat f(void) { "
                       "return /* \xf0\x9f\x90\x80 */ speed * lt_input_axis(\"a\", \"b\"); }\n";
    set_text(text);
    assert_string_equal(diagnosed, "");
    found = "";
    lsp_each_completion(ask(ASK_COMPLETION, 3, 50), add_completion, NULL);
    assert_contains(found,
                    "lt_input_axis(const char *negative, const char *positive): From -1 to 1.");
    Signature signature = {0};
    assert_true(lsp_read_signature(ask(ASK_SIGNATURE, 3, 58), &signature));
    assert_true(g_str_has_prefix(signature.text + signature.start, "const char *positive"));
    g_autofree char *declaration = NULL, *comment = NULL;
    assert_true(lsp_read_hover(ask(ASK_HOVER, 3, 32), &declaration, &comment));
    assert_string_equal(format("%s %s", declaration, comment), "static float speed How fast.");
    TextEdits places = lsp_read_edits(ask(ASK_DEFINITION, 3, 32), path),
              uses = lsp_read_edits(ask(ASK_USAGES, 3, 32), path);
    assert_true(places.count == 1 && places.items[0].range.start.line == 2 && uses.count == 2);
    TextEdits edits = lsp_read_edits(ask(ASK_RENAME, 3, 32), path);
    g_autofree char *renamed = text_edits_apply(&edits, path, text);
    assert_contains(renamed,
                    "float pace;\nfloat f(void) { return /* \xf0\x9f\x90\x80 */ pace * lt");
    text_edits_free(&places);
    text_edits_free(&uses);
    text_edits_free(&edits);
    g_free(signature.text);
    g_free(signature.comment);
    language_server_free(server);
}

TEST(with_no_clangd_one_line_says_what_to_install) {
    g_autoptr(Project) project = open_project();
    const char *programs = format("%s", g_getenv("PATH"));
    g_setenv("PATH", scratch_folder(), TRUE);
    server = language_server_new(project, (LanguageListener){on_diagnosed, on_ended, NULL});
    language_server_allow(server);
    language_server_set_text(server, path, "");
    g_setenv("PATH", programs, TRUE);
    assert_contains(language_server_absence(server), "apt install clangd");
    language_server_free(server);
}

TEST(strings_complete_by_the_call_that_they_are_in) {
    g_autoptr(Project) project = open_project();
    const char *const cases[][3] = {{"if (lt_input_down(\"", "[fire]", "[cave]"},
                                    {"lt_scene_change(\"c", "[cave]", "[fire]"},
                                    {"f('\"', \"", "[assets/words.txt]", "a.c"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        found = "";
        assert_non_null(code_open_string(cases[i][0]));
        code_list_strings(project, cases[i][0], add_string, NULL);
        assert_contains(found, cases[i][1]);
        assert_lacks(found, cases[i][2]);
    }
    assert_null(code_open_string("f(\"a\\\"\"); // \""));
}

TEST(comments_go_on_and_off) {
    const char *const cases[][3] = {{"a.c", "  a;\n\n    // b", "  // a;\n\n  //   // b"},
                                    {"a.XML", " <a/>", " <!-- <a/> -->"},
                                    {"a.toml", "a = 1", "# a = 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *on = code_toggle_comments(cases[i][0], cases[i][1]),
                        *off = code_toggle_comments(cases[i][0], on);
        assert_string_equal(on, cases[i][2]);
        assert_string_equal(off, cases[i][1]);
    }
}

TEST(a_dragged_number_keeps_its_type_and_moves_by_its_size) {
    const char *const cases[][2] = {{"x = 300;", "x = 330;"}, {"x = -0.5f", "x = -0.47f"},
                                    {"x - 1.f", "x - 1.03f"}, {"x =  -2;", "x =  1;"},
                                    {"x[a]-12", "x[a]-15"},   {"x = 0.0;", "x = 0.3;"}};
    CodeNumber number;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(code_number_at(cases[i][0], 5, &number));
        g_autofree char *text = code_number_dragged(&number, 3);
        assert_string_equal(
            format("%.*s%s%s", number.start, cases[i][0], text, cases[i][0] + number.end),
            cases[i][1]);
    }
    assert_false(code_number_at("vec2 0x10 017 1e5", 3, &number) ||
                 code_number_at("0x10", 3, &number) || code_number_at("017", 1, &number));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clangd_checks_completes_explains_finds_and_renames),
        cmocka_unit_test(with_no_clangd_one_line_says_what_to_install),
        cmocka_unit_test(strings_complete_by_the_call_that_they_are_in),
        cmocka_unit_test(comments_go_on_and_off),
        cmocka_unit_test(a_dragged_number_keeps_its_type_and_moves_by_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
