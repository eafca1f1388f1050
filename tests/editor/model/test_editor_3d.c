// The rules behind the 3D viewport, with a real preview and no window.
#include "editor/model/document/asset_nodes.h"
#include "editor/model/tools/gizmo.h"
#include "editor/model/tools/picking3d.h"
#include "support/previews.h"
#include "tools/project/scene_index.h"

#include <stb/stb_image_write.h>
#include <stdio.h>

static const char scene_text[] =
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
enum { TABLE = 1, BALL, ARM, HAND, POINT_LIGHT, EXIT, NEST, SCORE };

static const char slab[] = "v -9 %d -9\nv -9 %d 9\nv 9 %d 9\nv 9 %d -9\nf 1 2 3 4\n";
static const char *folder;
static ScreenView screen_view;

static const char *write_slab(int y) {
    return write_file(folder, "assets/scenes/yard.obj", format(slab, y, y, y, y));
}

static int begin(void **state G_GNUC_UNUSED) {
    folder = folder ? folder : scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nname = 'Deep'\nmain_scene = 'main'\n");
    write_file(folder, "components/Crate.xml", "<scene format='1'><node kind='Mesh'/></scene>");
    previews_open(folder, write_file(folder, "scenes/main.xml", scene_text));
    screen_view = (ScreenView){orbit_view3d(ORBIT_USUAL), {800, 600}, 1};
    return 0;
}

static void open_instead(const char *name, const char *text) {
    previews_close(NULL);
    previews_open(folder, write_file(folder, name, text));
}

static const PreviewFrame *frame(void) {
    previews_wait();
    return preview_frame(preview);
}

static LtVec2 pixel_of(LtVec3 place) {
    LtVec2 pixel = {0};
    assert_true(view3d_project(&screen_view.view3d, screen_view.size, place, &pixel));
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
    Visibilities3D visibilities = {0};
    visibilities_find(&visibilities, frame(), &(Numbers){0});
    uint32_t node = pick_3d(frame(), &visibilities, &screen_view, pixel);
    vec_free(visibilities);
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
    Footprint footprint = footprint_of_item(item);
    LtVec3 spot = {0};
    assert_true(rest_at(frame(), &screen_view, &footprint, pixel, step, &spot));
    return place_3d(scene, frame(), 0, item->kind, item->is_component ? name : NULL, spot,
                    &open_scenes_problems);
}

// Of the last node that was selected. `from` and `to` are from the gizmo's middle, in its length.
static void drag(HandleKind kind, GizmoPart part, LtVec3 from, LtVec3 to, float grid) {
    const Numbers *selection = open_scene_selection(scene);
    uint32_t node = selection->items[selection->count - 1];
    Gizmo gizmo = gizmo_on(&frame()->places.items[node], kind, false, &screen_view);
    float length = GIZMO_LENGTH * screen_view_metres_per_point(&screen_view, place_of(node));
    LtVec2 start = pixel_of(matrix_point(&gizmo.frame, lt_vec3_scale(from, length)));
    LtVec2 end = pixel_of(matrix_point(&gizmo.frame, lt_vec3_scale(to, length)));
    assert_int_equal(gizmo_part_at(&gizmo, start), part);
    TransformDrag transform_drag;
    DragDelta change;
    assert_true(transform_drag_begin_3d(&transform_drag, kind, scene, preview));
    assert_true(gizmo_drag(&gizmo, part, start, end, grid, &change));
    transform_drag_show_3d(&transform_drag, &change);
    assert_done(transform_drag_finish(&transform_drag, &open_scenes_problems));
}

static void slide(uint32_t node, LtVec3 foot, LtVec3 goal) {
    open_scene_select(scene, &node, 1);
    Footprint footprint = footprint_of_node(frame(), node, &screen_view, pixel_of(foot));
    LtVec3 spot = {0}, start = place_of(node);
    TransformDrag transform_drag;
    assert_true(transform_drag_begin_3d(&transform_drag, HANDLE_MOVE, scene, preview));
    for (int round = 0; round < 2; round++) { // The second finds the node itself under the pointer.
        assert_true(rest_at(frame(), &screen_view, &footprint, pixel_of(goal), 0.01f, &spot));
        transform_drag_show_3d(&transform_drag, &(DragDelta){.way = lt_vec3_sub(spot, start)});
    }
    assert_done(transform_drag_finish(&transform_drag, &open_scenes_problems));
}

TEST(a_click_picks_by_triangles_signs_and_hitboxes) {
    assert_true(frame()->is_3d);
    assert_int_equal(pick(AT(-3, 1, 0)), TABLE);
    assert_int_equal(pick(AT(0, 0.5f, 2)), BALL);
    assert_int_equal(pick(AT(0.49f, 0.99f, 1.51f)), NO_NODE); // In the ball's box, not the ball.
    assert_int_equal(pick(AT(4, 0.5f, -2)), HAND);
    assert_int_equal(pick(AT(2, 2, 3)), POINT_LIGHT);
    assert_int_equal(pick(AT(0, 1.5f, -3)), EXIT);
    assert_int_equal(pick(AT(-4.4f, 1, 4)), NEST); // By what it would spawn.

    Visibilities3D visibilities = {0};
    Numbers found = {0};
    visibilities_find(&visibilities, frame(), &(Numbers){(uint32_t[]){ARM}, 1, 1});
    pick_within_3d(frame(), &visibilities, &screen_view, (Box){{-1e6, -1e6}, {1e6, 1e6}}, &found);
    assert_int_equal(found.count, 5);
    assert_memory_equal(found.items, ((uint32_t[]){TABLE, BALL, POINT_LIGHT, EXIT, NEST}),
                        5 * sizeof(uint32_t));
    vec_free(visibilities);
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
    Orbit orbit = orbit_framing(ORBIT_USUAL, box, screen_view.size);
    screen_view.view3d = orbit_view3d(orbit);
    for (int i = 0; i < 8; i++) {
        assert_true(lt_rect_contains((LtRect){0, 0, 800, 600}, pixel_of(box3_corner(box, i))));
    }
    View3D turned = orbit_view3d(orbit_looking(orbit, lt_vec2(40, -10)));
    assert_near(matrix_column(&turned.to_world, 3), matrix_column(&screen_view.view3d.to_world, 3));
    LtVec2 corner = pixel_of(box.min);
    screen_view.view3d = orbit_view3d(orbit_dollied(orbit, 0.5f, box.min));
    assert_float_equal(lt_vec2_distance(pixel_of(box.min), corner), 0, 0.05);
    screen_view.view3d = orbit_view3d(orbit_panned(orbit, lt_vec2(30, 20), screen_view.size));
    assert_float_equal(lt_vec2_distance(pixel_of(orbit.target), lt_vec2(430, 320)), 0, 0.05);
    Orbit flown = orbit_flown((Orbit){.yaw = 90, .distance = 5}, lt_vec3(0, 1, -2));
    assert_near(flown.target, lt_vec3(-2, 1, 0));
}

TEST(move_handles_go_along_the_world_under_a_turned_and_scaled_parent) {
    open_scenes_select(scene, "Arm/Hand");
    drag(HANDLE_MOVE, GIZMO_X, lt_vec3(0.9f, 0, 0), lt_vec3(1.7f, 0, 0), 1);
    assert_near(place_of(HAND), lt_vec3(5, 0.5f, -2));
    assert_contains(open_scenes_text(scene), "position='1 0.25 0.5'");
    drag(HANDLE_MOVE, GIZMO_PLANE_Y, lt_vec3(-0.4f, 0, 0.4f), lt_vec3(-1.2f, 0, 1.2f), 1);
    assert_near(place_of(HAND), lt_vec3(4, 0.5f, -1));
    open_scene_undo(scene);
    open_scene_undo(scene);
    assert_string_equal(open_scenes_text(scene), scene_text);
}

TEST(rings_turn_about_the_world_and_several_nodes_turn_as_one) {
    open_scenes_select(scene, "Arm/Hand");
    drag(HANDLE_ROTATE, GIZMO_Z, lt_vec3(0.5f, 0.866f, 0), lt_vec3(0, 1, 0), 1);
    assert_contains(open_scenes_text(scene), "rotation='-30 0 0'");
    open_scenes_select(scene, "Table Ball");
    drag(HANDLE_ROTATE, GIZMO_Y, lt_vec3(0.707f, 0, 0.707f), lt_vec3(0.707f, 0, -0.707f), 1);
    assert_contains(open_scenes_text(scene), "position='-2 0.5 5' size='2 1 2' rotation='0 90 0'");
    assert_contains(open_scenes_text(scene), "position='0 0.5 2' rotation='0 90 0'");
    open_scene_undo(scene);
    assert_lacks(open_scenes_text(scene), "2' rotation='0 90 0'");
}

TEST(scale_handles_are_along_the_nodes_own_axes) {
    open_scenes_select(scene, "Arm/Hand");
    drag(HANDLE_SCALE, GIZMO_Z, lt_vec3(0, 0, 1), lt_vec3(0, 0, 1.5f), 1);
    assert_contains(open_scenes_text(scene), "scale='1 1 1.5'");
    Box3 box = drawn_bounds(frame(), HAND, false);
    assert_near(lt_vec3_sub(box.max, box.min), lt_vec3(1.5f, 1, 1));
    drag(HANDLE_SCALE, GIZMO_ALL, (LtVec3){0}, lt_vec3(0, 1.1f, 0), 1);
    assert_contains(open_scenes_text(scene), "scale='2.5 2.5 3.75'");
}

TEST(a_body_slides_onto_surfaces_and_a_point_light_keeps_its_height) {
    slide(BALL, lt_vec3(0, 0, 2), lt_vec3(-3.25f, 1, 0.5f));
    assert_contains(open_scenes_text(scene), "position='-3.25 1.5 0.5'");
    slide(BALL, lt_vec3(-3.25f, 1, 0.5f), lt_vec3(-3, 0.25f, 1));
    assert_near(place_of(BALL), lt_vec3(-3, 0.75f, 1.5f)); // Against the table's side.
    slide(NEST, lt_vec3(-4, 0, 4), lt_vec3(1, 0, 1));
    assert_near(place_of(NEST), lt_vec3(1, 0.5f, 1));
    uint32_t point_light = place("PointLight", AT(-3, 1, -0.5f), 0.01f);
    assert_near(place_of(point_light), lt_vec3(-3, 3, -0.5f));
    slide(point_light, lt_vec3(-3, 1, -0.5f), lt_vec3(4, 1, -2));
    assert_near(place_of(point_light), lt_vec3(4, 3, -2));
}

TEST(things_are_placed_on_the_scenes_model_which_no_click_picks_and_which_reloads) {
    write_slab(1);
    open_instead("scenes/yard.sjson", "doors = [\n    { pos = [1, 1, 2.5], name = \"Out\" }\n]\n");
    assert_int_equal(pick(AT(-2, 1, 0)), NO_NODE);
    slide(1, lt_vec3(1, 1, 2.5f), lt_vec3(3, 1, 2.5f));
    assert_contains(open_scenes_text(scene), "pos = [3, 1, 2.5]");
    assert_near(place_of(place("Crate", AT(-2.1f, 1, 0.9f), 0.5f)), lt_vec3(-2, 1.5f, 1));
    assert_near(place_of(place("Mesh", AT(0, 0, -30), 1)), lt_vec3(0, 0.5f, -30)); // Off its edge.
    write_slab(-10);
    preview_read_files_again(preview);
    assert_near(place_of(place("Door", AT(1, -10, -8), 1)), lt_vec3(1, -10, -8));
    assert_done(asset_node_add(scene, preview_project, frame(), 0, "assets/scenes/yard.obj",
                               lt_vec3(0, 30, 0), &open_scenes_problems));
    assert_float_equal(draw_list3d_bounds(&frame()->list3d).max.y, 20, 0.001);
}

TEST(what_code_draws_over_the_ground_is_no_surface) {
    const char *script =
        write_file(folder, "scripts/area.c",
                   "#include <lathe.h>\ntypedef struct { LtNode node; } Area;\n"
                   "static void draw(const Area *self) { (void)self; lt_draw_mesh(); }\n"
                   "LT_NODE_TYPE(Area, LtNode, .draw = draw);\n");
    open_instead("scenes/area.xml", "<scene format='1' kind='Area'/>");
    remove(script);
    assert_int_equal(frame()->list3d.meshes.count, 1);
    assert_near(place_of(place("Door", AT(0, 0, 0), 0.01f)), lt_vec3(0, 0, 0));
}

TEST(a_scene_that_is_only_a_model_gets_its_file_when_it_is_saved) {
    write_file(folder, "assets/scenes/moor.obj", format(slab, 0, 0, 0, 0));
    SceneIndex *scene_index = scene_index_open(preview_project);
    const char *path =
        scene_index_scene_of_model(scene_index, format("%s/assets/scenes/moor.obj", folder));
    g_autoptr(GBytes) blank = scene_index_blank_scene(scene_index, path);
    scene_index_free(scene_index);
    OpenScene *moor = open_scene_unwritten(preview_project, path, blank, &open_scenes_problems);
    preview_read_files_again(preview);
    preview_show(preview, moor);
    assert_int_equal(frame()->list3d.meshes.count, 1);
    assert_false(open_scene_changed_on_disk(moor) || g_file_test(path, G_FILE_TEST_EXISTS));
    place_3d(moor, frame(), 0, NULL, "Crate", lt_vec3(1, 2, 3), &open_scenes_problems);
    assert_done(open_scene_save(moor, false, &open_scenes_problems));
    assert_contains(read_file(path), "Crate");
    preview_show(preview, NULL);
    open_scene_free(moor);
}

TEST(a_new_parent_a_duplicate_and_a_paste_keep_the_place) {
    Box3 before = drawn_bounds(frame(), TABLE, false);
    open_scenes_select(scene, "Table");
    assert_done(move_in_tree(scene, preview, ARM, NO_NODE, &open_scenes_problems));
    assert_contains(open_scenes_text(scene), "position='0 0.25 -3.5'");
    g_autofree char *copied = open_scene_copy(scene);
    for (int round = 0; round < 3; round++) {
        Box3 box = drawn_bounds(frame(), open_scene_selection(scene)->items[0], false);
        assert_near(box.min, before.min);
        assert_near(box.max, before.max);
        assert_done(round ? open_scene_paste(scene, open_scenes_node(scene, "Arm"), copied,
                                             &open_scenes_problems)
                          : open_scene_duplicate(scene, &open_scenes_problems));
    }
}

TEST(framing_leaves_out_flat_ground_only_where_it_dwarfs_the_rest) {
    const int sides[] = {80, 4}, framed[] = {5, 4};
    for (int i = 0; i < 2; i++) {
        open_instead("scenes/field.xml",
                     format("<scene format='1'><node kind='Mesh'/><node kind='Mesh' "
                            "shape='plane' size='%d 1 %d'/></scene>",
                            sides[i], sides[i]));
        Box3 box = bounds_to_frame(frame(), &(Visibilities3D){0}, &(Numbers){0});
        assert_float_equal(box.max.x - box.min.x, framed[i], 0.01);
    }
}

TEST(a_renamed_field_is_a_warning_that_names_was) {
    const char *script = write_file(
        folder, "scripts/gem.c",
        "#include <lathe.h>\ntypedef struct { LtNode node; int points; } Gem;\n"
        "LT_NODE_TYPE(Gem, LtNode, .list = \"gems\", .exports = {LT_FIELD(Gem, points)});\n");
    open_instead("scenes/gems.toml", "[[gems]]\npoint = 5\n");
    previews_wait();
    remove(script);
    const Problems *found = preview_problems(preview);
    const char *warnings = "";
    VEC_EACH (found->list, problem) {
        assert_false(problem->is_error);
        warnings = format("%s%s\n", warnings, problem->message);
    }
    assert_contains(warnings, ".was = \"point\"");
}

#define TEST_IN_3D(name) cmocka_unit_test_setup_teardown(name, begin, previews_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_3D(a_click_picks_by_triangles_signs_and_hitboxes),
        TEST_IN_3D(a_billboard_is_picked_where_its_picture_is_solid),
        TEST_IN_3D(a_scene_with_nothing_3d_is_flat_until_depth_is_asked_for),
        TEST_IN_3D(framing_shows_every_corner_and_steering_keeps_what_it_should),
        TEST_IN_3D(move_handles_go_along_the_world_under_a_turned_and_scaled_parent),
        TEST_IN_3D(rings_turn_about_the_world_and_several_nodes_turn_as_one),
        TEST_IN_3D(scale_handles_are_along_the_nodes_own_axes),
        TEST_IN_3D(a_body_slides_onto_surfaces_and_a_point_light_keeps_its_height),
        TEST_IN_3D(things_are_placed_on_the_scenes_model_which_no_click_picks_and_which_reloads),
        TEST_IN_3D(what_code_draws_over_the_ground_is_no_surface),
        TEST_IN_3D(a_scene_that_is_only_a_model_gets_its_file_when_it_is_saved),
        TEST_IN_3D(a_new_parent_a_duplicate_and_a_paste_keep_the_place),
        TEST_IN_3D(framing_leaves_out_flat_ground_only_where_it_dwarfs_the_rest),
        TEST_IN_3D(a_renamed_field_is_a_warning_that_names_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
