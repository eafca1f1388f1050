// Input past a limit is refused, and large input below it is read, under a cap on time and memory.
#include "support/process.h"
#include "support/reading.h"
#include "support/tiles.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Far above what any of these takes, and below what a search through all items for each would.
#ifdef __SANITIZE_ADDRESS__
#define CAPS "ulimit -t 40" // Its shadow memory needs terabytes of addresses.
#else
#define CAPS "ulimit -t 10; ulimit -v 3500000" // The world reserves 2 GiB of that.
#endif

#define capped(...)                                                                                \
    run_program(WORDS("sh", "-c", format("%s; cd \"$0\" && exec \"$@\"", CAPS), folder,            \
                      lathe_path(), __VA_ARGS__),                                                  \
                false)
#define played(...) capped("run", ".", "--headless", "--steps", "1", __VA_ARGS__)
#define assert_stops(run, part) assert_contains(assert_status(run, 1).err, part)

static const char *folder;

static void write_nodes(const char *name, const char *nodes) {
    write_file(folder, name, format("<scene format='1'>\n%s</scene>\n", nodes));
}

static int new_project(void **state G_GNUC_UNUSED) {
    folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\n");
    write_nodes("scenes/main.xml", "");
    return 0;
}

// The main scene holds 10 to the power of `levels` copies of `leaf`.
static Run check_bomb(const char *leaf, int levels) {
    write_nodes("components/c0.xml", leaf);
    for (int i = 1; i <= levels; i++) {
        const char *ten = repeat(format("<node component='c%d'/>", i - 1), 10);
        write_nodes(format("components/c%d.xml", i), format("<node>%s</node>", ten));
    }
    write_nodes("scenes/main.xml", format("<node component='c%d'/>", levels));
    return capped("check", ".", "scenes/main.xml");
}

TEST(huge_file_is_refused_unread) {
    assert_int_equal(truncate(write_file(folder, "big.json", ""), 8LL << 30), 0);
    assert_stops(capped("check", ".", "big.json"), "1:1: error: the file is larger than 64 MiB");
    assert_stops(played("--restore", "big.json"), "the file is larger than 64 MiB");
    assert_stops(played("--replay", "big.json"), "the file is larger than 1024 MiB");
    assert_int_equal(truncate(format("%s/lathe.toml", folder), 8LL << 30), 0);
    assert_stops(capped("check", "."), "lathe.toml:1:1: error: the file is larger");
}

TEST(pipe_device_or_folder_in_a_files_place_is_refused) {
    assert_int_equal(mkfifo(format("%s/pipe", folder), 0600), 0);
    const char *paths[] = {"pipe", "/dev/zero", "scenes"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        write_nodes("one.xml", format("<node kind='Sprite' texture='%s'/>", paths[i]));
        assert_stops(capped("check", ".", "one.xml"), ", not a file");
        assert_stops(capped("check", ".", paths[i]), ", not a file");
        assert_stops(played("--restore", paths[i]), ", not a file");
        assert_stops(played("--replay", paths[i]), ", not a file");
    }
}

TEST(link_to_nothing_is_not_passed_over) {
    const char *paths[] = {"scenes/lost.xml", "scripts/lost.c"};
    assert_int_equal(g_mkdir_with_parents(format("%s/scripts", folder), 0777), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *link = format("%s/%s", folder, paths[i]);
        assert_int_equal(symlink("nothing", link), 0);
        assert_contains(assert_status(lathe("check", folder), 1).err, paths[i]);
        assert_int_equal(unlink(link), 0);
    }
}

TEST(choices_are_counted) {
    const char *uses[] = {"typedef struct { LtScript script; int n; } A;\nLT_SCRIPT(A, .exports = "
                          "{LT_FIELD(A, n, CHOICES)});",
                          "static int n;\nLT_SAVED(n, CHOICES);"};
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        write_file(folder, "scripts/a.c",
                   format("#include <lathe.h>\n#define CHOICES .choices = {%s}\n%s\n",
                          repeat("\"c#\", ", 40), uses[i]));
        assert_stops(lathe("check", folder), "more than 32 .choices");
    }
}

TEST(component_bombs_are_refused) {
    assert_stops(check_bomb(format("<node name='%s'/>", repeat("long", 25000)), 9),
                 "more than 256 MiB of values");
    assert_stops(check_bomb("<node x='a' y='b' z='c'/>", 9), "more than 100000 errors");
}

TEST(components_slips_are_worked_out_once) {
    Run run = check_bomb(format("<node %s/>", repeat("unknown#='1' ", 20)), 4);
    assert_int_equal(count_occurrences(assert_status(run, 1).err, "error: "), 20);
}

TEST(groups_keys_and_values_are_counted) {
    write_nodes("scenes/main.xml", format("<node group='%s'/>", repeat("g# ", 257)));
    assert_stops(capped("check", "."), "more than 256 groups");
    write_nodes("scenes/main.xml", repeat("<node group='g#'/>", 10001));
    assert_stops(capped("check", "."), "more than 10000 groups");
    write_file(folder, "lathe.toml", format("[input]\n%s", repeat("k# = ['A']\n", 1001)));
    assert_stops(capped("check", "."), "more than 1000 keys");
    write_file(folder, "lathe.toml", repeat("k#.a.b.c.d = 1\n", 50001));
    assert_stops(capped("check", "."), "more than 200000 dotted keys");
    write_file(folder, "lathe.toml", format("a = [%s]", repeat(repeat("1,", 1000), 10000)));
    assert_stops(capped("check", "."), "more than 10000000 values");
}

TEST(huge_map_is_refused) {
    write_nodes("scenes/main.xml", "<node kind='TileMap' map='big.tmx'/>");
    write_file(folder, "big.tmx", TMX(16384, 16384, TMX_LAYER("a", "0")));
    assert_stops(capped("check", "."), "cells in the layers");
}

TEST(many_doors_and_missing_names_are_checked) {
    for (int i = 0; i < 200; i++) {
        write_nodes(format("scenes/s%d.xml", i), "");
    }
    write_nodes("scenes/main.xml", repeat("<node kind='Door' name='a#' scene='main' pair='a#'/>"
                                          "<node kind='Door' scene='gone#' pair='b'/>",
                                          4000));
    assert_contains(assert_succeeds(capped("check", ".")).out, "no errors, 4000 warnings");
}

TEST(long_line_gives_a_short_answer) {
    write_file(folder, "long.json", format("%s = 1", repeat("long", 250000)));
    Run run = assert_status(capped("check", ".", "long.json"), 1);
    assert_contains(run.err, "...");
    assert_in_range(strlen(run.err), 1, 4000);
    write_file(folder, "tests/a.console", format("// %s\n", repeat("\\'", 500000)));
    write_file(folder, "tests/b.console", repeat("1+1;", 270000));
    run = assert_status(capped("test", "."), 1);
    assert_contains(format("%s%s", run.out, run.err), "the line is over 1 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(huge_file_is_refused_unread, new_project),
        cmocka_unit_test_setup(pipe_device_or_folder_in_a_files_place_is_refused, new_project),
        cmocka_unit_test_setup(link_to_nothing_is_not_passed_over, new_project),
        cmocka_unit_test_setup(choices_are_counted, new_project),
        cmocka_unit_test_setup(component_bombs_are_refused, new_project),
        cmocka_unit_test_setup(components_slips_are_worked_out_once, new_project),
        cmocka_unit_test_setup(groups_keys_and_values_are_counted, new_project),
        cmocka_unit_test_setup(huge_map_is_refused, new_project),
        cmocka_unit_test_setup(many_doors_and_missing_names_are_checked, new_project),
        cmocka_unit_test_setup(long_line_gives_a_short_answer, new_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
