// Painting tiles: in every form that Tiled writes, and with a real preview.
#include "editor/model/tiles/tile_painter.h"
#include "support/open_scenes.h"
#include "support/previews.h"
#include "support/process.h"
#include "tools/project/unsaved.h"

static const char *folder;
static TilePainter tiles;
static Problems *const problems = &open_scenes_problems;

static const char *path_of(const char *name) {
    return format("%s/assets/%s", folder, name);
}

static void open_map(const char *name) {
    if (!folder) {
        folder = scratch_folder();
        write_file(folder, "lathe.toml", "");
        assert_succeeds(
            run_program(WORDS("cp", "-r", source_path("examples/top-down/assets"), folder), false));
        assets_open(folder);
        g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
        g_setenv("XDG_CONFIG_HOME", scratch_folder(), TRUE);
    }
    previews_open(
        folder,
        write_file(
            folder, "scenes/main.xml",
            format(
                "<scene format='1'><node kind='TileMap' position='16 0' map='assets/%s'/></scene>",
                name)));
    previews_wait();
    tiles = (TilePainter){preview_project, .preview = preview};
    open_scene_select(scene, &(uint32_t){1}, 1);
    assert_true(tile_painter_follow(&tiles, scene, false) && tile_painter_can_paint(&tiles));
}

static void close_map(void) {
    tile_painter_free(&tiles);
    previews_close(NULL);
}

static void write_map(const char *name, const char *attributes, const char *data) {
    write_file(folder ? folder : (open_map("orchard.tmx"), close_map(), folder),
               format("assets/%s", name),
               format("<map version='1.8' orientation='orthogonal' width='4' height='3' "
                      "tilewidth='16' tileheight='16' nextlayerid='2' %s>\r\n"
                      " <tileset firstgid='1' source='terrain.tsx'/>\r\n <group><layer id='1' "
                      "name='A' width='4' height='3'>%s</layer></group>\r\n</map>\r\n",
                      attributes, data));
}

static Point middle_of(int column, int row) {
    return (Point){16 + column * 16 + 8, row * 16 + 8};
}

static void stroke(PaintTool tool, int column, int row, int last_column, int last_row) {
    tile_painter_begin(&tiles, tool, middle_of(column, row));
    tile_painter_move(&tiles, middle_of(last_column, last_row));
    assert_done(tile_painter_finish(&tiles, problems));
    assert_non_null(tiles.map);
}

static uint32_t cell_at(int column, int row) {
    return tile_grid_cell(tiles.map->layers.items[tiles.layer].grid, (LtCell){column, row});
}

static const char *rows(int columns, int count) {
    const char *text = "";
    for (int i = 0; i < columns * count; i++) {
        text = format("%s%s%u", text,
                      !i            ? ""
                      : i % columns ? " "
                                    : "/",
                      cell_at(i % columns, i / columns) & CELL_GID);
    }
    return text;
}

TEST(a_stroke_changes_only_its_cells_and_is_saved_and_undone_with_the_scene) {
    write_map("a.tmx", "",
              "<data encoding='csv'>\r\n0, 0,2,0, <!-- 7 -->\r\n0,0,2,0,\r\n0,2,0,0\r\n</data>");
    const char *before = read_file(path_of("a.tmx"));
    open_map("a.tmx");
    uint32_t drawn = preview_frame(preview)->list.commands.count;
    stroke(PAINT_FILL, 0, 0, 0, 0);
    assert_string_equal(rows(4, 3), "1 1 2 0/1 1 2 0/1 2 0 0");
    previews_wait();
    assert_int_equal(preview_frame(preview)->list.commands.count, drawn + 5);
    stroke(PAINT_PICK, 1, 0, 2, 0);
    stamp_flip(&tiles.brush.stamp, false);
    stroke(PAINT_RECTANGLE, 0, 2, 9, 9);
    stroke(PAINT_ERASE, 0, 0, 1, 0);
    assert_string_equal(read_file(path_of("a.tmx")), before);
    assert_done(open_scene_save(scene, false, problems));
    assert_contains(
        read_file(path_of("a.tmx")),
        "\r\n0, 0,2,0, <!-- 7 -->\r\n1,1,2,0,\r\n2147483650,2147483649,2147483650,2147483649\r\n");
    for (int i = 0; i < 3; i++) {
        open_scene_undo(scene);
    }
    assert_true(open_scene_is_dirty(scene) && !open_scene_undo_label(scene));
    edit_file(path_of("a.tmx"), "name='A'", "name='Theirs'");
    assert_refused(open_scene_save(scene, false, problems), "changed by something else");
    assert_done(open_scene_save(scene, true, problems));
    assert_string_equal(read_file(path_of("a.tmx")), before);
    close_map();
}

TEST(four_turns_bring_a_stamp_back) {
    Stamp stamp = {3, 1, {0}};
    for (uint32_t gid = 1; gid <= 3; gid++) {
        vec_push(stamp.cells, gid);
    }
    stamp_turn(&stamp);
    assert_int_equal(stamp.rows, 3);
    assert_int_equal(stamp.cells.items[0], 1 | CELL_FLIP_DIAGONAL | CELL_FLIP_X);
    stamp_turn(&stamp);
    assert_int_equal(stamp.cells.items[0], 3 | CELL_FLIP_X | CELL_FLIP_Y);
    stamp_turn(&stamp);
    stamp_turn(&stamp);
    assert_int_equal(stamp.cells.items[0], 1);
    vec_free(stamp.cells);
}

// Tiled writes the map again, as CSV, and that must hold what was painted.
static void paint_at_random(const char *name, bool is_infinite, GRand *dice) {
    open_map(name);
    assert_done(tile_painter_add_layer(&tiles, "<\"B\">", true, problems) &&
                tile_painter_add_tileset(&tiles, path_of("things.tsx"), problems));
    uint32_t wanted[2][40][40] = {0};
    for (int i = 0; i < 12; i++) {
        int column = g_rand_int_range(dice, 0, is_infinite ? 40 : 4),
            row = g_rand_int_range(dice, 0, is_infinite ? 40 : 3), shift = 20 * is_infinite;
        tiles.layer = i % 2;
        wanted[i % 2][row][column] = tiles.brush.stamp.cells.items[0] =
            (uint32_t)g_rand_int_range(dice, 0, 100);
        stroke(PAINT_BRUSH, column - shift, row - shift, column - shift, row - shift);
    }
    assert_done(open_scene_save(scene, false, problems));
    close_map();
    assert_succeeds(
        run_program(WORDS("tiled", "--export-map", path_of(name), path_of("again.tmx")), false));
    open_map("again.tmx");
    assert_string_equal(tiles.map->layers.items[1].name, "<\"B\">");
    assert_int_equal(tiles.map->tilesets.count, 2);
    for (int i = 0; i < 2 * 40 * 40; i++) {
        tiles.layer = i / 1600;
        assert_int_equal(cell_at(i % 40 - 20 * is_infinite, i / 40 % 40 - 20 * is_infinite),
                         wanted[i / 1600][i / 40 % 40][i % 40]);
    }
    close_map();
}

TEST(tiled_reads_what_was_painted_in_every_encoding) {
    static const char *const forms[][2] = {
        {"", "<data><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/"
             "><tile/></data>"},
        {"", "<data encoding='base64'>\r\n "
             "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\r\n</data>"},
        {"infinite='1'", "<data encoding='csv'/>"},
        {"infinite='1'", "<data encoding='base64' compression='gzip'></data>"},
        {"infinite='1'", "<data encoding='base64' compression='zlib'></data>"},
        {"infinite='1'", "<data encoding='base64' compression='zstd'></data>"}};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        write_map("b.tmx", forms[i][0], forms[i][1]);
        if (i <= 2) {
            assert_succeeds(run_program(
                WORDS("tiled", "--export-map", "json", path_of("b.tmx"), path_of("b.tmj")), false));
            paint_at_random("b.tmj", *forms[i][0], dice);
        }
        paint_at_random("b.tmx", *forms[i][0], dice);
    }
}

// In this tileset a corner tile's place in its row is its four corners as bits.
TEST(a_terrain_blends_into_what_is_around_it) {
    write_map("c.tmx", "infinite='1'", "<data encoding='csv'/>");
    open_map("c.tmx");
    tiles.brush.terrain = 1;
    stroke(PAINT_BRUSH, 1, 1, 2, 1);
    assert_string_equal(rows(5, 3), "25 29 29 21 0/27 32 32 22 0/19 20 20 18 0");
    stroke(PAINT_ERASE, 1, 1, 2, 1);
    assert_string_equal(rows(5, 3), "0 0 0 0 0/0 0 0 0 0/0 0 0 0 0");
    close_map();
}

TEST(a_fence_joins_the_cells_that_it_crosses) {
    write_map("d.tmx", "infinite='1'", "<data encoding='csv'/>");
    const char *wang = "";
    for (int i = 1; i < 16; i++) {
        wang = format("%s<wangtile tileid='%d' wangid='%d,0,%d,0,%d,0,%d,0'/>", wang, i - 1, i & 1,
                      i >> 1 & 1, i >> 2 & 1, i >> 3);
    }
    edit_file(path_of("d.tmx"), "source='terrain.tsx'/>",
              format("name='F' tilewidth='16' tileheight='16'><image "
                     "source='terrain.png'/><wangsets><wangset name='F' type='edge'><wangcolor "
                     "name='F'/>%s</wangset></wangsets></tileset>",
                     wang));
    open_map("d.tmx");
    tiles.brush.terrain = 1;
    stroke(PAINT_BRUSH, 0, 0, 2, 0);
    stroke(PAINT_BRUSH, 1, 1, 1, 1);
    assert_string_equal(rows(3, 2), "2 14 8/0 1 0");
    close_map();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_changes_only_its_cells_and_is_saved_and_undone_with_the_scene),
        cmocka_unit_test(four_turns_bring_a_stamp_back),
        cmocka_unit_test(tiled_reads_what_was_painted_in_every_encoding),
        cmocka_unit_test(a_terrain_blends_into_what_is_around_it),
        cmocka_unit_test(a_fence_joins_the_cells_that_it_crosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
