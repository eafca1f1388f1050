// The rules behind the 3D viewport, with a real preview and no window.
#include "editor/model/tools/gizmo.h"
#include "editor/model/tools/picking3d.h"
#include "support/previews.h"
#include "tools/project/scene_index.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

static const char scene[] =
    "<scene format='1'>\n"
    "  <node kind='Mesh' name='Table' position='-3 0.5 0' size='2 1 2'/>\n"
    "  <node kind='Mesh' name='Ball' shape='sphere' position='0 0.5 2'/>\n"
    "  <node kind='Node' name='Arm' position='4 0 0' rotation='0 90 0' scale='2 2 2'>\n"
    "    <node kind='Mesh' name='Hand' position='1 0.25 0' size='0.5 0.5 0.5'/>\n"
    "  </node>\n"
    "  <node kind='PointLight' name='Lamp' position='2 2 3'/>\n"
    "  <node kind='Door' name='Exit' position='0 0 -3'/>\n"
    "  <node kind='Spawner' name='Nest' type='Crate' position='-4 0.5 4'/>\n"
    "  <node kind='Label' name='Score' position='300 20' text='0'/>\n"
    "</scene>\n";
enum { TABLE = 1, BALL, ARM, HAND, LAMP, EXIT, NEST, SCORE };

static const char slab[] = "v -9 %d -9\nv -9 %d 9\nv 9 %d 9\nv 9 %d -9\nf 1 2 3 4\n";
static const char *folder;
static Outlook outlook;

static const char *write_slab(int y) {
    return write_file(folder, "assets/scenes/yard.obj", format(slab, y, y, y, y));
}

static int begin(void **state G_GNUC_UNUSED) {
    folder = folder ? folder : scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nname = 'Deep'\nmain_scene = 'main'\n");
    write_file(folder, "components/Crate.xml", "<scene format='1'><node kind='Mesh'/></scene>");
    previews_open(folder, write_file(folder, "scenes/main.xml", scene));
    outlook = (Outlook){orbit_eye(ORBIT_USUAL), {800, 600}, 1};
    return 0;
}

static void open_instead(const char *name, const char *text) {
    previews_close(NULL);
    previews_open(folder, write_file(folder, name, text));
}

static const PreviewFrame *frame(void) {
    previews_settle();
    return preview_frame(preview);
}

static LtVec2 pixel_of(LtVec3 place) {
    LtVec2 pixel = {0};
    assert_true(eye_project(&outlook.eye, outlook.size, place, &pixel));
    return pixel;
}

#define AT(x, y, z) pixel_of(lt_vec3(x, y, z))
#define assert_near(a, b) check_near(a, b, __LINE__)

static void check_near(LtVec3 a, LtVec3 b, int line) {
    if (!(lt_vec3_distance(a, b) < 0.002f)) {
        fail_msg("line %d: %g %g %g is not %g %g %g", line, a.x, a.y, a.z, b.x, b.y, b.z);
    }
}

static LtVec3 place_of(uint32_t node) {
    return matrix_column(&frame()->places.items[node].to_world, 3);
}

static uint32_t pick(LtVec2 pixel) {
    Showings showings = {0};
    showings_find(&showings, frame(), &(Numbers){0});
    uint32_t node = pick_3d(frame(), &showings, &outlook, pixel);
    vec_free(showings);
    return node;
}

static const PaletteItem *item_named(const char *name) {
    VEC_EACH (*preview_palette(preview), item) {
        if (g_str_equal(item->name, name)) {
            return item;
        }
    }
    fail_msg("the palette has no %s", name);
    return NULL;
}

static uint32_t place(const char *name, LtVec2 pixel, float step) {
    const PaletteItem *item = item_named(name);
    Footing footing = footing_of_item(item);
    LtVec3 spot = {0};
    assert_true(rest_at(frame(), &outlook, &footing, pixel, step, &spot));
    return place_3d(sheet, frame(), 0, item->kind, item->is_component ? name : NULL, spot,
                    &sheets_problems);
}

// Of the last node that was selected. `from` and `to` are from the gizmo's middle, in its length.
static void drag(HandleKind kind, GizmoPart part, LtVec3 from, LtVec3 to, float grid) {
    const Numbers *selection = sheet_selection(sheet);
    uint32_t node = selection->items[selection->count - 1];
    Gizmo gizmo = gizmo_on(&frame()->places.items[node], kind, false, &outlook);
    float length = GIZMO_LENGTH * outlook_metres_per_point(&outlook, place_of(node));
    LtVec2 start = pixel_of(matrix_point(&gizmo.frame, lt_vec3_scale(from, length)));
    LtVec2 end = pixel_of(matrix_point(&gizmo.frame, lt_vec3_scale(to, length)));
    assert_int_equal(gizmo_part_at(&gizmo, start), part);
    Handling handling;
    Change change;
    assert_true(handling_begin_3d(&handling, kind, sheet, preview));
    assert_true(gizmo_drag(&gizmo, part, start, end, grid, &change));
    handling_show_3d(&handling, &change);
    assert_done(handling_finish(&handling, &sheets_problems));
}

static void slide(uint32_t node, LtVec3 foot, LtVec3 goal) {
    sheet_select(sheet, &node, 1);
    Footing footing = footing_of_node(frame(), node, &outlook, pixel_of(foot));
    LtVec3 spot = {0}, start = place_of(node);
    Handling handling;
    assert_true(handling_begin_3d(&handling, HANDLE_MOVE, sheet, preview));
    for (int round = 0; round < 2; round++) { // The second finds the node itself under the pointer.
        assert_true(rest_at(frame(), &outlook, &footing, pixel_of(goal), 0.01f, &spot));
        handling_show_3d(&handling, &(Change){.way = lt_vec3_sub(spot, start)});
    }
    assert_done(handling_finish(&handling, &sheets_problems));
}

TEST(a_click_picks_by_triangles_signs_and_hitboxes) {
    assert_true(frame()->is_3d);
    assert_int_equal(pick(AT(-3, 1, 0)), TABLE);
    assert_int_equal(pick(AT(0, 0.5f, 2)), BALL);
    assert_int_equal(pick(AT(0.49f, 0.99f, 1.51f)), NO_NODE); // In the ball's box, not the ball.
    assert_int_equal(pick(AT(4, 0.5f, -2)), HAND);
    assert_int_equal(pick(AT(2, 2, 3)), LAMP);
    assert_int_equal(pick(AT(0, 1.5f, -3)), EXIT);
    assert_int_equal(pick(AT(-4.4f, 1, 4)), NEST); // By what it would spawn.

    Showings showings = {0};
    Numbers found = {0};
    showings_find(&showings, frame(), &(Numbers){(uint32_t[]){ARM}, 1, 1});
    pick_within_3d(frame(), &showings, &outlook, (Box){{-1e6, -1e6}, {1e6, 1e6}}, &found);
    assert_int_equal(found.count, 5);
    assert_memory_equal(found.items, ((uint32_t[]){TABLE, BALL, LAMP, EXIT, NEST}),
                        5 * sizeof(uint32_t));
    vec_free(showings);
    vec_free(found);
}

TEST(a_billboard_is_picked_where_its_picture_is_solid) {
    const LtColor pixels[4] = {{255, 255, 255, 255}};
    assert_true(stbi_write_png(format("%s/corner.png", folder), 2, 2, 4, pixels, 0));
    open_instead("scenes/board.xml",
                 "<scene format='1'><node kind='Billboard' texture='corner.png'/></scene>");
    LtVec2 middle = AT(0, 0, 0);
    assert_int_equal(pick(lt_vec2(middle.x - 12, middle.y - 12)), 1);
    assert_int_equal(pick(lt_vec2(middle.x + 12, middle.y - 12)), NO_NODE);
    assert_int_equal(pick(lt_vec2(middle.x - 12, middle.y + 12)), NO_NODE);
}

TEST(a_scene_with_nothing_3d_is_flat_until_depth_is_asked_for) {
    open_instead("scenes/flat.xml", "<scene format='1'><node kind='Node' position='1 2'/></scene>");
    assert_int_equal(frame()->places.count, 0);
    preview_want_depth(preview, true);
    assert_false(frame()->is_3d);
    assert_near(place_of(1), lt_vec3(1, 2, 0));
}

TEST(framing_shows_every_corner_and_steering_keeps_what_it_should) {
    const Box3 box = {{-30, 0, 5}, {10, 4, 9}};
    Orbit orbit = orbit_framing(ORBIT_USUAL, box, outlook.size);
    outlook.eye = orbit_eye(orbit);
    for (int i = 0; i < 8; i++) {
        assert_true(lt_rect_contains((LtRect){0, 0, 800, 600}, pixel_of(box3_corner(box, i))));
    }
    Eye turned = orbit_eye(orbit_looking(orbit, lt_vec2(40, -10)));
    assert_near(matrix_column(&turned.to_world, 3), matrix_column(&outlook.eye.to_world, 3));
    LtVec2 corner = pixel_of(box.min);
    outlook.eye = orbit_eye(orbit_dollied(orbit, 0.5f, box.min));
    assert_float_equal(lt_vec2_distance(pixel_of(box.min), corner), 0, 0.05);
    outlook.eye = orbit_eye(orbit_panned(orbit, lt_vec2(30, 20), outlook.size));
    assert_float_equal(lt_vec2_distance(pixel_of(orbit.target), lt_vec2(430, 320)), 0, 0.05);
    Orbit flown = orbit_flown((Orbit){.yaw = 90, .distance = 5}, lt_vec3(0, 1, -2));
    assert_near(flown.target, lt_vec3(-2, 1, 0));
}

TEST(move_handles_go_along_the_world_under_a_turned_and_scaled_parent) {
    sheets_select(sheet, "Arm/Hand");
    drag(HANDLE_MOVE, GIZMO_X, lt_vec3(0.9f, 0, 0), lt_vec3(1.7f, 0, 0), 1);
    assert_near(place_of(HAND), lt_vec3(5, 0.5f, -2));
    assert_contains(sheets_text(sheet), "position='1 0.25 0.5'");
    drag(HANDLE_MOVE, GIZMO_PLANE_Y, lt_vec3(-0.4f, 0, 0.4f), lt_vec3(-1.2f, 0, 1.2f), 1);
    assert_near(place_of(HAND), lt_vec3(4, 0.5f, -1));
    sheet_undo(sheet);
    sheet_undo(sheet);
    assert_string_equal(sheets_text(sheet), scene);
}

TEST(rings_turn_about_the_world_and_several_nodes_turn_as_one) {
    sheets_select(sheet, "Arm/Hand");
    drag(HANDLE_ROTATE, GIZMO_Z, lt_vec3(0.5f, 0.866f, 0), lt_vec3(0, 1, 0), 1);
    assert_contains(sheets_text(sheet), "rotation='-30 0 0'");
    sheets_select(sheet, "Table Ball");
    drag(HANDLE_ROTATE, GIZMO_Y, lt_vec3(0.707f, 0, 0.707f), lt_vec3(0.707f, 0, -0.707f), 1);
    assert_contains(sheets_text(sheet), "position='-2 0.5 5' size='2 1 2' rotation='0 90 0'");
    assert_contains(sheets_text(sheet), "position='0 0.5 2' rotation='0 90 0'");
    sheet_undo(sheet);
    assert_lacks(sheets_text(sheet), "2' rotation='0 90 0'");
}

TEST(scale_handles_are_along_the_nodes_own_axes) {
    sheets_select(sheet, "Arm/Hand");
    drag(HANDLE_SCALE, GIZMO_Z, lt_vec3(0, 0, 1), lt_vec3(0, 0, 1.5f), 1);
    assert_contains(sheets_text(sheet), "scale='1 1 1.5'");
    Box3 box = drawn_bounds(frame(), HAND, false);
    assert_near(lt_vec3_sub(box.max, box.min), lt_vec3(1.5f, 1, 1));
    drag(HANDLE_SCALE, GIZMO_ALL, (LtVec3){0}, lt_vec3(0, 1.1f, 0), 1);
    assert_contains(sheets_text(sheet), "scale='2.5 2.5 3.75'");
}

TEST(a_body_slides_onto_surfaces_and_a_lamp_keeps_its_height) {
    slide(BALL, lt_vec3(0, 0, 2), lt_vec3(-3.25f, 1, 0.5f));
    assert_contains(sheets_text(sheet), "position='-3.25 1.5 0.5'");
    slide(BALL, lt_vec3(-3.25f, 1, 0.5f), lt_vec3(-3, 0.25f, 1));
    assert_near(place_of(BALL), lt_vec3(-3, 0.75f, 1.5f)); // Against the table's side.
    slide(NEST, lt_vec3(-4, 0, 4), lt_vec3(1, 0, 1));
    assert_near(place_of(NEST), lt_vec3(1, 0.5f, 1));
    uint32_t lamp = place("PointLight", AT(-3, 1, -0.5f), 0.01f);
    assert_near(place_of(lamp), lt_vec3(-3, 3, -0.5f));
    slide(lamp, lt_vec3(-3, 1, -0.5f), lt_vec3(4, 1, -2));
    assert_near(place_of(lamp), lt_vec3(4, 3, -2));
}

TEST(things_are_placed_on_the_scenes_model_which_no_click_picks_and_which_reloads) {
    write_slab(1);
    open_instead("scenes/yard.sjson", "doors = [\n    { pos = [1, 1, 2.5], name = \"Out\" }\n]\n");
    assert_int_equal(pick(AT(-2, 1, 0)), NO_NODE);
    slide(1, lt_vec3(1, 1, 2.5f), lt_vec3(3, 1, 2.5f));
    assert_contains(sheets_text(sheet), "pos = [3, 1, 2.5]");
    assert_near(place_of(place("Crate", AT(-2.1f, 1, 0.9f), 0.5f)), lt_vec3(-2, 1.5f, 1));
    assert_near(place_of(place("Mesh", AT(0, 0, -30), 1)), lt_vec3(0, 0.5f, -30)); // Off its edge.
    write_slab(-10);
    preview_read_files_again(preview);
    assert_near(place_of(place("Door", AT(1, -10, -8), 1)), lt_vec3(1, -10, -8));
    assert_done(
        place_model(sheet, frame(), "assets/scenes/yard.obj", lt_vec3(0, 30, 0), &sheets_problems));
    assert_float_equal(scenery_bounds(&frame()->scenery).max.y, 20, 0.001);
}

TEST(what_code_draws_over_the_ground_is_no_surface) {
    const char *script =
        write_file(folder, "scripts/area.c",
                   "#include <lathe.h>\ntypedef struct { LtNode node; } Area;\n"
                   "static void draw(const Area *self) { (void)self; lt_draw_mesh(); }\n"
                   "LT_NODE_TYPE(Area, LtNode, .draw = draw);\n");
    open_instead("scenes/area.xml", "<scene format='1' kind='Area'/>");
    remove(script);
    assert_int_equal(frame()->scenery.props.count, 1);
    assert_near(place_of(place("Door", AT(0, 0, 0), 0.01f)), lt_vec3(0, 0, 0));
}

TEST(a_scene_that_is_only_a_model_gets_its_file_when_it_is_saved) {
    write_file(folder, "assets/scenes/moor.obj", format(slab, 0, 0, 0, 0));
    Shelf *shelf = shelf_open(preview_project);
    const char *path = shelf_scene_of_model(shelf, format("%s/assets/scenes/moor.obj", folder));
    g_autoptr(GBytes) blank = shelf_blank_scene(shelf, path);
    shelf_free(shelf);
    Sheet *moor = sheet_open_unwritten(preview_project, path, blank, &sheets_problems);
    preview_read_files_again(preview);
    preview_show(preview, moor);
    assert_int_equal(frame()->scenery.props.count, 1);
    assert_false(sheet_disk_has_changed(moor) || g_file_test(path, G_FILE_TEST_EXISTS));
    place_3d(moor, frame(), 0, NULL, "Crate", lt_vec3(1, 2, 3), &sheets_problems);
    assert_done(sheet_save(moor, false, &sheets_problems));
    assert_contains(read_file(path), "Crate");
    preview_show(preview, NULL);
    sheet_free(moor);
}

TEST(a_new_parent_a_duplicate_and_a_paste_keep_the_place) {
    Box3 before = drawn_bounds(frame(), TABLE, false);
    sheets_select(sheet, "Table");
    assert_done(move_in_tree(sheet, preview, ARM, NO_NODE, &sheets_problems));
    assert_contains(sheets_text(sheet), "position='0 0.25 -3.5'");
    g_autofree char *copied = sheet_copy(sheet);
    for (int round = 0; round < 3; round++) {
        Box3 box = drawn_bounds(frame(), sheet_selection(sheet)->items[0], false);
        assert_near(box.min, before.min);
        assert_near(box.max, before.max);
        assert_done(round ? sheet_paste(sheet, sheets_node(sheet, "Arm"), copied, &sheets_problems)
                          : sheet_duplicate(sheet, &sheets_problems));
    }
}

TEST(framing_leaves_out_flat_ground_only_where_it_dwarfs_the_rest) {
    const int sides[] = {80, 4}, framed[] = {5, 4};
    for (int i = 0; i < 2; i++) {
        open_instead("scenes/field.xml",
                     format("<scene format='1'><node kind='Mesh'/><node kind='Mesh' "
                            "shape='plane' size='%d 1 %d'/></scene>",
                            sides[i], sides[i]));
        Box3 box = bounds_to_frame(frame(), &(Showings){0}, &(Numbers){0});
        assert_float_equal(box.max.x - box.min.x, framed[i], 0.01);
    }
}

TEST(a_renamed_field_is_a_warning_that_names_was) {
    const char *script = write_file(
        folder, "scripts/gem.c",
        "#include <lathe.h>\ntypedef struct { LtNode node; int points; } Gem;\n"
        "LT_NODE_TYPE(Gem, LtNode, .list = \"gems\", .exports = {LT_FIELD(Gem, points)});\n");
    open_instead("scenes/gems.toml", "[[gems]]\npoint = 5\n");
    previews_settle();
    remove(script);
    const Problems *found = preview_problems(preview);
    const char *warnings = "";
    VEC_EACH (found->list, problem) {
        assert_false(problem->is_error);
        warnings = format("%s%s\n", warnings, problem->message);
    }
    assert_contains(warnings, ".was = \"point\"");
}

#define DEEP_TEST(name) cmocka_unit_test_setup_teardown(name, begin, previews_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        DEEP_TEST(a_click_picks_by_triangles_signs_and_hitboxes),
        DEEP_TEST(a_billboard_is_picked_where_its_picture_is_solid),
        DEEP_TEST(a_scene_with_nothing_3d_is_flat_until_depth_is_asked_for),
        DEEP_TEST(framing_shows_every_corner_and_steering_keeps_what_it_should),
        DEEP_TEST(move_handles_go_along_the_world_under_a_turned_and_scaled_parent),
        DEEP_TEST(rings_turn_about_the_world_and_several_nodes_turn_as_one),
        DEEP_TEST(scale_handles_are_along_the_nodes_own_axes),
        DEEP_TEST(a_body_slides_onto_surfaces_and_a_lamp_keeps_its_height),
        DEEP_TEST(things_are_placed_on_the_scenes_model_which_no_click_picks_and_which_reloads),
        DEEP_TEST(what_code_draws_over_the_ground_is_no_surface),
        DEEP_TEST(a_scene_that_is_only_a_model_gets_its_file_when_it_is_saved),
        DEEP_TEST(a_new_parent_a_duplicate_and_a_paste_keep_the_place),
        DEEP_TEST(framing_leaves_out_flat_ground_only_where_it_dwarfs_the_rest),
        DEEP_TEST(a_renamed_field_is_a_warning_that_names_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
