// What reaches the screen, read back from a 256 x 192 OpenGL window that this program opens.
#include "support/artist.h"

#include "runtime/base/heap.h"

// A 4 x 4 square in its node's colour.
typedef struct {
    LtNode node;
} Dot, HighDot;

static void dot_draw(const Dot *self G_GNUC_UNUSED) {
    lt_draw_rect((LtRect){0, 0, 4, 4}, LT_WHITE);
}

LT_NODE_TYPE(Dot, LtNode, .draw = dot_draw);
LT_NODE_TYPE(HighDot, LtNode, .layer = 3, .draw = dot_draw);

typedef struct {
    LtScript script;
} Badge;

static void badge_draw(const Badge *self G_GNUC_UNUSED) {
    lt_draw_rect((LtRect){0, 0, 1, 1}, LT_BLUE);
}

LT_SCRIPT(Badge, .layer = 4, .draw = badge_draw);

// A Sprite at (10, 10).
static void play_sprite(const char *texture, const char *attributes) {
    play_nodes("<node kind='Sprite' position='10 10' texture='%s' %s/>", texture, attributes);
}

TEST(a_sprite_is_centred_on_its_node_unless_it_is_top_left) {
    play_sprite("assets/four.png", "");
    assert_shows(8, 8, "..../.rg./.by./....");
    play_sprite("assets/four.png", "top_left='true' offset='1 0'");
    assert_shows(10, 9, "..../.rg./.by./....");
}

TEST(a_sprite_flips_turns_and_scales_in_place) {
    play_sprite("assets/four.png", "flip_x='true'");
    assert_shows(9, 9, "gr/yb");
    play_sprite("assets/four.png", "flip_y='true' top_left='true'");
    assert_shows(10, 10, "by/rg");
    play_sprite("assets/four.png", "rotation='0 0 90'");
    assert_shows(9, 9, "br/yg");
    play_sprite("assets/four.png", "scale='-2 1'");
    assert_shows(7, 9, ".ggrr./.yybb.");
}

TEST(frames_go_by_rows_and_wrap_around) {
    play_sprite("assets/four.png", "frame_size='1 1' top_left='true'");
    const char *wanted[] = {"y.", "r.", "g.", "b.", "y.", "r."};
    for (int i = 0; i < 6; i++) {
        lt_find(LtSprite)->frame = i - 1;
        assert_shows(10, 10, wanted[i]);
    }
}

TEST(a_tiled_sprite_repeats_its_frame_and_cuts_the_last) {
    play_sprite("assets/four.png", "top_left='true' size='5 3' fill='tile'");
    assert_shows(10, 10, "rgrgr./bybyb./rgrgr./......");
    play_sprite("assets/four.png",
                "top_left='true' size='1000000 2' offset='-500011 0' fill='tile'");
    assert_shows(0, 10, "grgr/ybyb");
}

TEST(nine_slice_keeps_the_corners_and_stretches_or_tiles_the_rest) {
    play_sprite("assets/panel.png", "top_left='true' size='6 4' border='1 1'");
    assert_shows(10, 10, "rggbbr./cwwyyc./cwwyyc./rggbbr./.......");
    play_sprite("assets/panel.png", "top_left='true' size='7 3' border='1 1' fill='tile'");
    assert_shows(10, 10, "rgbgbgr./cwywywc./rgbgbgr.");
}

static void draw_tinted(LtNode *node G_GNUC_UNUSED) {
    lt_draw_sprite(.texture = "assets/four.png", .tint = LT_GREEN);
    lt_draw_sprite(.texture = "assets/four.png", .position = {2, 0});
    lt_draw_rect((LtRect){0, 4, 1, 1}, lt_color_fade(LT_RED, 0.5f));
}

TEST(a_tint_is_for_one_draw_and_a_nodes_colour_for_its_children_too) {
    play_nodes("%s", "");
    add_artist()->on_draw = draw_tinted;
    assert_shows(0, 0, ".grg/.gby");
    assert_in_range(picture_at(shoot(), 0, 4) >> 16, 127, 129);
    lt_root()->color = LT_MAGENTA;
    assert_shows(0, 0, "..r./..br");
    lt_root()->visible = false;
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
}

TEST(nodes_are_drawn_by_layer_then_in_tree_order_and_a_layer_is_not_inherited) {
    play_nodes(
        "<node kind='HighDot' color='#ff0000'/>"
        "<node kind='Dot' position='3 0' color='#00ff00' layer='2'/>"
        "<node kind='Node' layer='9'><node kind='Dot' position='6 0' color='#0000ff'/></node>"
        "<node kind='Dot' position='9 0' color='#ffff00'/>");
    assert_shows(0, 0, "rrrrgggbbyyyy.");
    play_nodes("<node kind='Node'><script name='Badge'/></node><node kind='HighDot'/>");
    assert_shows(0, 0, "bwww."); // A script may have a layer of its own.
}

TEST(the_camera_centres_zooms_keeps_its_limits_and_leaves_screen_space_alone) {
    play_nodes("<node kind='Camera' position='1000 500' zoom='2'/>"
               "<node kind='Dot' position='1000 500' color='#ff0000'>"
               "<node kind='Dot' position='1 0' screen_space='true'/></node>");
    assert_shows(127, 96, ".rrrrrrrr.");
    assert_shows(0, 0, ".rrrr.");
    lt_find(LtCamera)->limit_min = lt_vec2(990, 0);
    lt_find(LtCamera)->limit_max = lt_vec2(2000, 0);
    assert_shows(19, 96, ".rrrrrrrr.");
}

TEST(sprites_that_share_a_picture_take_one_draw_call) {
    play_nodes("%s", "");
    for (int i = 0; i < PIXELS / 4; i++) {
        LtSprite *sprite = lt_node_as(lt_node_spawn(NULL, "Sprite"), LtSprite);
        int row = i / 128;
        sprite->texture = "assets/four.png";
        sprite->node.position = (LtVec3){i % 128 * 2 + 1, row * 2 + 1, 0};
        sprite->node.color = i % 2 ? LT_WHITE : LT_YELLOW;
    }
    assert_int_equal(picture_count(shoot(), RED), PIXELS / 4);
    assert_int_equal(shot_draw_calls, 1);
}

static void draw_every_pixel(LtNode *node G_GNUC_UNUSED) {
    for (int y = 0; y < 192; y++) {
        for (int x = 0; x < 256; x++) {
            lt_draw_rect((LtRect){x, y, 1, 1}, LT_BLUE);
        }
    }
}

TEST(more_quads_than_one_batch_holds_are_all_drawn) {
    play_nodes("%s", "");
    add_artist()->on_draw = draw_every_pixel;
    assert_int_equal(picture_count(shoot(), BLUE), PIXELS);
}

static void draw_separate_tiles(LtNode *node G_GNUC_UNUSED) {
    for (int y = -50; y < 50; y++) {
        for (int x = -60; x < 60; x++) {
            lt_draw_sprite(.texture = "assets/sheet.png", .frame_size = {4, 4}, .frame = 4,
                           .position = {x * 4, y * 4}, .flip_x = x % 2);
        }
    }
}

static void draw_one_tiled_sprite(LtNode *node G_GNUC_UNUSED) {
    lt_draw_sprite(.texture = "assets/sheet.png", .frame_size = {4, 4}, .frame = 4,
                   .centered = true, .size = {901.5f, 901.5f}, .fill = LT_FILL_TILE);
}

TEST(tiles_show_no_gaps_and_no_neighbours_at_any_offset_or_zoom) {
    play_nodes("<node kind='Camera'/>");
    LtCamera *camera = lt_find(LtCamera);
    Artist *artist = add_artist();
    const float zooms[] = {0.7f, 1, 1.25f, 1.5f, 2, 2.37f, 3, 17.3f};
    for (int i = 0; i < 128; i++) {
        int eighths = i / 16;
        artist->on_draw = i % 16 < 8 ? draw_separate_tiles : draw_one_tiled_sprite;
        artist->node.rotation.z = eighths == 7 ? 3 : 0;
        camera->zoom = zooms[i % 8];
        camera->node.position = (LtVec3){eighths / 8.0f, eighths * 0.137f, 0};
        assert_int_equal(picture_count(shoot(), GREEN), PIXELS);
    }
}

static void walk(LtNode *node) {
    node->position.x += 37.3f / LT_STEPS_PER_SECOND;
}

// The left edge of the first thing drawn, without the cost of a picture.
static float drawn_x(double blend) {
    static Frame frame;
    game_draw(&frame, &(FrameStyle){.blend = blend, .scale = 1});
    assert_true(frame.world.commands.count > 0);
    return frame.world.commands.items[0].corners[0].x;
}

TEST(a_walker_that_the_camera_follows_holds_still_on_the_screen) {
    for (int variant = 0; variant < 8; variant++) {
        play_nodes("<node kind='Artist' name='Hero' position='5000.25 0'>"
                   "<node kind='Sprite' texture='assets/four.png' size='%d 2'/></node>"
                   "<node kind='Camera' follow='Hero' zoom='%d' smoothing='%d'/>",
                   variant & 1 ? 15 : 16, variant & 2 ? 3 : 1, variant & 4 ? 5 : 0);
        lt_find(Artist)->on_update = walk;
        play_steps(200); // A smoothed camera settles at its distance.
        float x = drawn_x(1);
        for (int i = 0; i < 2400; i++) { // Ten seconds at 240 frames a second.
            play_steps(i % 4 == 0);
            assert_true(drawn_x(i % 4 * 0.25) == x);
        }
    }
}

static void leap(LtNode *node) {
    node->position.x += 40;
}

static void teleport(LtNode *node) {
    lt_node_teleport(node, lt_vec2(node->position.x + 40, 0));
}

TEST(motion_is_blended_between_steps_but_a_teleport_is_not) {
    play_nodes("<node kind='Artist' name='Hero'><node kind='Dot'/></node>"
               "<node kind='Camera' follow='Hero' disabled='true'/>");
    lt_find(Artist)->on_update = leap;
    play_steps(1);
    assert_true(drawn_x(0) == 0 && drawn_x(0.25) == 10 && drawn_x(1) == 40);
    lt_find(Artist)->on_update = teleport;
    play_steps(1);
    assert_true(drawn_x(0.25) == 80);
    lt_find(LtCamera)->disabled = false;
    play_steps(2);
    assert_true(drawn_x(0.25) == 128); // The camera cuts with it.
}

static Picture shoot_label(const char *text, const char *attributes) {
    play_nodes("<node kind='Label' position='128 10' size='32' %s/>", attributes);
    g_strlcpy(lt_find(LtLabel)->text, text, sizeof lt_find(LtLabel)->text);
    return shoot();
}

TEST(text_is_utf8_and_a_bad_byte_is_one_replacement_character) {
    float width = lt_text_size("abc").x;
    assert_true(width > 0 && lt_text_size("ä▼😀").x == width);
    Picture plain = shoot_label("a", ""), umlaut = shoot_label("ä", "");
    assert_true(picture_count(plain, WHITE) > 20);
    assert_true(picture_count(umlaut, WHITE) > picture_count(plain, WHITE));
    assert_false(same_picture(shoot_label("▼", ""), shoot_label("▲", "")));
    assert_true(same_picture(shoot_label("x\xffy", ""), shoot_label("x\uFFFDy", "")));
}

TEST(text_is_aligned_line_by_line_inside_its_measured_size) {
    LtVec2 size = lt_text_size("Hg\nHHH", .size = 32);
    const char *aligns[] = {"left", "center", "right"};
    for (int i = 0; i < 3; i++) {
        Picture picture = shoot_label("Hg\nHHH", format("align='%s'", aligns[i]));
        int left = 128 - (int)(size.x * i / 2), half = (int)size.y / 2, width = (int)size.x;
        int first = picture_count_in(picture, WHITE, left, 10, width, half);
        int second = picture_count_in(picture, WHITE, left, 10 + half, width, half);
        assert_true(first > 0 && second > first);
        assert_int_equal(first + second, picture_count(picture, WHITE));
    }
}

TEST(the_built_in_font_fills_in_for_what_another_lacks) {
    const char *font =
        format("font='%s'", source_path("examples/platformer/assets/fonts/pixel.ttf"));
    assert_false(same_picture(shoot_label("A", font), shoot_label("A", "")));
    assert_int_equal(picture_count(shoot_label("Ж", font), WHITE),
                     picture_count(shoot_label("Ж", ""), WHITE));
}

static void debug_shapes(LtNode *node G_GNUC_UNUSED) {
    lt_debug_rect((LtRect){0, 0, 7, 5}, 1, LT_RED);
    lt_debug_line(lt_vec2(2, 0), lt_vec2(2, 5), 2, LT_GREEN);
    lt_debug_rect((LtRect){2, 0, 1, 1}, 1, LT_BLUE);
    lt_debug_circle(lt_vec2(100, 100), 40, 4, LT_YELLOW);
    lt_debug_text(lt_vec2(180, 10), 32, LT_CYAN, "%d", 88);
}

TEST(debug_shapes_go_over_everything_in_order_of_call) {
    play_nodes("<node kind='Dot' layer='32767' scale='2 2'/>");
    add_artist()->on_update = debug_shapes;
    play_steps(1);
    assert_shows(0, 0, "rgbrrrrw/rggwwwrw/rggwwwrw/rggwwwrw/rggrrrrw");
    assert_shows(137, 100, ".yyyy.");
    assert_in_range(picture_count(shoot(), YELLOW), 950, 1060); // The ring's area is 1,005.
    assert_true(picture_count_in(shoot(), CYAN, 180, 10, 40, 40) > 50);
}

static void faint_ring(LtNode *node G_GNUC_UNUSED) {
    lt_debug_circle(lt_vec2(100, 100), 30, 12, lt_color_fade(LT_RED, 0.5f));
}

TEST(a_see_through_ring_is_one_even_colour) {
    play_nodes("%s", "");
    add_artist()->on_draw = faint_ring;
    Picture picture = shoot();
    uint32_t ring = picture_at(picture, 130, 100);
    assert_int_equal(picture_count(picture, ring) + picture_count(picture, BLACK), PIXELS);
}

TEST(debug_shapes_last_until_the_next_step_and_those_from_draw_for_one_frame) {
    play_nodes("%s", "");
    Artist *artist = add_artist();
    artist->on_update = debug_shapes;
    play_steps(1);
    Picture shapes = shoot();
    assert_true(picture_count(shapes, YELLOW) > 0);
    assert_true(same_picture(shoot(), shapes));
    artist->on_update = NULL;
    play_steps(1);
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
    artist->on_draw = debug_shapes;
    assert_true(same_picture(shoot(), shapes));
    artist->on_draw = NULL;
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
}

TEST(the_overlay_outlines_the_real_hitboxes_in_the_colours_of_their_kinds) {
    play_nodes("<node kind='Node' position='2 2' hitbox='2 2' scale='2 2'/>"
               "<node kind='CharacterMover' position='0 2' hitbox='4 4' hitbox_offset='7 0'/>"
               "<node kind='SolidBody' position='12 2' hitbox='4 4' visible='false'/>"
               "<node kind='OneWayBody' position='17 2' hitbox='4 4'/>");
    const char *wanted = "gggg.cccc.rrrr.yyyy./g..g.c..c.r..r.y..y.";
    Picture picture = shoot_with((FrameStyle){.blend = 1, .debug = true});
    assert_string_equal(letters_at(picture, 0, 0, wanted), wanted);
    assert_true(picture_count_in(picture, BLACK, 0, 172, 200, 20) == 0); // The frame times.
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
}

static void meddle(LtNode *node) {
    lt_draw_rect((LtRect){lt_random_range(0, 100), 0, 4, 4}, LT_RED);
    lt_debug_line(lt_vec2(0, 50), lt_vec2(50, 50), 1, lt_color_fade(LT_WHITE, 0.5f));
    lt_random_seed(5);
    lt_node_spawn(node, "Node");
    lt_node_set_name(node, "Other");
    lt_node_teleport(node, lt_vec2(1, 1));
    lt_node_set_world_position(node, lt_vec2(2, 2));
    lt_node_set_hitbox(node, (LtRect){0, 0, 1, 1});
    lt_group_add("drawn", node);
    lt_timer_start(node, 1, leap);
    lt_event_publish(LtVec2, 1, 2);
    lt_node_destroy(node);
    lt_scene_reset();
    lt_scene_set_paused(true);
    lt_quit();
}

// The heap is the whole game.
static const char *state_digest(void) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    for (void *block = NULL; (block = heap_next_block(block, HEAP_ENGINE));) {
        g_checksum_update(sum, block, (gssize)heap_block_size(block));
    }
    return format("%s", g_checksum_get_string(sum));
}

TEST(drawing_a_frozen_frame_changes_nothing_whatever_the_hooks_try) {
    play_nodes("%s", "");
    add_artist()->on_draw = meddle;
    play_steps(1);
    const char *before = state_digest();
    FrameStyle frozen = {.blend = 1, .debug = true, .frozen = true};
    Picture first = shoot_with(frozen);
    assert_int_equal(picture_count(first, RED), 16);
    assert_true(same_picture(shoot_with(frozen), first));
    assert_string_equal(state_digest(), before);
    assert_int_equal(count_occurrences(play_log(), "lt_node_spawn does nothing in `draw`"), 1);
}

TEST(drawing_outside_a_draw_hook_does_nothing_and_warns) {
    play_nodes("%s", "");
    add_artist()->on_update = draw_tinted;
    play_steps(2);
    assert_int_equal(picture_count(shoot(), BLACK), PIXELS);
    assert_int_equal(count_occurrences(play_log(), "outside a `draw` hook"), 1);
}

TEST(the_screen_is_over_the_world_at_any_layer_but_for_a_backdrop) {
    play_nodes("<node kind='Dot' screen_space='true' color='#ff0000'/>"
               "<node kind='Dot' screen_space='true' layer='-1' position='4 0' color='#0000ff'/>"
               "<node kind='Dot' layer='32767' position='2 0' color='#00ff00'/>");
    assert_shows(0, 0, "rrrrggbb");
}

static void draw_pulsing_text(LtNode *node G_GNUC_UNUSED) {
    lt_draw_text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", .size = 16 + (float)(lt_step() % 300));
}

TEST(text_whose_size_changes_keeps_to_a_few_pages_and_looks_the_same_each_time) {
    play_nodes("%s", "");
    add_artist()->on_draw = draw_pulsing_text;
    play_steps(20);
    Picture first = shoot();
    Frame frame = {0};
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < 300; i++) {
        play_steps(1);
        game_draw(&frame, &(FrameStyle){.blend = 1, .scale = 1});
        g_hash_table_add(pages, (void *)frame.world.commands.items[0].image);
    }
    frame_free(&frame);
    assert_in_range(g_hash_table_size(pages), 2, 4);
    assert_true(same_picture(first, shoot()));
}

static int open_window(void **state) {
    picture_write(play_project(), "assets/panel.png", "rgbr/cwyc/rgbr");
    g_autoptr(GString) sheet = g_string_new(NULL); // A green frame with magenta all round.
    for (int row = 0; row < 12; row++) {
        g_string_append(sheet, row / 4 == 1 ? "mmmmggggmmmm/" : "mmmmmmmmmmmm/");
    }
    picture_write(play_project(), "assets/sheet.png", sheet->str);
    return artist_open(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_centred_on_its_node_unless_it_is_top_left),
        cmocka_unit_test(a_sprite_flips_turns_and_scales_in_place),
        cmocka_unit_test(frames_go_by_rows_and_wrap_around),
        cmocka_unit_test(a_tiled_sprite_repeats_its_frame_and_cuts_the_last),
        cmocka_unit_test(nine_slice_keeps_the_corners_and_stretches_or_tiles_the_rest),
        cmocka_unit_test(a_tint_is_for_one_draw_and_a_nodes_colour_for_its_children_too),
        cmocka_unit_test(nodes_are_drawn_by_layer_then_in_tree_order_and_a_layer_is_not_inherited),
        cmocka_unit_test(the_camera_centres_zooms_keeps_its_limits_and_leaves_screen_space_alone),
        cmocka_unit_test(sprites_that_share_a_picture_take_one_draw_call),
        cmocka_unit_test(more_quads_than_one_batch_holds_are_all_drawn),
        cmocka_unit_test(tiles_show_no_gaps_and_no_neighbours_at_any_offset_or_zoom),
        cmocka_unit_test(a_walker_that_the_camera_follows_holds_still_on_the_screen),
        cmocka_unit_test(motion_is_blended_between_steps_but_a_teleport_is_not),
        cmocka_unit_test(text_is_utf8_and_a_bad_byte_is_one_replacement_character),
        cmocka_unit_test(text_is_aligned_line_by_line_inside_its_measured_size),
        cmocka_unit_test(the_built_in_font_fills_in_for_what_another_lacks),
        cmocka_unit_test(debug_shapes_go_over_everything_in_order_of_call),
        cmocka_unit_test(a_see_through_ring_is_one_even_colour),
        cmocka_unit_test(debug_shapes_last_until_the_next_step_and_those_from_draw_for_one_frame),
        cmocka_unit_test(the_overlay_outlines_the_real_hitboxes_in_the_colours_of_their_kinds),
        cmocka_unit_test(drawing_a_frozen_frame_changes_nothing_whatever_the_hooks_try),
        cmocka_unit_test(drawing_outside_a_draw_hook_does_nothing_and_warns),
        cmocka_unit_test(the_screen_is_over_the_world_at_any_layer_but_for_a_backdrop),
        cmocka_unit_test(text_whose_size_changes_keeps_to_a_few_pages_and_looks_the_same_each_time),
    };
    return cmocka_run_group_tests(tests, open_window, screen_close);
}
