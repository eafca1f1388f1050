// Every save reaches the running game, and a bad one leaves it running.
#include "support/live.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/stat.h>

static const char counter[] = CODE(
    static int reports;

    static void start(void) {}

    static void report(void) { say("report %d", ++reports); });

static const char *script_path(const char *name) {
    return format("%s/scripts/%s", live_folder(), name);
}

TEST(a_failed_build_shows_the_compilers_error_and_the_old_code_goes_on) {
    live_start(counter, "");
    write_file(live_folder(), "scripts/game.c", "int broken = ;\n");
    assert_contains(child_wait_for("error:"), "scripts/game.c:1:");
    child_wait_for("the old code goes on");
    assert_string_equal(live_save(2), "report 2");
    child_stop();
}

TEST(code_that_cannot_be_loaded_is_refused_and_the_old_code_goes_on) {
    live_start(counter, "");
    write_file(live_folder(), "scripts/more.c", "int absent(void); int f(void){return absent();}");
    child_wait_for("the scripts use 'absent', which none of them defines");
    assert_int_equal(g_unlink(script_path("more.c")), 0);
    assert_string_equal(live_save(2), "report 2");
    child_stop();
}

TEST(a_save_lands_however_an_editor_writes_it) {
    live_start(counter, "");
    const char *path = script_path("game.c");

    FILE *in_place = fopen(path, "w");
    assert_non_null(in_place);
    for (const char *at = live_source(2); *at; at++) {
        fputc(*at, in_place);
        fflush(in_place);
    }
    fclose(in_place);
    assert_string_equal(live_wait(2), "report 2");

    assert_int_equal(g_rename(path, script_path("game.c~")), 0);
    assert_true(g_file_set_contents_full(path, live_source(3), -1, 0, 0666, NULL));
    assert_string_equal(live_wait(3), "report 3");

    for (int version = 4; version <= 30; version++) {
        live_write(version);
    }
    live_wait(30);
    assert_lacks(child_output(), "error");
    assert_lacks(child_output(), "is gone");
    child_stop();
}

TEST(headers_and_new_folders_and_deleted_files_count) {
    live_start(counter, "");
    write_file(live_folder(), "scripts/deep/er/word.h", "#define WORD \"first\"\n");
    write_file(live_folder(), "scripts/deep/hello.c",
               "#include <lathe.h>\n#include \"er/word.h\"\nint greetings;\n"
               "__attribute__((constructor)) static void hello(void) { lt_print(WORD); }\n");
    child_wait_for("first");
    write_file(live_folder(), "scripts/deep/er/word.h", "#define WORD \"second\"\n");
    child_wait_for("second");
    assert_int_equal(g_unlink(script_path("deep/hello.c")), 0);
    child_wait_for("the variable greetings is gone");
    child_stop();
}

TEST(a_compiler_that_writes_its_output_slowly_gives_one_reload) {
    const char *compiler = write_file(scratch_folder(), "slow-cc",
                                      "#!/bin/sh\ngcc \"$@\" || exit\nfor last; do :; done\n"
                                      "[ -f \"$last\" ] || exit 0\nmv \"$last\" \"$last.whole\"\n"
                                      "head -c 1000 \"$last.whole\" >\"$last\"\nsleep 0.2\n"
                                      "tail -c +1001 \"$last.whole\" >>\"$last\"\n");
    assert_int_equal(chmod(compiler, 0755), 0);
    g_setenv("CC", compiler, TRUE);
    live_start(counter, "");
    g_unsetenv("CC");
    assert_string_equal(live_save(2), "report 2");
    child_stop();
    assert_int_equal(count_occurrences(child_output(), "reloaded:"), 1);
    assert_lacks(child_output(), "error");
}

// A second run shows when there has been time enough to build the save.
TEST(no_reload_leaves_the_code_alone) {
    const char *folder = live_project(counter, "");
    child_start(false, "run", folder, "--headless", "--no-reload");
    live_wait(1);
    live_write(2);
    assert_contains(lathe("run", folder, "--headless", "--steps", "1").out, "version 2");
    child_stop();
    assert_lacks(child_output(), "version 2");
}

TEST(the_platformer_takes_a_changed_player_in_the_middle_of_a_level) {
    const char *folder = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", "platformer"));
    const char *watch = "#include \"player.h\"\n#include <string.h>\n"
                        "static void look(LtNode *root) {\n"
                        "    static LtVec3 was;\n"
                        "    static int seen;\n"
                        "    LtVec3 at = lt_player()->position;\n"
                        "    bool still = memcmp(&at, &was, sizeof at) == 0;\n"
                        "    if (seen != sizeof(Player) && (seen || (still && lt_step() > 30))) {\n"
                        "        lt_print(\"%s, %s\", seen ? \"changed\" : \"landed\", still ? "
                        "\"still\" : \"moved\");\n"
                        "        seen = sizeof(Player);\n"
                        "    }\n"
                        "    was = at;\n"
                        "    lt_timer_start(root, 0, look);\n"
                        "}\n"
                        "typedef struct { LtNode node; } Watch;\n"
                        "static void watch_ready(Watch *self) { look(lt_root()); }\n"
                        "LT_NODE_TYPE(Watch, LtNode, .list = \"watches\", .ready = watch_ready);\n";
    write_file(folder, "scripts/watch.c", watch);
    const char *level = read_file(format("%s/levels/01_fernwood.toml", folder));
    write_file(folder, "levels/01_fernwood.toml", format("%s\n[[watches]]\n", level));
    child_start(false, "run", folder, "--headless", "--scene", "01_fernwood");
    child_wait_for("landed, still");
    edit_file(format("%s/scripts/player.h", folder), "} Player;", "char added[64];\n} Player;");
    child_wait_for("nodes carried over");
    assert_string_equal(child_wait_for("changed"), "changed, still");
    child_stop();
    assert_lacks(child_output(), "takes its new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_build_shows_the_compilers_error_and_the_old_code_goes_on),
        cmocka_unit_test(code_that_cannot_be_loaded_is_refused_and_the_old_code_goes_on),
        cmocka_unit_test(a_save_lands_however_an_editor_writes_it),
        cmocka_unit_test(headers_and_new_folders_and_deleted_files_count),
        cmocka_unit_test(a_compiler_that_writes_its_output_slowly_gives_one_reload),
        cmocka_unit_test(no_reload_leaves_the_code_alone),
        cmocka_unit_test(the_platformer_takes_a_changed_player_in_the_middle_of_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
