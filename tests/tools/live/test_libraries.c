// The [build] table of lathe.toml: flags, include folders and C libraries.
#include "support/process.h"

static const char *folder;

static const char *in_project(const char *name) {
    return format("%s/%s", folder, name);
}

static void set_table(const char *table) {
    write_file(folder, "lathe.toml", format("[build]\n%s\n", table));
}

// The script prints once for each value of WORD.
static void start_project(const char *table, const char *head, const char *print) {
    folder = format("%s/a game, $x", scratch_folder());
    set_table(table);
    write_file(folder, "scenes/main.toml", "scripts = 'User'");
    write_file(folder, "scripts/user.c",
               format("#include <lathe.h>\n#include <stdlib.h>\n#include <string.h>\n%s\n"
                      "typedef struct { LtScript script; char said[32]; } User;\n"
                      "static void update(User *self, float dt) {\n"
                      "    if (strcmp(self->said, WORD)) { strcpy(self->said, WORD); %s; }\n"
                      "}\nLT_SCRIPT(User, .update = update);\n",
                      head, print));
}

static const char *exported_game_says(void) {
    const char *out = scratch_folder();
    assert_succeeds(lathe("export", folder, "-o", out));
    Run run = run_program(WORDS(format("%s/game", out), "--headless", "--steps", "2"), false);
    return assert_succeeds(run).out;
}

TEST(zlib_stream_goes_on_through_a_change_of_flags_and_is_exported) {
    start_project(
        "libraries = ['zlib >= 1.2']\ninclude_folders = ['my headers']\n"
        "flags = ['-DWORD=\"a $(b)\"']",
        "#include <zlib.h>\n#include <mark.h>\nstatic z_stream *stream;\n"
        "static int pack(const char *text) {\n    unsigned char out[99];\n"
        "    if (!stream) { stream = calloc(1, sizeof *stream); deflateInit(stream, 1); }\n"
        "    stream->next_in = (Bytef *)text; stream->avail_in = strlen(text);\n"
        "    stream->next_out = out; stream->avail_out = sizeof out;\n"
        "    int status = deflate(stream, Z_SYNC_FLUSH);\n"
        "    stream->next_in = stream->next_out = NULL;\n"
        "    return status == Z_OK ? (int)stream->total_in : -1;\n}",
        "lt_print(MARK \" %s %d\", WORD, pack(WORD))");
    write_file(folder, "my headers/mark.h", "#define MARK \"packed\"\n");
    g_setenv("LSAN_OPTIONS", "detect_leaks=0", TRUE); // The game never ends its stream.
    child_start(false, "run", folder, "--headless");
    child_wait_for("packed a $(b) 6");
    edit_file(in_project("lathe.toml"), "a $(b)", "four");
    child_wait_for("packed four 10");
    edit_file(in_project("lathe.toml"), "zlib >= 1.2", "zlibb");
    assert_contains(child_wait_for("lathe.toml:2:14: error: "), "install its development package");
    edit_file(in_project("lathe.toml"), "zlibb", "zlib");
    edit_file(in_project("my headers/mark.h"), "packed", "again");
    edit_file(in_project("lathe.toml"), "four", "z");
    child_wait_for("again z 11");
    child_stop();
    assert_contains(read_file(in_project("compile_commands.json")), "\"my headers\"");
    assert_string_equal(exported_game_says(), "again z 1\n");
    g_unsetenv("LSAN_OPTIONS");
}

static void assert_counts_on(const char *make, const char *link_flags) {
    start_project(format("flags = ['-DWORD=\"one\"']\nlink_flags = [%s]", link_flags),
                  "int count(void);", "lt_print(\"%s is %d\", WORD, count())");
    write_file(folder, "vendor/count.c", "int count(void) { static int n; return ++n; }\n");
    assert_succeeds(run_program(WORDS("env", "-C", in_project("vendor"), "sh", "-c", make), false));
    child_start(false, "run", folder, "--headless");
    child_wait_for("one is 1");
    edit_file(in_project("lathe.toml"), "one", "two");
    assert_contains(child_wait_for("two is "), "two is 2");
    child_stop();
}

TEST(shared_library_keeps_its_state_through_a_reload) {
    assert_counts_on("cc -shared -fPIC count.c -o libcount.so", "'vendor/libcount.so'");
    const char *out = in_project("vendor"); // So the library is beside the game.
    assert_contains(assert_succeeds(lathe("export", folder, "-o", out)).err,
                    "warning: the game needs vendor/libcount.so; copy it");
    Run run = run_program(WORDS(format("%s/game", out), "--headless", "--steps", "1"), false);
    assert_string_equal(assert_succeeds(run).out, "two is 1\n");
}

TEST(static_library_keeps_its_state_too_and_is_exported_inside_the_game) {
    assert_counts_on("cc -c -fPIC count.c && ar rc libcount.a count.o", "'vendor/libcount.a'");
    assert_string_equal(exported_game_says(), "two is 1\n");
}

#define assert_refused(table, part)                                                                \
    (set_table(table), assert_contains(assert_status(lathe("build", folder), 1).err, part))

TEST(mistake_in_the_table_is_shown_at_its_place) {
    start_project("", "#define WORD \"a\"", "");
    assert_refused("flags = ['-O1', '-g0']", "lathe.toml:2:17: error: '-g0' takes away the debug");
    assert_refused("flags = ['-flto=auto']", "a reload would lose them");
    assert_refused("link_flags = ['-s']", "'-s' takes away");
    assert_refused("link_flags = ['-Wl,-O1,--strip-all']", "takes away");
    assert_refused("flags = ['-fshort-enums']", "otherwise than the engine");
    assert_refused("flags = ['-lz']", "move it to link_flags");
    assert_refused("flags = ['-O1 -Wall']", "several words");
    assert_refused("flags = '-O1'", "give a list");
    assert_refused("flags = ['']", "is empty");
    assert_refused("libraries = ['--version']", "is a flag");
    assert_refused("libraries = ['zlib > 999']", "2:14: error: pkg-config cannot find the library");
    assert_refused("librarys = []", "did you mean 'libraries'?");
    set_table("include_folders = ['gone']");
    assert_contains(assert_succeeds(lathe("build", folder)).err,
                    "2:20: warning: there is no folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zlib_stream_goes_on_through_a_change_of_flags_and_is_exported),
        cmocka_unit_test(shared_library_keeps_its_state_through_a_reload),
        cmocka_unit_test(static_library_keeps_its_state_too_and_is_exported_inside_the_game),
        cmocka_unit_test(mistake_in_the_table_is_shown_at_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
