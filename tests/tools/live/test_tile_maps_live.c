// Tile maps in a real `lathe`: time travel, saves from Tiled, and Tiled's own pictures.
#include "support/console.h"
#include "support/picture.h"
#include "support/tiles.h"

enum { RED = 0xff0000, BLUE = 0x0000ff, YELLOW = 0xffff00, CYAN = 0x00ffff };

static const char code[] =
    "typedef struct { LtCharacterMover mover; /*more*/ int worth; } Walker;\n"
    "static void walk(Walker *self, float dt) {\n"
    "    self->mover.velocity = lt_vec2(30, 30);\n"
    "    lt_move_and_slide(&self->mover, dt);\n"
    "}\n"
    "LT_NODE_TYPE(Walker, LtCharacterMover, .update = walk, .exports = {LT_FIELD(Walker, worth)});";

// The first cell is blue for 30 steps, then yellow for 30. Ada walks to the wall in 68.
static const char level[] = TMX(
    8, 3,
    "<tileset firstgid='1' source='set.tsx'/>\n"
    "<layer name='Rock'><data encoding='csv'>3,0,0,0,0,0,0,0,\n0,0,0,0,0,1,0,1,\n1,1,1,1,1,1,1,1"
    "</data></layer>\n<objectgroup>"
    "<object name='Ada' type='Walker' x='2' y='10' width='4' height='4'><properties>\n"
    "<property name='worth' type='int' value='1'/></properties></object>"
    "<object name='Gem' gid='2' x='16' y='8'/>\n</objectgroup>");

static const char *project;

static void start(void) {
    project = console_project(code, "<node kind='TileMap' name='Map' map='assets/level.tmx'/>"
                                    "<node kind='Camera'/>");
    write_file(project, "lathe.toml", "window = [400, 400]\n");
    write_file(project, "assets/level.tmx", level);
    write_file(project, "assets/set.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='sheet.png' trans='ff00ff'/>"
               "<tile id='0'>" TMX_SOLID(
                   true) "</tile><tile id='2'><animation>"
                         "<frame tileid='2' duration='500'/><frame tileid='3' duration='500'/>"
                         "</animation></tile></tileset>");
    picture_write(project, "assets/sheet.png", SHEET("r", "g", "b", "y"));
    console_start(true, project, "--paused");
}

static uint32_t color_at(int x, int y) {
    const char *path = format("%s/shot.png", scratch_folder());
    console_value("screenshot %s", path);
    return picture_at(picture_read(path), 200 + x, 200 + y); // Clear of any notice of a reload.
}

// Steps to where Ada slides along the floor, and the tile is in its second frame.
static void fly(void) {
    start();
    assert_int_equal(color_at(1, 1), BLUE);
    console_value("step 40");
    assert_value("node('Ada').on_floor && !node('Ada').on_wall", "true");
    assert_int_equal(color_at(1, 1), YELLOW);
}

static const char *land(void) {
    console_value("step 35");
    assert_value("[node('Ada').position.x, node('Ada').position.y]", "[38,14]");
    assert_int_equal(color_at(1, 1), BLUE);
    return console_value("hash");
}

TEST(a_rewind_takes_back_the_mover_and_the_animation) {
    fly();
    const char *middle = console_value("hash"), *end = land();
    assert_string_not_equal(middle, end);
    console_value("rewind 35");
    assert_value("hash", middle);
    assert_int_equal(color_at(1, 1), YELLOW);
    assert_string_equal(land(), end);
    child_stop();
}

TEST(a_snapshot_goes_on_the_same_in_another_process) {
    fly();
    const char *file = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", file);
    const char *middle = console_value("hash"), *end = land();
    child_stop();
    console_start(true, project, "--paused");
    console_value("restore %s", file);
    assert_value("hash", middle);
    assert_int_equal(color_at(1, 1), YELLOW);
    assert_string_equal(land(), end);
    child_stop();
}

TEST(a_reload_keeps_the_mover_and_the_animation_in_flight) {
    fly();
    const char *script = format("%s/scripts/game.c", project);
    const char *hash = console_value("hash"), *x = console_value("node('Ada').position.x");
    edit_file(script, "/*more*/", "double added;");
    console_value("reload");
    assert_value("node('Ada').added", "0");
    assert_value("node('Ada').position.x", x);
    assert_int_equal(color_at(1, 1), YELLOW);
    edit_file(script, "double added;", "");
    console_value("reload");
    assert_value("hash", hash);
    land();
    child_stop();
}

static void save(const char *name, const char *old_text, const char *new_text, const char *event) {
    edit_file(format("%s/assets/%s", project, name), old_text, new_text);
    child_wait_for(event);
    console_value(
        "game.step"); // A failure is both logged and sent as an event. This reads past both.
}

TEST(a_save_from_tiled_changes_only_what_was_edited) {
    fly();
    land();
    const char *time = console_value("node('Map').time"), *hash = console_value("hash");
    save("level.tmx", "0,1,0,1,", "0,0,0,1,", "reloaded assets/level.tmx");
    assert_value("hash", hash);
    assert_int_equal(color_at(44, 12), 0);
    save("level.tmx", "value='1'", "value='7'", "reloaded assets/level.tmx");
    save("level.tmx", "name='Gem' gid='2' x='16'", "name='Ore' gid='1' x='24'", "reloaded assets/");
    assert_value("[node('Ada').worth, node('Ada').position.x, node('Gem')]", "[7,38,null]");
    assert_value("node('Map').time", time);
    assert_int_equal(color_at(25, 1), RED);
    console_value("step 60");
    assert_value("node('Ada').position.x", "54");

    picture_write(project, "assets/sheet.png", SHEET("c", "g", "m", "m"));
    child_wait_for("reloaded assets/sheet.png");
    assert_int_equal(color_at(25, 1), CYAN);
    assert_int_equal(color_at(1, 1), 0);
    save("set.tsx", "value='true'", "value='false'", "reloaded assets/set.tsx");
    console_value("step 30");
    assert_value("node('Ada').position.y > 24", "true");
    child_stop();
}

TEST(a_broken_save_is_reported_and_the_old_map_plays_on_until_it_is_mended) {
    fly();
    save("level.tmx", "value='1'", "value='lots'", "level.tmx:7:");
    save("level.tmx", "0,1,0,1,", "0,0,0,1,", "'worth' is");
    land();
    assert_contains(assert_status(lathe("check", project), 1).err, "level.tmx:7:1: error: 'worth'");
    save("level.tmx", "value='lots'", "value='3'", "reloaded assets/level.tmx");
    console_value("step 60");
    assert_value("[node('Ada').worth, node('Ada').position.x]", "[3,54]");
    child_stop();
}

// The number of pixels in which Lathe and Tiled differ by more than rounding. Both draw on black.
static int count_differences(const char *folder, const char *map, const char *for_tiled) {
    g_autofree char *rasterizer = g_find_program_in_path("tmxrasterizer");
    if (!rasterizer) {
        print_message("Skipped: tmxrasterizer, of the package `tiled`, is not installed.\n");
        skip();
    }
    const char *theirs = format("%s/tiled.png", folder), *ours = format("%s/lathe.png", folder);
    assert_succeeds(
        run_program(WORDS("env", "QT_QPA_PLATFORM=offscreen", format("HOME=%s", scratch_folder()),
                          rasterizer, "--no-smoothing", for_tiled, theirs),
                    false));
    Picture wanted = picture_read(theirs);
    write_file(folder, "lathe.toml", format("window = [%d, %d]\n", wanted.width, wanted.height));
    write_file(folder, "scenes/main.xml",
               format("<scene><node kind='TileMap' map='%s'/></scene>", map));
    assert_succeeds(lathe_in_window("run", folder, "--steps", "1", "--screenshot", ours));
    Picture found = picture_read(ours);
    assert_true(found.width == wanted.width && found.height == wanted.height);
    int count = 0;
    for (int at = 0; at < found.width * found.height * 3; at += 3) {
        bool differs = false;
        for (int part = at; part < at + 3; part++) {
            differs |= abs(found.rgb[part] - wanted.rgb[part]) > 3;
        }
        count += differs;
    }
    print_message("%d of %d pixels differ from Tiled's.\n", count, found.width * found.height);
    return count;
}

TEST(tileds_own_example_looks_as_it_does_in_tiled) {
    const char *map = data_path("tiled/orthogonal-outside.tmx"), *folder = scratch_folder();
    // Tiled also outlines the objects that have no tile, so it gets a copy in which they are
    // hidden.
    g_autoptr(GRegex) shapes = g_regex_new("<object (?![^>]*gid=)", 0, 0, NULL);
    g_autofree char *copy =
        g_regex_replace(shapes, read_file(map), -1, 0, "\\0visible='0' ", 0, NULL);
    const char *for_tiled = write_file(folder, "copy.tmx", copy);
    edit_file(for_tiled, "buch-outdoor.png", data_path("tiled/buch-outdoor.png"));
    assert_int_equal(count_differences(folder, map, for_tiled), 0);
}

// A row of 16 cells: a tile in all eight flips.
static const char *flips(uint32_t gid) {
    const char *cells = format("%u", gid);
    for (uint32_t bits = 1; bits < 8; bits++) {
        cells = format("%s,0,%u", cells, gid | bits << 29);
    }
    return format("%s,0", cells);
}

TEST(margins_flips_offsets_tints_and_tile_objects_look_as_they_do_in_tiled) {
    const char *folder = scratch_folder();
    picture_write(folder, "sheet.png",
                  "ccccccccccc/crrgmcbbbbc/crmmmcbbbbc/crymmcbbbbc/cwmmbcbbbbc/ccccccccccc");
    picture_write(folder, "tall.png", "rrg/rww/r../ryy/rbb/c../ccc");
    const char *none = "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0";
    const char *all = "2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2";
    const char *tilesets =
        "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4' margin='1' spacing='1'>"
        "<image source='sheet.png' trans='ff00ff' width='11' height='6'/></tileset>"
        "<tileset firstgid='3' name='b' tilewidth='3' tileheight='7' columns='0'>"
        "<tileoffset x='1' y='-1'/><tile id='2'><image source='tall.png'/></tile></tileset>";
    const char *ground = format("%s,%s,%s,%s,%s,%s,%s,%s", all, all, all, all, all, all, all, all);
    const char *rows =
        format("%s,%s,%s,%s,%s,%s,%s,%s", flips(1), none, flips(5), none, none, none, none, none);
    const char *map = write_file(
        folder, "level.tmx",
        format("<map orientation='orthogonal' renderorder='left-up' width='16' height='8' "
               "tilewidth='4' tileheight='4'>%s"
               "<layer width='16' height='8'><data encoding='csv'>%s</data></layer>"
               "<layer width='16' height='8'><data encoding='csv'>%s</data></layer>"
               "<group opacity='0.8' tintcolor='#ffff80'>"
               "<layer width='16' height='8' opacity='0.5' tintcolor='#80ffff'>"
               "<data encoding='csv'>%s,%s,%s,%s,%s,%s,%s,%s</data></layer></group>"
               "<layer width='16' height='8' visible='0'><data encoding='csv'>%s</data></layer>"
               "<objectgroup><object gid='2147483653' x='8' y='31' width='6' height='14'/>"
               "<object gid='1073741825' x='20' y='20' width='8' height='8' rotation='90'/>"
               "<object gid='1' x='41' y='28'/><object gid='5' x='40' y='27'/></objectgroup></map>",
               tilesets, ground, rows, none, none, none, flips(1), none, none, none, none, ground));
    assert_int_equal(count_differences(folder, map, map), 0);
}

TEST(every_layout_looks_as_it_does_in_tiled_as_xml_and_as_json_and_when_it_is_infinite) {
    const char *const layouts[] = {
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='4'",
        "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='2'",
        "orientation='orthogonal' infinite='1'"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        const char *folder = scratch_folder(), *cells = "1";
        picture_write(folder, "sheet.png", SHEET("r", "g", "b", "y"));
        for (int cell = 1; cell < 16 * 16; cell++) {
            cells = format("%s,%d", cells, g_rand_int_range(random, 0, 5));
        }
        const char *data =
            strstr(layouts[i], "infinite")
                ? format("<chunk x='0' y='0' width='16' height='16'>%s</chunk>", cells)
                : cells;
        const char *map = write_file(
            folder, "level.tmx",
            format("<map %s width='16' height='16' tilewidth='8' tileheight='8'>" TMX_SHEET(
                       "") "<layer id='1' width='16' height='16'>" TMX_CSV("%s") "</layer></map>",
                   layouts[i], data));
        if (i % 2) {
            const char *json = format("%s/level.tmj", folder);
            assert_succeeds(
                run_program(WORDS("env", "QT_QPA_PLATFORM=offscreen", format("HOME=%s", folder),
                                  "tiled", "--export-map", "json", map, json),
                            false));
            map = json;
        }
        assert_int_equal(count_differences(folder, map, map), 0);
    }
}

TEST(a_json_map_follows_its_saves_and_its_parallax_follows_the_camera) {
    project = console_project("", "<node kind='TileMap' map='assets/level.json'/>"
                                  "<node kind='Camera' position='16 0'/>");
    write_file(project, "lathe.toml", "window = [400, 400]\n");
    picture_write(project, "assets/sheet.png", SHEET("r", "g", "b", "y"));
    write_file(project, "assets/level.json",
               "{\"orientation\":\"orthogonal\",\"width\":1,\"height\":1,\"tilewidth\":8,"
               "\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,\"image\":\"sheet.png\","
               "\"tilewidth\":8,\"tileheight\":8}],\"layers\":[{\"type\":\"tilelayer\",\"id\":1,"
               "\"parallaxx\":0.5,\"width\":1,\"height\":1,\"data\":[1]}]}");
    console_start(true, project, "--paused");
    console_value("step 1");
    assert_int_equal(color_at(-8, 1), RED);
    assert_int_equal(color_at(-9, 1), 0);
    save("level.json", "[1]", "[3]", "reloaded assets/level.json");
    assert_int_equal(color_at(-8, 1), BLUE);
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_takes_back_the_mover_and_the_animation),
        cmocka_unit_test(a_snapshot_goes_on_the_same_in_another_process),
        cmocka_unit_test(a_reload_keeps_the_mover_and_the_animation_in_flight),
        cmocka_unit_test(a_save_from_tiled_changes_only_what_was_edited),
        cmocka_unit_test(a_broken_save_is_reported_and_the_old_map_plays_on_until_it_is_mended),
        cmocka_unit_test(tileds_own_example_looks_as_it_does_in_tiled),
        cmocka_unit_test(margins_flips_offsets_tints_and_tile_objects_look_as_they_do_in_tiled),
        cmocka_unit_test(
            every_layout_looks_as_it_does_in_tiled_as_xml_and_as_json_and_when_it_is_infinite),
        cmocka_unit_test(a_json_map_follows_its_saves_and_its_parallax_follows_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
