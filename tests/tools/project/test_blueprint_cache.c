// A big scene's blueprint is kept between runs, and is never stale.
#include "support/console.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char code[] =
    "typedef struct { LtScript script; int worth; } Gem;\n"
    "static void check(const Gem *self) {\n"
    "    if (self->worth == 99) lt_validate_error(lt_node(self), \"worth\", \"too rich\");\n"
    "}\n"
    "static void tell(Gem *self) { printf(\"%s is worth %d\\n\", lt_node_name(lt_node(self)), "
    "self->worth); }\n"
    "LT_SCRIPT(Gem, .exports = {LT_FIELD(Gem, worth, .max = 90)}, .validate = check, .ready = "
    "tell);\n";

static const char ruby[] = "<scene format='1'>\n<node kind='Node'>\n<script name='Gem'>\n"
                           "<prop name='worth' value='20'/></script></node></scene>\n";

static const char *project;

static const char *path_of(const char *name) {
    return format("%s/%s", project, name);
}

static Run play(void) {
    return lathe("run", project, "--headless", "--steps", "1");
}

static const char *cache_file(void) {
    g_autoptr(GDir) folder = g_dir_open(path_of(".lathe/blueprints"), 0, NULL);
    assert_non_null(folder);
    return path_of(format(".lathe/blueprints/%s", g_dir_read_name(folder)));
}

// The file is written anew after each run that could not use it.
static Run play_from_cache(void) {
    const struct timespec long_ago[2] = {{1, 0}, {1, 0}};
    assert_int_equal(utimensat(AT_FDCWD, cache_file(), long_ago, 0), 0);
    Run run = play();
    GStatBuf info;
    assert_int_equal(g_stat(cache_file(), &info), 0);
    assert_int_equal(info.st_mtime, 1);
    return run;
}

static int make_project(void **state G_GNUC_UNUSED) {
    g_autoptr(GString) nodes = g_string_new(
        "\n<node name='A'><script name='Gem'><prop name='worth' value='10'/></script></node>\n"
        "<node component='Ruby'/>\n<node kind='Sprite' texture='assets/a.svg'/>\n");
    for (int i = 0; i < 1000; i++) {
        g_string_append(nodes, "<node/>\n");
    }
    project = console_project(code, nodes->str);
    write_file(project, "components/Ruby.xml", ruby);
    write_file(project, "assets/a.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'/>");
    assert_string_equal(assert_succeeds(play()).out, "A is worth 10\nRuby is worth 20\n");
    return 0;
}

// The file keeps its size, its time and its inode.
static void edit_unseen(const char *name, const char *old, const char *now) {
    GStatBuf info;
    assert_int_equal(g_stat(path_of(name), &info), 0);
    const char *text = read_file(path_of(name));
    int file = open(path_of(name), O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(file, now, strlen(now), strstr(text, old) - text), strlen(old));
    assert_int_equal(futimens(file, (struct timespec[]){info.st_atim, info.st_mtim}), 0);
    close(file);
}

static void edit_code(const char *old, const char *now) {
    g_autoptr(GDir) folder = g_dir_open(path_of("scripts"), 0, NULL);
    edit_file(path_of(format("scripts/%s", g_dir_read_name(folder))), old, now);
}

TEST(it_follows_the_contents_of_the_scene_and_its_components) {
    assert_string_equal(assert_succeeds(play_from_cache()).out,
                        "A is worth 10\nRuby is worth 20\n");
    edit_unseen("scenes/main.xml", "'10'", "'11'");
    assert_string_equal(play().out, "A is worth 11\nRuby is worth 20\n");
    edit_unseen("components/Ruby.xml", "'20'", "'21'");
    assert_string_equal(play().out, "A is worth 11\nRuby is worth 21\n");
    assert_string_equal(play_from_cache().out, "A is worth 11\nRuby is worth 21\n");
    assert_int_equal(g_rename(path_of("components/Ruby.xml"), path_of("components/Opal.xml")), 0);
    assert_contains(assert_status(play(), 1).err, "there is no component 'Ruby'");
}

TEST(it_follows_the_fields) {
    edit_code(".max = 90", ".max = 15");
    assert_contains(assert_status(play(), 1).err,
                    "Ruby.xml:4:26: error: 'worth' is 20, which is out of range");
}

TEST(rules_and_assets_are_checked_again_and_name_their_places) {
    edit_code("== 99", "== 20");
    assert_contains(assert_status(play_from_cache(), 1).err, "Ruby.xml:4:26: error: too rich");
    assert_int_equal(g_unlink(path_of("assets/a.svg")), 0);
    const char *cached = assert_status(play_from_cache(), 1).err;
    assert_contains(cached, "'assets/a.svg' is missing");
    assert_int_equal(g_unlink(cache_file()), 0);
    assert_string_equal(play().err, cached);
}

TEST(a_damaged_one_is_passed_over) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(cache_file(), &bytes, &size, NULL));
    ((char *)memmem(bytes, size, "\2A", 3))[1] = 'B';
    for (size_t kept = size; kept > size / 8; kept /= 2) {
        assert_true(g_file_set_contents(cache_file(), bytes, (gssize)kept, NULL));
        assert_string_equal(assert_succeeds(play()).out, "A is worth 10\nRuby is worth 20\n");
    }
}

TEST(one_that_has_long_been_unused_is_deleted) {
    const char *old = write_file(project, ".lathe/blueprints/old", ""),
               *young = write_file(project, ".lathe/blueprints/young", "");
    assert_int_equal(utimensat(AT_FDCWD, old, (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    edit_unseen("scenes/main.xml", "'10'", "'11'");
    assert_succeeds(play());
    assert_false(g_file_test(old, G_FILE_TEST_EXISTS));
    assert_true(g_file_test(young, G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_follows_the_contents_of_the_scene_and_its_components,
                               make_project),
        cmocka_unit_test_setup(it_follows_the_fields, make_project),
        cmocka_unit_test_setup(rules_and_assets_are_checked_again_and_name_their_places,
                               make_project),
        cmocka_unit_test_setup(a_damaged_one_is_passed_over, make_project),
        cmocka_unit_test_setup(one_that_has_long_been_unused_is_deleted, make_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
