// Help, suggestions, the manual page and shell completion.
#include "support/process.h"

#include <string.h>

static const char *const commands[] = {"new",   "run",  "edit",   "build",
                                       "check", "test", "export", "catalog"};

static Run shell(const char *folder, const char *script) {
    g_autofree char *bin = g_path_get_dirname(lathe_path());
    return run_program(WORDS("env", "-C", folder, format("PATH=%s:%s", bin, g_getenv("PATH")),
                             "bash", "-c", script),
                       false);
}

// Words are read in order, so a --help at the end is reached only past good flags.
static const char *runnable(const char *command, const char *example) {
    bool is_quick = !strstr(example, "CC=") && !g_str_equal(command, "edit") &&
                    !g_str_equal(command, "export") &&
                    (!g_str_equal(command, "run") || strstr(example, "--headless"));
    return is_quick ? example : format("%s --help", example);
}

TEST(every_commands_examples_work_and_are_in_the_manual_page) {
    const char *folder = scratch_folder();
    assert_succeeds(shell(folder, "lathe new my-game"));
    g_autoptr(GString) manual = g_string_new(assert_succeeds(lathe("--man")).out);
    g_string_replace(manual, "\\-", "-", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *help = assert_succeeds(lathe(commands[i], "--help")).out;
        assert_contains(help, "\nExamples:\n");
        g_auto(GStrv) lines = g_strsplit(strstr(help, "\nExamples:\n"), "\n", 0);
        assert_in_range(g_strv_length(lines), 7, 20);
        for (guint line = 2; *lines[line]; line += 2) {
            const char *example = lines[line] + 2;
            assert_contains(example, format("lathe %s ", commands[i]));
            assert_contains(manual->str, example);
            assert_succeeds(shell(i ? folder : scratch_folder(), runnable(commands[i], example)));
        }
    }
}

#define assert_suggests(name, ...)                                                                 \
    assert_contains(assert_status(lathe(__VA_ARGS__), 2).err, "did you mean '" name "'?")

TEST(mistyped_word_gets_a_suggestion) {
    assert_suggests("export", "exprot");
    assert_suggests("new", "init");
    assert_suggests("--version", "-v");
    assert_suggests("--help", "--hlep");
    assert_suggests("--help", "build", "-help");
    assert_suggests("--headless", "run", "-headless");
    assert_suggests("-o", "export", "--out", "x");
    assert_suggests("-o", "export", "--output=x");
    assert_suggests("platformer", "new", scratch_folder(), "--template", "platfromer");
    assert_contains(lathe("new", scratch_folder(), "--template", "x").err, "empty, fetch, ");
    assert_contains(assert_status(lathe("--headless", "run"), 2).err, "put the command first");
    assert_lacks(lathe("previw").err, "'preview'");
}

// `words` are as bash splits them, and the last is being typed.
static const char *complete(const char *folder, const char *words) {
    const char *script = format("source <(lathe --completion bash); COMP_WORDS=(lathe %s); "
                                "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                "_lathe lathe \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                                "printf '%%s|' \"${COMPREPLY[@]}\"",
                                words);
    return assert_succeeds(shell(folder, script)).out;
}

TEST(bash_completes_commands_flags_values_and_paths) {
    const char *folder = scratch_folder();
    write_file(folder, "my game/lathe.toml", "");
    write_file(folder, "notes", "");
    assert_string_equal(complete(folder, "e"), "edit|export|");
    assert_string_equal(complete(folder, "run --hea"), "--headless|");
    assert_string_equal(complete(folder, "new x --template p"), "party|platformer|");
    assert_string_equal(complete(folder, "export --target = l"), "linux|");
    assert_string_equal(complete(folder, "run ''"), "my game|");
    assert_string_equal(complete(folder, "run --replay n"), "notes|");
    assert_string_equal(complete(folder, "run --steps ''"), "|");
}

TEST(other_shells_get_the_same_table) {
    assert_contains(assert_succeeds(lathe("--completion", "zsh")).out, ":NAME:(empty fetch ");
    assert_contains(assert_succeeds(lathe("--completion", "fish")).out, "-l no-vsync -d ");
    assert_contains(assert_status(lathe("--completion", "csh"), 2).err, "bash|zsh|fish");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_commands_examples_work_and_are_in_the_manual_page),
        cmocka_unit_test(mistyped_word_gets_a_suggestion),
        cmocka_unit_test(bash_completes_commands_flags_values_and_paths),
        cmocka_unit_test(other_shells_get_the_same_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
