// Tile maps as scripts see them: cells, solids, objects, and what is drawn.
#include "support/picture.h"
#include "support/play.h"
#include "support/tiles.h"

#include "runtime/game/game.h"
#include "runtime/physics/2d/tile_solids.h"

#include <zlib.h>
#include <zstd.h>

#define assert_vector(vector, wanted_x, wanted_y)                                                  \
    assert_string_equal(format("%g %g", (vector).x + 0.0, (vector).y + 0.0),                       \
                        #wanted_x " " #wanted_y)

typedef enum { MOOD_CALM, MOOD_ANGRY } Mood;

typedef struct {
    LtNode node;
    int points_won;
    Mood mood;
    LtColor paint;
    const char *note, *picture;
    LtRef friend;
    LtVec2 size;
    LT_LIST(LtVec2, 4) points;
} Imp;

LT_NODE_TYPE(Imp, LtNode,
    .exports = {
        LT_FIELD(Imp, points_won, .max = 99),
        LT_FIELD(Imp, mood, .choices = {"calm", "angry"}),
        LT_FIELD(Imp, paint),
        LT_FIELD(Imp, note),
        LT_FIELD(Imp, picture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(Imp, friend),
        LT_FIELD(Imp, size),
        LT_LIST_FIELD(Imp, points),
    });

typedef struct {
    LtScript script;
    float seconds;
} Wick;

LT_SCRIPT(Wick, .exports = {LT_FIELD(Wick, seconds)});

static Frame frame;

static void play_map_with(const char *attributes, const char *map, const char *nodes) {
    picture_write(play_project(), "assets/sheet.png", SHEET("r", "g", "b", "y"));
    write_file(play_project(), "assets/level.tmx", map);
    play_nodes("<node kind='TileMap' name='Map' map='assets/level.tmx' %s/>%s", attributes, nodes);
}

static void play_map(const char *map) {
    play_map_with("", map, "<node kind='CharacterMover' name='Hero' hitbox='4 4'/>");
}

static const DrawList *draw(void) {
    game_draw(&frame, &(FrameStyle){.blend = 1, .scale = 1});
    return &frame.world;
}

// Where a mover ends that starts at `from` and tries to go `by`.
static LtVec2 slide(LtVec2 from, LtVec2 by) {
    LtCharacterMover *hero = lt_node_as(play_node("Hero"), LtCharacterMover);
    lt_node_teleport(&hero->node, from);
    hero->velocity = by;
    lt_move_and_slide(hero, 1);
    return lt_xy(hero->node.position);
}

static LtRayHit cast(float x, float y, float to_x, float to_y) {
    return lt_ray_cast(.from = {x, y}, .to = {to_x, to_y});
}

static const char *packed(const char *compression, const void *bytes, size_t size) {
    g_autofree char *text = g_base64_encode(bytes, size);
    return format("<data encoding='base64' %s>\n   %s\n  </data>", compression, text);
}

static const char *deflated(const char *compression, int bits, uint32_t *cells, size_t size) {
    uint8_t bytes[128];
    z_stream stream = {
        .next_in = (uint8_t *)cells, .avail_in = size, .next_out = bytes, .avail_out = 128};
    deflateInit2(&stream, 9, Z_DEFLATED, bits, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return packed(compression, bytes, stream.total_out);
}

static uint32_t count_solids(Box area) {
    SCOPED_VEC Solids solids = {0};
    tile_solids_add(&solids, tile_layers_now(), &area);
    return solids.count;
}

TEST(every_encoding_gives_the_same_cells) {
    uint32_t cells[] = {1, 0, 0x80000003, 4};
    uint8_t zstd[128];
    size_t zstd_size = ZSTD_compress(zstd, sizeof zstd, cells, sizeof cells, 1);
    const char *data[] = {
        "<data><tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='4'/></data>",
        "<data encoding='csv'>\r\n1,0,\r\n2147483651,4\r\n</data>",
        packed("", cells, sizeof cells),
        deflated("compression='zlib'", 15, cells, sizeof cells),
        deflated("compression='gzip'", 31, cells, sizeof cells),
        packed("compression='zstd'", zstd, zstd_size),
    };
    for (size_t i = 0; i < COUNT_OF(data); i++) {
        play_map(format(TMX(2, 2, TMX_SHEET("") "<layer>%s</layer>"), data[i]));
        assert_int_equal(lt_tile_at(NULL, lt_vec2(1, 1)).gid, 1);
        assert_null(lt_tile_at(NULL, lt_vec2(9, 1)).layer);
        assert_int_equal(lt_tile_at(NULL, lt_vec2(1, 9)).gid, 3);
        assert_int_equal(lt_tile_at(NULL, lt_vec2(9, 9)).gid, 4);
        assert_vector(draw()->commands.items[1].corners[0], 8, 8); // It is flipped.
    }
}

TEST(a_script_reads_the_top_tile_at_a_place_and_the_size_of_the_map) {
    play_map_with("position='100 0' scale='2 2'",
                  TMX(3, 1,
                      "<properties><property name='song' value='waltz'/>"
                      "<property name='wind' type='int' value='-3'/></properties>" TMX_SHEET(
                          "<tile id='1' class='Ice'><properties>"
                          "<property name='grip' type='float' value='0.25'/>"
                          "<property name='cold' type='bool' value='true'/>"
                          "<property name='tale'>one\ntwo</property></properties></tile>")
                          TMX_LAYER("Low", "1,1,0") TMX_LAYER("High", "0,2,0")),
                  "");
    const LtTileMap *map = lt_find(LtTileMap);
    LtTile tile = lt_tile_at(&map->node, lt_vec2(117, 15));
    assert_ptr_equal(tile.layer, play_node("Map/High"));
    assert_string_equal(
        format("%d %d %d %s %g", tile.column, tile.row, tile.id, tile.type, tile.rect.width),
        "1 0 1 Ice 16");
    assert_vector(tile.rect, 116, 0);
    assert_true(lt_tile_number(tile, "grip", 1) == 0.25f && lt_tile_number(tile, "cold", 0) == 1);
    assert_true(lt_tile_number(tile, "tale", 7) == 7 &&
                lt_tile_number((LtTile){0}, "grip", 7) == 7);
    assert_string_equal(lt_tile_text(tile, "tale"), "one\ntwo");
    assert_null(lt_tile_text(tile, "none"));
    assert_int_equal(lt_tile_at(play_node("Low"), lt_vec2(117, 15)).gid, 1);
    assert_null(lt_tile_at(NULL, lt_vec2(99, 1)).layer);
    assert_null(lt_tile_at(NULL, lt_vec2(NAN, 1e30f)).layer);
    assert_vector(lt_tile_map_size(map), 24, 8);
    assert_vector(lt_tile_map_cell_size(map), 8, 8);
    assert_string_equal(lt_tile_map_text(map, "song"), "waltz");
    assert_true(lt_tile_map_number(map, "wind", 0) == -3);
}

TEST(an_animated_tile_shows_each_frame_for_its_time_and_waits_in_a_pause) {
    play_map(TMX(1, 1,
                 TMX_SHEET("<tile id='0'><animation><frame tileid='2' duration='100'/>"
                           "<frame tileid='1' duration='50'/></animation></tile>")
                     TMX_LAYER("Sea", "1")));
    const char *shown = "";
    for (int step = 0; step < 11; step++, play_steps(1)) {
        shown = format("%s%g", shown, draw()->commands.items[0].source.x / 8);
    }
    assert_string_equal(shown, "22222211122");
    lt_scene_set_paused(true);
    play_steps(5);
    assert_true(draw()->commands.items[0].source.x == 16);
}

TEST(a_huge_map_draws_only_what_is_on_the_screen_and_its_solids_are_one_box) {
    enum { SIDE = 2048 };
    size_t size = (size_t)SIDE * SIDE * sizeof(uint32_t), room = ZSTD_compressBound(size);
    g_autofree uint32_t *cells = g_malloc(size);
    g_autofree void *bytes = g_malloc(room);
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = 1;
    }
    play_map_with(
        "position='-8000 -8000'",
        format(TMX(2048, 2048, TMX_SHEET("") "<layer>" TMX_SOLID(true) "%s</layer>"),
               packed("compression='zstd'", bytes, ZSTD_compress(bytes, room, cells, size, 1))),
        "");
    clock_t start = clock();
    for (int i = 0; i < 100; i++) {
        assert_int_equal(draw()->commands.count, (256 / 8) * (192 / 8));
    }
    assert_true(clock() - start <
                2 * CLOCKS_PER_SEC); // Every cell would take a hundred times that.
    assert_int_equal(count_solids((Box){{-1e6, -1e6}, {1e6, 1e6}}), 1);
}

TEST(a_large_tile_is_drawn_while_its_cell_is_off_the_screen) {
    play_map_with("position='-24 0'",
                  TMX(1, 1,
                      "<tileset firstgid='1' tilewidth='32' tileheight='8'>"
                      "<image source='sheet.png'/></tileset>" TMX_LAYER("Long", "1")),
                  "");
    assert_int_equal(draw()->commands.count, 1);
    assert_vector(draw()->commands.items[0].corners[2], 8, 8);
}

#define SOLID_TILES                                                                                \
    TMX_SHEET("<tile id='0'>" TMX_SOLID(                                                           \
        true) "</tile>"                                                                            \
              "<tile id='1'><objectgroup><object x='0' y='0' width='2' height='8'/></objectgroup>" \
              "</tile><tile id='2'>" TMX_PROPERTIES(                                               \
                  TMX_PROPERTY("one_way", "bool", "true")) "</tile>")

TEST(a_mover_slides_along_solid_tiles_and_stops_at_them) {
    play_map(TMX(6, 3, SOLID_TILES TMX_LAYER("Rock", "0,0,0,0,0,1, 0,0,4,0,0,1, 1,1,1,1,1,1")));
    assert_vector(slide(lt_vec2(2, 10), lt_vec2(1000, 1000)), 38, 14);
    const LtCharacterMover *hero = lt_find(LtCharacterMover);
    assert_true(hero->on_floor && hero->on_wall);
    assert_ptr_equal(lt_ref_get(hero->floor), play_node("Rock"));
    assert_vector(slide(lt_vec2(38, 2), lt_vec2(5, 11)), 38, 13); // Down the wall's seams.
    assert_vector(slide(lt_vec2(20, 17), lt_vec2(0, 0)), 20, 14); // Out of the floor.
    assert_int_equal(count_solids((Box){{0, 0}, {48, 24}}), 2);
    play_node("Rock")->body = LT_BODY_TRIGGER;
    assert_vector(slide(lt_vec2(2, 10), lt_vec2(0, 100)), 2, 110);
}

TEST(collision_rectangles_flip_with_their_tiles_and_rays_hit_them) {
    play_map_with("position='100 0' collision_layer='4'",
                  TMX(3, 1, SOLID_TILES TMX_LAYER("Posts", "2,2147483650,1610612738")), "");
    LtRayHit hit = cast(0, 4, 200, 4);
    assert_ptr_equal(hit.node, play_node("Posts"));
    assert_vector(hit.point, 100, 4);
    assert_vector(hit.normal, -1, 0);
    assert_vector(cast(103, 4, 200, 4).point, 114, 4);
    assert_vector(cast(120, -9, 120, 20).point, 120, 6);
    assert_null(cast(108, -9, 108, 20).node);
    assert_null(lt_ray_cast(.from = {0, 4}, .to = {200, 4}, .mask = 1).node);
    assert_non_null(lt_ray_cast(.from = {0, 4}, .to = {200, 4}, .triggers = true).node);
}

TEST(a_one_way_tile_holds_only_from_above) {
    play_map(TMX(1, 2, SOLID_TILES TMX_LAYER("Ledges", "3,3")));
    assert_vector(slide(lt_vec2(4, 30), lt_vec2(0, -50)), 4, -20);
    assert_vector(slide(lt_vec2(4, -20), lt_vec2(0, 50)), 4, -2);
    assert_vector(slide(lt_vec2(4, 4), lt_vec2(0, 50)), 4, 6);
}

TEST(a_layer_or_group_makes_all_of_its_tiles_solid_or_none_even_while_hidden) {
    play_map(TMX(3, 1,
                 TMX_SHEET("<tile id='0'>" TMX_SOLID(
                     true) "</tile>"
                           "<tile id='1'>" TMX_SOLID(false) "</tile>") "<layer>" TMX_SOLID(false)
                     TMX_CSV("1,1,1") "</layer>"
                                      "<group visible='0' offsetx='3'>" TMX_SOLID(true)
                                          TMX_LAYER("Walls", "0,2,4") "</group>"));
    assert_vector(cast(-9, 4, 50, 4).point, 19, 4);
    assert_int_equal(draw()->commands.count, 3);
}

TEST(an_object_becomes_a_node_of_its_class_with_its_place_size_and_properties) {
    play_map_with(
        "",
        TMX(1, 1,
            TMX_OBJECTS(
                "<object id='7' name='Ada' type='Imp' x='10' y='20' width='8' "
                "height='4'><properties>"
                "<property name='points_won' type='int' value='5'/>"
                "<property name='mood' type='int' propertytype='Mood' value='1'/>"
                "<property name='paint' type='color' value='#80ff0000'/>"
                "<property name='note'>two\nlines</property>"
                "<property name='picture' type='file' value='../assets/sheet.png'/>"
                "<property name='friend' type='object' value='9'/>"
                "<property name='group' value='player'/>"
                "<property name='Wick' type='class'><properties>"
                "<property name='seconds' type='float' value='1.5'/></properties></property>"
                "</properties></object>"
                "<object id='8' class='imp' x='1' y='2'><polyline points='0,0 3,-4.5'/></object>"
                "<object id='9' class='Imp' x='10' y='10' width='8' height='4' rotation='90'/>")),
        "<node kind='Camera' follow='Ada'/>");
    const Imp *ada = lt_node_as(lt_player(), Imp);
    assert_ptr_equal(ada, play_node("Ada"));
    assert_ptr_equal(ada, lt_ref_get(lt_find(LtCamera)->follow));
    assert_vector(ada->node.position, 14, 22);
    assert_vector(ada->node.hitbox, 8, 4);
    assert_vector(ada->size, 8, 4);
    assert_string_equal(format("%d %d %d %d %s %s", ada->points_won, ada->mood, ada->paint.r,
                               ada->paint.a, ada->note, ada->picture),
                        "5 1 255 128 two\nlines assets/sheet.png");
    assert_true(lt_node_get_script(&ada->node, Wick)->seconds == 1.5f);
    const Imp *line = lt_node_as(lt_node_next_sibling(&ada->node), Imp);
    assert_vector(line->node.position, 1, 2);
    assert_vector(line->points.items[1], 3, -4.5);
    const LtNode *turned = lt_ref_get(ada->friend);
    assert_ptr_equal(turned, lt_node_next_sibling(&line->node));
    assert_vector(turned->position, 8, 14);
    assert_vector(lt_node_hitbox(turned), 6, 10);
}

TEST(a_tile_object_is_drawn_and_takes_its_class_and_values_from_its_tile_and_template) {
    write_file(play_project(), "components/candle.xml",
               "<scene><node hitbox='2 3'><script name='Wick'/></node></scene>");
    write_file(play_project(), "assets/sets/set.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='../sheet.png'/>"
               "<tile id='1' type='Candle'><properties><property name='seconds' value='4'/>"
               "<property name='unused' value='x'/></properties></tile></tileset>");
    write_file(play_project(), "assets/sets/tall.tx",
               "<template><tileset firstgid='1' source='set.tsx'/>"
               "<object name='Tall' gid='2' width='8' height='16'>" TMX_PROPERTIES(
                   TMX_PROPERTY("seconds", "float", "9")) "</object></template>");
    play_map(TMX(1, 1,
                 "<tileset firstgid='11' source='sets/set.tsx'/>" TMX_OBJECTS(
                     "<object gid='12' x='0' y='8'/><object template='sets/tall.tx' x='20' y='16'/>"
                     "<object gid='12' name='Unseen' x='40' y='8'>" TMX_PROPERTIES(
                         TMX_PROPERTY("draw_tile", "bool", "false")) "</object>")));
    assert_true(lt_node_get_script(play_node("candle"), Wick)->seconds == 4);
    assert_true(lt_node_get_script(play_node("Tall"), Wick)->seconds == 9);
    assert_vector(play_node("Tall")->position, 24, 8);
    assert_vector(play_node("Tall")->hitbox, 2, 3);
    assert_int_equal(draw()->commands.count, 2);
    assert_vector(draw()->commands.items[1].corners[2], 28, 16);
    lt_node_destroy(play_node("Tall"));
    assert_int_equal(draw()->commands.count, 1);
}

TEST(other_objects_are_plain_nodes_that_may_be_solid) {
    play_map(TMX(
        1, 1,
        SOLID_TILES TMX_OBJECTS(
            "<object name='Start' type='Place' x='5' y='6'><point/>" TMX_PROPERTIES(TMX_PROPERTY(
                "anything", "int",
                "3")) "</object><object type='Place'/>"
                      "<object x='0' y='20' width='9' height='9'>" TMX_SOLID(
                          true) "</object>"
                                "<object gid='2147483650' x='0' y='60' width='16' height='16'/>")));
    assert_string_equal(lt_node_kind(play_node("Start")), "Node");
    assert_vector(play_node("Start")->position, 5, 6);
    assert_int_equal(count_occurrences(play_log(), "the class 'Place' is no kind or component"), 1);
    assert_vector(cast(50, 25, -50, 25).point, 9, 25);
    assert_vector(cast(-50, 50, 50, 50).point, 12, 50);
}

TEST(a_map_in_a_component_can_be_spawned_or_given_another_map_and_a_draw_layer) {
    write_file(play_project(), "assets/other.tmx", TMX(1, 1, TMX_SHEET("") TMX_LAYER("Far", "4")));
    write_file(
        play_project(), "components/room.xml",
        "<scene><node kind='TileMap' map='assets/level.tmx'><node name='Own'/></node></scene>");
    play_map_with("visible='false'", TMX(1, 1, TMX_SHEET("") TMX_LAYER("Near", "2")),
                  "<node component='room' name='Other' map='assets/other.tmx' layer='3'/>");
    assert_int_equal(play_node("Other/Far")->layer, 3);
    assert_null(lt_node_find(NULL, "Other/Near"));
    lt_node_spawn(NULL, "room");
    lt_node_as(lt_node_spawn(NULL, "TileMap"), LtTileMap)->map = "assets/other.tmx";
    play_steps(1);
    assert_int_equal(draw()->commands.count, 2);
    assert_true(draw()->commands.items[0].source.x == 8 &&
                draw()->commands.items[1].source.x == 24);
    assert_int_equal(count_occurrences(play_log(), "put the TileMap in a component"), 1);
}

static void look(const LtNode *root G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

// `wanted` follows the map's name in the log.
static void assert_refused(const char *map, const char *wanted) {
    static int count;
    const char *name = format("bad%d", ++count);
    write_file(play_project(), format("assets/%s.tmx", name), map);
    write_file(play_project(), format("scenes/%s.xml", name),
               format("<scene><node kind='TileMap' map='assets/%s.tmx'/></scene>", name));
    assert_false(lt_scene_inspect(name, look, NULL));
    g_autoptr(GRegex) columns = g_regex_new("(tmx:\\d+):\\d+: error", 0, 0, NULL);
    g_autofree char *log = g_regex_replace(columns, play_log(), -1, 0, "\\1", 0, NULL);
    assert_contains(log, format("%s.tmx:%s", name, wanted));
}

#define ONE_IMP(property)                                                                          \
    TMX(1, 1, TMX_OBJECTS("<object type='Imp'>\n" TMX_PROPERTIES(property) "</object>"))

TEST(an_objects_properties_are_checked_as_fields_are) {
    play_map(TMX(1, 1, ""));
    assert_refused(ONE_IMP(TMX_PROPERTY("points_won", "int", "100")),
                   "3: 'points_won' is 100, which is out of range");
    assert_refused(ONE_IMP(TMX_PROPERTY("mod", "string", "calm")),
                   "3: unknown key 'mod': Imp has no such field; did you mean 'mood'?");
    assert_refused(ONE_IMP(TMX_PROPERTY("picture", "file", "no.png")),
                   "3: 'assets/no.png' is missing");
    assert_refused(ONE_IMP(TMX_PROPERTY("friend", "object", "3")), "3: the map has no object 3");
    assert_refused(TMX(1, 1, TMX_OBJECTS("<object type='TileMap'/>")),
                   "2: an object cannot be a TileMap");
}

TEST(what_is_not_supported_or_is_damaged_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {"<map orientation='oblique'/>", "1: the orientation 'oblique' is not supported"},
        {"<map/>", "1: this <map> has no 'width'"},
        {"<map>\n<layer>", "2: <layer> is never closed"},
        {TMX(0, 1, ""), "1: 'width' is 0, which is out of range"},
        {TMX(1, 1, "<layer mode='add'/>"), "2: the mode 'add' is not supported"},
        {TMX(1, 1, "<layer tintcolor='red'/>"), "2: 'tintcolor' is no colour"},
        {TMX(1, 1, "<tileset firstgid='1' source='no.tsx'/>"), "2: 'assets/no.tsx' is missing"},
        {TMX(1, 1, "<tileset firstgid='1' source='level.tmx'/>"),
         "2: 'assets/level.tmx' holds a <map>"},
        {TMX(1, 1, "<tileset firstgid='1'><tile id='0'><image/></tile></tileset>"),
         "2: embedded pictures are not supported"},
        {TMX(1, 1, TMX_SHEET("<tile id='0'><animation><frame tileid='4'/></animation></tile>")),
         "2: the tileset has no tile 4"},
        {TMX(1, 1, TMX_SHEET("<tile id='0'>" TMX_SOLID(yes) "</tile>")), "2: 'solid' is \"yes\""},
        {TMX(2, 1, TMX_SHEET("") TMX_LAYER("A", "1,5")), "3: the cell at 1, 0 holds tile 5"},
        {TMX(2, 1, TMX_LAYER("A", "0")), "2: this layer's data holds fewer cells than its 2 by 1"},
        {TMX(1, 1, TMX_LAYER("A", "0,0")), "2: this layer's data holds more cells"},
        {TMX(1, 1, TMX_LAYER("A", "4294967296")), "2: this layer's data is damaged"},
        {TMX(1, 1, "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>"),
         "2: this layer's data is damaged"},
        {TMX(1, 1, "<layer><data encoding='base64' compression='lzma'/></layer>"),
         "2: the compression 'lzma' is not supported"},
        {TMX(1, 1, TMX_OBJECTS("<object gid='3'/>")), "2: this object shows tile 3"},
        {TMX(1, 1, TMX_OBJECTS("<object><polygon points='0,0 4'/></object>")),
         "2: these points are damaged"},
        {TMX(1, 1, "<layer><data><chunk x='9000000' y='0' width='1' height='1'/></data></layer>"),
         "2: 'x' is 9000000"},
    };
    play_map(TMX(1, 1, ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
}

TEST(a_map_past_the_limits_or_data_that_unpacks_too_far_is_refused) {
    play_map(TMX(1, 1, ""));
    assert_refused(TMX(16385, 1, ""), "1: 'width' is 16385, which is out of range");
    assert_refused(TMX(16384, 16384, "<layer/>"), "2: there are more than 16777216 cells");
    assert_refused(TMX(1, 1,
                       "<tileset firstgid='499999' tilewidth='1' tileheight='1'>"
                       "<image source='sheet.png'/></tileset>"),
                   "2: there are more than 500000 tiles");
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int i = 0; i <= 1000; i++) {
        g_string_append(layers, "<group/>");
    }
    assert_refused(format(TMX(1, 1, "%s"), layers->str), "2: there are more than 1000 layers");

    enum { ZEROS = 4 << 20, FRAMES = 2000 }; // 8 GiB in all.
    g_autofree uint8_t *zeros = g_malloc0(ZEROS), *bytes = g_malloc(ZEROS);
    size_t size = ZSTD_compress(bytes, ZEROS, zeros, ZEROS, 1);
    for (int i = 1; i < FRAMES; i++) {
        memcpy(bytes + i * size, bytes, size);
    }
    assert_refused(
        format(TMX(2, 2, "<layer>%s</layer>"), packed("compression='zstd'", bytes, size * FRAMES)),
        "2: this layer's data holds more cells");
    uLongf zlib_size = ZEROS;
    assert_int_equal(compress(bytes, &zlib_size, zeros, ZEROS), Z_OK);
    assert_refused(
        format(TMX(2, 2, "<layer>%s</layer>"), packed("compression='zlib'", bytes, zlib_size)),
        "2: this layer's data holds more cells");
}

static int close_game(void **state G_GNUC_UNUSED) {
    frame_free(&frame);
    play_close();
    return 0;
}

TEST(a_solid_polygon_ellipse_or_line_is_solid_in_its_own_shape) {
    play_map(
        TMX(1, 1,
            "<objectgroup>" TMX_SOLID(
                true) "<object x='100' y='50'><polygon points='0,0 40,0 40,-20 20,-4'/></object>"
                      "<object x='200' y='30' width='20' height='20'><ellipse/></object>"
                      "<object x='300' y='50'><polyline points='0,0 20,-10 40,0'/></object>"
                      "</objectgroup>"));
    assert_float_equal(cast(130, 0, 130, 99).point.y, 38, 1e-3);
    assert_float_equal(cast(216, 0, 216, 99).point.y, 32, 1e-3);
    assert_float_equal(cast(310, 0, 310, 99).point.y, 45, 1e-3);
    assert_float_equal(cast(320, 99, 320, 0).point.y, 40, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(a_script_reads_the_top_tile_at_a_place_and_the_size_of_the_map),
        cmocka_unit_test(an_animated_tile_shows_each_frame_for_its_time_and_waits_in_a_pause),
        cmocka_unit_test(a_huge_map_draws_only_what_is_on_the_screen_and_its_solids_are_one_box),
        cmocka_unit_test(a_large_tile_is_drawn_while_its_cell_is_off_the_screen),
        cmocka_unit_test(a_mover_slides_along_solid_tiles_and_stops_at_them),
        cmocka_unit_test(collision_rectangles_flip_with_their_tiles_and_rays_hit_them),
        cmocka_unit_test(a_one_way_tile_holds_only_from_above),
        cmocka_unit_test(a_layer_or_group_makes_all_of_its_tiles_solid_or_none_even_while_hidden),
        cmocka_unit_test(an_object_becomes_a_node_of_its_class_with_its_place_size_and_properties),
        cmocka_unit_test(
            a_tile_object_is_drawn_and_takes_its_class_and_values_from_its_tile_and_template),
        cmocka_unit_test(other_objects_are_plain_nodes_that_may_be_solid),
        cmocka_unit_test(a_map_in_a_component_can_be_spawned_or_given_another_map_and_a_draw_layer),
        cmocka_unit_test(an_objects_properties_are_checked_as_fields_are),
        cmocka_unit_test(what_is_not_supported_or_is_damaged_is_refused_at_its_line),
        cmocka_unit_test(a_map_past_the_limits_or_data_that_unpacks_too_far_is_refused),
        cmocka_unit_test(a_solid_polygon_ellipse_or_line_is_solid_in_its_own_shape),
    };
    return cmocka_run_group_tests(tests, NULL, close_game);
}
