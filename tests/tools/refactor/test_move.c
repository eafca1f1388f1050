// `lathe move`, and what follows a moved file.
#include "support/files.h"
#include "support/process.h"

#include <unistd.h>

static const char *folder;

static const char *text_of(const char *name) {
    return read_file(format("%s/%s", folder, name));
}

static bool exists(const char *name) {
    return g_file_test(format("%s/%s", folder, name), G_FILE_TEST_EXISTS);
}

static void make_project(void) {
    folder = format("%s/game", scratch_folder());
    write_file(folder, "lathe.toml",
               "# Mine.\r\nicon = 'assets/apple.png' # Red.\r\nscene_folders = [\"levels\"]\r\n");
    assert_succeeds(
        run_program(WORDS("cp", "-r", source_path("examples/top-down/assets"), folder), false));
    write_file(
        folder, "assets/small.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>\n"
        " <tileset firstgid='1' source='terrain.tsx'/>\n <objectgroup name='Things'>\n"
        "  <object id='1' type='Coin' x='0' y='0'/>\n"
        "  <object id='2' type='Door' x='0' y='0'><properties><property name='scene' "
        "value='cave'/></properties></object>\n"
        " </objectgroup>\n</map>\n");
    write_file(folder, "components/Coin.xml",
               "<scene format='1'><node kind='Sprite' texture='assets/apple.png'/></scene>");
    write_file(
        folder, "scenes/main.xml",
        "<scene format='1'>\n  <!-- assets/apple.png -->\n  <node kind='Sprite' "
        "texture='./assets/apple.png'/>\n"
        "  <node kind='Label' text='assets/apple.png'/>\n  <node component='Coin'/>\n  <node "
        "kind='Spawner' type='coin'/>\n"
        "  <node kind='Camera' follow='Coin'/>\n  <node kind='Door' name='In' scene='cave'/>\n"
        "  <node kind='TileMap' map='assets/small.tmx'/>\n</scene>\n");
    write_file(folder, "levels/cave.toml",
               "[[sprites]]\ntexture = \"assets/apple.png\"\n\n[[doors]]\nname = \"Out\"\nscene = "
               "\"scenes/main.xml\"\n");
    write_file(folder, "scripts/a.c",
               "#include <lathe.h>\nconst char *names[] = {\"assets/apple.png\",\n  "
               "\"assets/%s.png\", \"pear\", \"cave\"};\n");
    assert_succeeds(lathe("check", folder));
}

static void assert_sound(void) {
    Run run = assert_succeeds(lathe("check", folder));
    assert_lacks(run.err, "which is no");
}

TEST(a_picture_is_followed_everywhere_but_in_c_comments_and_labels) {
    make_project();
    Run run =
        assert_succeeds(lathe("move", folder, "assets/apple.png", "assets/fruit/r&d apple.png"));
    assert_false(exists("assets/apple.png"));
    assert_contains(
        text_of("scenes/main.xml"),
        "<!-- assets/apple.png -->\n  <node kind='Sprite' texture='assets/fruit/r&amp;d "
        "apple.png'/>\n  <node kind='Label' text='assets/apple.png'/>");
    assert_contains(text_of("levels/cave.toml"), "texture = \"assets/fruit/r&d apple.png\"\n");
    assert_contains(text_of("components/Coin.xml"), "r&amp;d");
    assert_contains(text_of("assets/things.tsx"), "source=\"fruit/r&amp;d apple.png\"");
    assert_contains(text_of("lathe.toml"),
                    "# Mine.\r\nicon = 'assets/fruit/r&d apple.png' # Red.\r\n");
    assert_contains(run.err, "a.c:2:24: warning: \"assets/apple.png\"");
    assert_contains(run.err, "a.c:3:3: warning: \"assets/%s.png\"");
    assert_lacks(run.err, "pear");
    assert_sound();
}

TEST(scenes_and_components_are_followed_by_name) {
    make_project();
    assert_contains(
        assert_succeeds(lathe("move", folder, "levels/cave.toml", "levels/pit.toml")).err,
        "\"cave\"");
    assert_succeeds(lathe("move", folder, "scenes/main.xml", "levels/start.xml"));
    assert_succeeds(lathe("move", folder, "components/Coin.xml", "components/loot/Gem.xml"));
    assert_contains(text_of("lathe.toml"), "main_scene = ");
    assert_contains(text_of("levels/pit.toml"), "scene = \"levels/start.xml\"");
    assert_contains(text_of("levels/start.xml"),
                    "<node component='Gem' name='Coin'/>\n  <node kind='Spawner' type='Gem'/>");
    assert_contains(text_of("levels/start.xml"), "scene='pit'");
    assert_contains(text_of("assets/small.tmx"), "type='Gem'");
    assert_contains(text_of("assets/small.tmx"), "value='pit'");
    assert_sound();
    assert_succeeds(lathe("run", folder, "--headless", "--steps", "1"));
}

TEST(a_map_a_model_and_a_folder_keep_their_links) {
    make_project();
    write_file(folder, "assets/a.gltf",
               "{\"images\": [{\"uri\": \"tree.png\"}, {\"uri\": \"data:,x\"}]}");
    write_file(folder, "assets/a.mtl", "newmtl a\r\nmap_Kd -s 1 1 1 tree.png\r\n");
    assert_succeeds(lathe("move", folder, "assets/small.tmx", "maps/"));
    assert_contains(text_of("maps/small.tmx"), "source='../assets/terrain.tsx'");
    assert_succeeds(lathe("move", folder, "assets/tree.png", "assets/old oak.png"));
    assert_string_equal(text_of("assets/a.gltf"),
                        "{\"images\": [{\"uri\": \"old%20oak.png\"}, {\"uri\": \"data:,x\"}]}");
    assert_string_equal(text_of("assets/a.mtl"), "newmtl a\r\nmap_Kd -s 1 1 1 old oak.png\r\n");
    assert_succeeds(lathe("move", folder, "assets", "art"));
    assert_succeeds(lathe("move", folder, "levels", "rooms"));
    assert_false(exists("assets") || exists("levels"));
    assert_contains(text_of("lathe.toml"), "[\"rooms\"]");
    assert_contains(text_of("art/terrain.tsx"), "source=\"terrain.png\"");
    assert_sound();
}

TEST(a_move_that_cannot_be_made_changes_nothing) {
    make_project();
    const char *before = text_of("scenes/main.xml");
    const char *const cases[][3] = {
        {"assets/none.png", "assets/b.png", "there is no assets/none.png"},
        {"assets/apple.png", "assets/tree.png", "already"},
        {"assets/apple.png", "assets/apple.jpg", "end the new name in .png"},
        {"assets/apple.png", "../apple.png", "not inside the project"},
        {"assets", "assets/inner", "inside itself"},
        {"levels/cave.toml", "levels/Main.toml", "already a scene"},
        {"levels/cave.toml", "cave.toml", "would be no scene"},
        {"assets/link.png", "assets/b.png", "symbolic link"},
        {"lathe.toml", "b.toml", "must stay"}};
    assert_int_equal(symlink("apple.png", format("%s/assets/link.png", folder)), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(assert_status(lathe("move", folder, cases[i][0], cases[i][1]), 1).err,
                        cases[i][2]);
    }
    assert_succeeds(
        run_program(WORDS("chmod", "a-w", format("%s/levels/cave.toml", folder)), false));
    assert_contains(
        assert_status(lathe("move", folder, "assets/apple.png", "assets/new/b.png"), 1).err,
        "read-only");
    assert_true(exists("assets/apple.png") && !exists("assets/new"));
    assert_string_equal(text_of("scenes/main.xml"), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_followed_everywhere_but_in_c_comments_and_labels),
        cmocka_unit_test(scenes_and_components_are_followed_by_name),
        cmocka_unit_test(a_map_a_model_and_a_folder_keep_their_links),
        cmocka_unit_test(a_move_that_cannot_be_made_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
