// The present build, installed and then moved; and the Debian package.
#include "support/editor.h"

#include "tools/project/files.h"

#include <glib/gstdio.h>
#include <lathe.h>

static const char *build, *tree;

// Runs a line of bash in a new folder. $1 is the installed tree.
static Run shell(const char *line) {
    return assert_succeeds(run_program(
        WORDS("env", "-C", scratch_folder(), "bash", "-euo", "pipefail", "-c", line, "bash", tree),
        false));
}

static Run install(const char *prefix, const char *staging, const char *what) {
    return run_program(WORDS("env", format("HOME=%s", g_getenv("XDG_DATA_HOME")),
                             format("PREFIX=%s", prefix), format("DESTDIR=%s", staging),
                             source_path("packaging/install"), what),
                       false);
}

static int install_and_move(void **state G_GNUC_UNUSED) {
    g_autofree char *folder = files_installed("");
    build = format("%s", folder);
    const char *home = fresh_data_folder();
    tree = format("%s/moved tree", scratch_folder());
    assert_succeeds(install("~/it's 100% $mine", "", build));
    return g_rename(format("%s/it's 100%% $mine", home), tree);
}

TEST(a_game_is_made_reloaded_and_exported_through_a_link_to_the_command) {
    const char *folder = scratch_folder(), *command = format("%s/lathe", folder);
    const char *game = format("%s/game", folder), *out = format("%s/out", folder);
    shell(format("ln -s \"$1/bin/lathe\" '%s'", command));
    // In /usr, Lathe shares that folder with a libc that is not always the right one.
    write_file(tree, "include/stddef.h", "#error not for scripts\n");
    assert_succeeds(run_program(WORDS(command, "new", game), false));
    child_start_words(WORDS(command, "run", game, "--headless", "--live", "--json"), false);
    child_wait_for("\"ready\"");
    write_file(game, "scripts/added.c", "int added = 6 * 7;\n");
    child_wait_for("\"reloaded\"");
    child_send("globals.added\n");
    assert_contains(child_wait_for("\"ok\""), "\"value\":42");
    child_stop();

    assert_succeeds(run_program(WORDS(command, "build", game), false));
    const char *commands = read_file(format("%s/compile_commands.json", game));
    assert_contains(commands, tree);
    assert_lacks(commands, build);
    assert_succeeds(run_program(WORDS(command, "export", game, "-o", out), false));
    assert_succeeds(run_program(WORDS(format("%s/game", out), "--headless", "--steps=9"), false));
    shell("rm \"$1/include/stddef.h\"");
}

TEST(the_tree_holds_no_build_product_and_no_way_back_to_the_checkout) {
    const char *strays = "find \"$1\" -type l -o -name .lathe -o -name compile_commands.json";
    assert_string_equal(shell(strays).out, "");
    assert_string_equal(
        shell(format("grep -rIlF '%s/include' \"$1\" || true", LATHE_SOURCE_DIR)).out, "");
}

TEST(the_desktop_entry_starts_the_editor_of_a_moved_tree) {
    const char *entry = format("%s/share/applications/lathe-editor.desktop", tree);
    assert_string_equal(shell("desktop-file-validate \"$1\"/share/applications/*").out, "");
    g_autoptr(GKeyFile) keys = g_key_file_new();
    assert_true(g_key_file_load_from_file(keys, entry, 0, NULL));
    g_autofree char *line = g_key_file_get_string(keys, "Desktop Entry", "Exec", NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    assert_contains(words[3], "/it's 100%% $mine/bin");
    assert_string_equal(words[4], "%k");
    child_start_words(WORDS("/usr/bin/env", format("XDG_CONFIG_HOME=%s", scratch_folder()),
                            "GTK_A11Y=none", "GSETTINGS_BACKEND=memory", "GSK_RENDERER=cairo",
                            words[0], words[1], words[2], words[3], entry),
                      true);
    Run found =
        assert_succeeds(run_program(WORDS("timeout", "60", "xdotool", "search", "--sync",
                                          "--onlyvisible", "--name", "Lathe$", "getwindowpid"),
                                    true));
    g_autofree char *program =
        g_file_read_link(format("/proc/%ld/exe", strtol(found.out, NULL, 10)), NULL);
    assert_string_equal(program, format("%s/bin/lathe-editor", tree));
    editor_kill();
    shell("test -s \"$1/share/icons/hicolor/scalable/apps/lathe.svg\"");
}

TEST(pkg_config_and_cmake_find_the_moved_tree) {
    const char *folder = scratch_folder();
    write_file(folder, "script.c", read_file(source_path("examples/empty/scripts/hero.c")));
    write_file(folder, "main.c",
               "#include <lathe.h>\n#include <stdio.h>\n"
               "int main(void) { puts(lt_intern(\"%s %g\", LT_VERSION, lt_ease(0, 0.5f))); }\n");
    write_file(folder, "CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.22)\nproject(Own C)\n"
               "find_package(Lathe " LT_VERSION " REQUIRED)\n"
               "add_library(script OBJECT script.c)\ntarget_link_libraries(script Lathe::Headers)\n"
               "add_executable(own main.c)\ntarget_link_libraries(own Lathe::Runtime)\n"
               "add_custom_target(version ALL Lathe::lathe --version)\n");
#ifdef __SANITIZE_ADDRESS__
    const char *start = format("cd '%s'; export CC='gcc -fsanitize=address,undefined'", folder);
#else
    const char *start = format("cd '%s'; export CC=cc", folder);
#endif
    Run run = shell(format("%s PKG_CONFIG_PATH=\"$1/lib/pkgconfig\"\n"
                           "pkg-config --cflags lathe | xargs $CC -c script.c\n"
                           "pkg-config --cflags --libs lathe | xargs $CC main.c; ./a.out",
                           start));
    assert_string_equal(run.out, LT_VERSION " 0.5\n");
    run = shell(
        format("%s; cmake -B b -G Ninja -DCMAKE_PREFIX_PATH=\"$1\"; ninja -C b; b/own", start));
    assert_contains(run.out, "lathe " LT_VERSION "\n");
    assert_contains(run.out, LT_VERSION " 0.5\n");
}

TEST(the_manual_pages_and_the_completion_load) {
    Run run = shell("man --warnings -l \"$1\"/share/man/man1/*");
    assert_contains(run.out, "export");
    assert_string_equal(run.err, "");
    run = shell(". \"$1/share/bash-completion/completions/lathe\"; COMP_WORDS=(lathe exp)\n"
                "COMP_CWORD=1; _lathe lathe exp lathe; echo \"${COMPREPLY[*]}\"\n"
                "grep -q export \"$1/share/zsh/site-functions/_lathe\"\n"
                "grep -q export \"$1/share/fish/vendor_completions.d/lathe.fish\"");
    assert_string_equal(run.out, "export\n");
}

TEST(every_link_in_the_installed_manual_leads_to_a_file) {
    Run run = shell("cd \"$1/share/doc/lathe\"\n"
                    "grep -roP '\\]\\(\\K[\\w./-]+(?=[#)])' README.md docs --include='*.md' |\n"
                    "while IFS=: read -r page link; do\n"
                    "  test -e \"$(dirname \"$page\")/$link\" || echo \"$page: $link\"\n"
                    "done");
    assert_string_equal(run.out, "");
}

TEST(a_staged_install_is_removed_without_touching_other_files) {
    const char *staging = scratch_folder();
    write_file(staging, "usr/bin/other", "");
    write_file(staging, "usr/share/lathe/templates/own/lathe.toml", "");
    assert_succeeds(install("/usr", staging, build));
    assert_contains(read_file(format("%s/usr/share/applications/lathe-editor.desktop", staging)),
                    "\nExec=lathe-editor\n");
    assert_succeeds(install("/usr", staging, "--remove"));
    assert_string_equal(shell(format("cd '%s'; find . -type f | sort", staging)).out,
                        "./usr/bin/other\n./usr/share/lathe/templates/own/lathe.toml\n");
    assert_contains(assert_status(install("/usr", staging, "--remove"), 1).err, "give the PREFIX");
}

TEST(the_package_holds_stripped_programs_and_names_what_it_needs) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    Run run = shell(format("unset DEBEMAIL; export DEBFULLNAME='A packager'\n"
                           "deb=$(DPKG_DEB_COMPRESSOR_TYPE=none '%s' '%s' .)\n"
                           "dpkg-deb -f \"$deb\"; dpkg-deb -x \"$deb\" x; cd x/usr\n"
                           "find . -type f; readelf -S bin/*; cat share/doc/lathe/copyright",
                           source_path("packaging/make-deb"), build));
    const char *const wanted[] = {"libsdl2-2.0-0 (",    "libgtk-4-1 (",  "libassimp",
                                  "gcc | clang",        "libc6-dev",     "./bin/lathe-import\n",
                                  "./lib/liblathe.a\n", "/lathe.1.gz\n", "Bitstream-Vera"};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_contains(run.out, wanted[i]);
    }
    assert_contains(run.out, "Maintainer: A packager\n");
    assert_lacks(run.out, ".debug_info");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_made_reloaded_and_exported_through_a_link_to_the_command),
        cmocka_unit_test(the_tree_holds_no_build_product_and_no_way_back_to_the_checkout),
        cmocka_unit_test(the_desktop_entry_starts_the_editor_of_a_moved_tree),
        cmocka_unit_test(pkg_config_and_cmake_find_the_moved_tree),
        cmocka_unit_test(the_manual_pages_and_the_completion_load),
        cmocka_unit_test(every_link_in_the_installed_manual_leads_to_a_file),
        cmocka_unit_test(a_staged_install_is_removed_without_touching_other_files),
        cmocka_unit_test(the_package_holds_stripped_programs_and_names_what_it_needs),
    };
    return cmocka_run_group_tests(tests, install_and_move, NULL);
}
