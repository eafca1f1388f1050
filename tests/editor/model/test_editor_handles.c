// The handles of fields, and arranging, with a real preview and no window.
#include "editor/model/document/asset_nodes.h"
#include "editor/model/document/choices.h"
#include "editor/model/document/tree_rows.h"
#include "editor/model/tools/arrange.h"
#include "editor/model/tools/transform_drag.h"
#include "support/open_scenes.h"
#include "support/previews.h"
#include "support/process.h"

static const char *folder;
static Problems *const problems = &open_scenes_problems;
static Projection projection;

static void show(const char *nodes) {
    if (folder) {
        previews_close(NULL);
    } else {
        folder = scratch_folder();
        write_file(folder, "lathe.toml", "");
        write_file(folder, "scripts/guard.c",
                   "#include <lathe.h>\ntypedef struct { LtNode node; LT_LIST(LtVec2, 3) route; "
                   "int sight_range; LtVec3 post; } Guard;\n"
                   "LT_NODE_TYPE(Guard, LtNode, .exports = {LT_LIST_FIELD(Guard, route), "
                   "LT_FIELD(Guard, sight_range, .max = 90),"
                   " LT_FIELD(Guard, post, .handle = LT_HANDLE_POINTS)});\n");
        assert_succeeds(
            run_program(WORDS("cp", "-r", source_path("examples/top-down/assets"), folder), false));
    }
    previews_open(folder, write_file(folder, "scenes/main.xml",
                                     format("<scene format='1'>%s</scene>", nodes)));
    previews_wait();
    projection = (Projection){.view.zoom = 1, .screen.scale = 1};
}

static LtVec2 pixel_of(float x, float y, float z) {
    LtVec2 pixel = {0};
    assert_true(projection_point(&projection, lt_vec3(x, y, z), &pixel));
    return pixel;
}

static FieldHandle handle_at(LtVec2 pixel) {
    FieldHandles all = {0};
    previews_wait();
    field_handles_find(&all, preview_frame(preview), 1, &projection);
    const FieldHandle *found = field_handles_at(&all, &projection, pixel);
    assert_non_null(found);
    FieldHandle handle = *found;
    field_handles_free(&all);
    return handle;
}

static const char *drag(LtVec2 from, LtVec2 to, bool is_alternate) {
    FieldHandle handle = handle_at(from);
    HandleDrag held;
    handle_drag_begin(&held, &handle, scene, preview);
    handle_drag_show(&held, &projection, to,
                     (HandleOptions){projection.is_3d ? 0.5f : 1, is_alternate});
    assert_done(handle_drag_finish(&held, problems));
    return open_scenes_text(scene);
}

#define AT(x, y) pixel_of(x, y, 0)

TEST(a_box_keeps_its_far_side_or_its_centre) {
    show("<node kind='Sprite' position='100 100' scale='2 2' texture='assets/cottage.png' "
         "top_left='true' hitbox='40 20'/>");
    assert_contains(drag(AT(140, 100), AT(160, 130), false), "hitbox='50 20' hitbox_offset='5 0'");
    assert_contains(drag(AT(110, 120), AT(110, 130), true), "hitbox='50 30' hitbox_offset='5 0'");
    assert_contains(drag(AT(100, 204), AT(80, 224), false), "position='80 100'");
    assert_contains(open_scenes_text(scene), "size='74 62'");
    open_scene_undo(scene);
    assert_lacks(open_scenes_text(scene), "size");
    assert_contains(open_scenes_text(scene), "position='100 100'");
}

TEST(a_users_route_and_range_have_handles) {
    show("<node kind='Guard' position='100 100' rotation='0 0 90' route='0 50; 100 50' "
         "sight_range='30'/>");
    assert_contains(drag(AT(130, 100), AT(300, 100), false), "sight_range='90'");
    assert_contains(drag(AT(50, 150), AT(20, 150), false), "route='0 50; 50 80; 100 50'");
    FieldHandle first = handle_at(AT(50, 100));
    assert_done(field_handle_remove_point(&first, scene, problems));
    assert_contains(open_scenes_text(scene), "route='50 80; 100 50'");
}

TEST(handles_work_in_3d_with_and_without_perspective) {
    for (int flat = 0; flat < 2; flat++) {
        show("<node kind='Mesh' position='0 1 0' size='2 2 2'/>");
        projection = (Projection){
            true, .screen = {orbit_view3d((Orbit){{0}, -35, 20, 12, flat}), {800, 600}, 1}};
        assert_contains(drag(pixel_of(0, 1, 1), pixel_of(0, 1, 3), false),
                        "position='0 1 1' size='2 2 4'");
        Projection kept = projection;
        show("<node kind='Guard' post='2 0 0'/><node kind='Mesh'/>");
        projection = kept;
        assert_contains(drag(pixel_of(2, 0, 0), pixel_of(3, 0, -2), false), "post='3 0 -2'");
        assert_contains(drag(pixel_of(3, 0, -2), pixel_of(3, 1.5f, -2), true), "post='3 1.5 -2'");
    }
}

TEST(nodes_are_aligned_spread_and_given_hitboxes) {
    show("<node kind='Sprite' name='A' position='100 50' texture='assets/apple.png'/><node "
         "kind='SolidBody' name='B' position='130 80' hitbox='40 10'/>"
         "<node kind='Node' name='C' position='300 20'/>");
    open_scenes_select(scene, "A B C");
    assert_done(arrange_selection(scene, preview, &projection, true, ARRANGE_END, problems));
    previews_wait();
    assert_done(arrange_selection(scene, preview, &projection, false, ARRANGE_EVENLY, problems));
    assert_contains(open_scenes_text(scene), "'100 77'");
    assert_contains(open_scenes_text(scene), "'204 80'");
    assert_contains(open_scenes_text(scene), "'300 85'");
    previews_wait();
    assert_refused(fit_hitboxes(scene, preview, false, problems), "B shows no picture");
    open_scenes_select(scene, "A");
    assert_done(fit_hitboxes(scene, preview, false, problems));
    Value size = open_scenes_get(scene, "A", "hitbox", NULL);
    assert_true(size.parts[0] > 4 && size.parts[0] < 16);
}

TEST(a_menu_is_dragged_by_its_offset_and_a_child_starts_at_its_parent) {
    show("<node kind='Menu' name='M'><node kind='Button' text='Go'/></node><node kind='Sprite' "
         "name='S' position='9 9'/><node kind='Camera' position='900 900'/>");
    Point before = preview_frame(preview)->nodes.items[1].transform.origin;
    open_scenes_select(scene, "M");
    TransformDrag moving;
    assert_true(transform_drag_begin(&moving, HANDLE_MOVE, scene, preview));
    transform_drag_show(&moving, (Point){30, -10});
    previews_wait();
    assert_float_equal(preview_frame(preview)->nodes.items[1].transform.origin.x, before.x + 30,
                       0.01);
    assert_done(transform_drag_finish(&moving, problems));
    assert_contains(open_scenes_text(scene), "name='M' offset='30 -10'");
    choice_add(&(Choice){.kind = type_by_name("Label")}, scene, 3, preview_frame(preview),
               lt_vec3(500, 500, NAN), problems);
    assert_contains(open_scenes_text(scene), "<node kind='Label' name='Label'/>");
}

TEST(a_sheet_is_cut_into_clips_as_one_step) {
    show("");
    assets_open(folder);
    SpriteSheet sheet = {text_intern("assets/gardener.png"),
                         sprite_sheet_guess(asset_image("assets/gardener.png")),
                         {0}},
                again = {0};
    vec_push(sheet.clips, (SheetClip){text_intern("up"), .rate = 8, .once = true});
    vec_push(sheet.clips.items[0].frames, 5);
    assert_done(sprite_sheet_apply(&sheet, scene, preview_frame(preview), NO_NODE, lt_vec2(5, 5),
                                   problems));
    assert_contains(open_scenes_text(scene), "frame_size='16 16' clip='up'");
    sprite_sheet_read(&again, scene, sprite_sheet_node(scene, sheet.texture));
    assert_true(again.clips.count == 1 && again.clips.items[0].rate == 8 &&
                again.clips.items[0].once);
    open_scene_undo(scene);
    assert_false(open_scene_is_dirty(scene));
    sprite_sheet_free(&sheet);
    sprite_sheet_free(&again);
}

TEST(problems_include_doors_that_lead_nowhere_and_pictures_that_have_gone) {
    show("<node kind='Door' scene='nowhere' pair='X'/><node kind='Sprite' "
         "texture='assets/tree.png'/>");
    assert_contains(preview_problems(preview)->list.items[0].message, "which is no scene");
    assert_int_equal(preview_frame(preview)->list.commands.count, 1);
    assert_int_equal(
        rename(format("%s/assets/tree.png", folder), format("%s/assets/oak.png", folder)), 0);
    preview_read_files_again(preview);
    previews_wait();
    assert_contains(preview_problems(preview)->list.items[0].message, "is missing");
    assert_null(vec_find(preview_frame(preview)->list.commands, each,
                         each->image && each->image->width == 32));
    assert_int_equal(
        rename(format("%s/assets/oak.png", folder), format("%s/assets/tree.png", folder)), 0);
}

TEST(an_instance_unfolds_to_its_components_nodes) {
    write_file(
        folder, "components/Arm.xml",
        "<scene format='1'><node kind='Node'><node kind='Node' name='Hand'/></node></scene>");
    show("<node component='Arm'/><node kind='Node'/>");
    TreeRows rows = {0};
    tree_rows_show(&rows, scene);
    assert_int_equal(rows.rows.count, 3);
    tree_rows_fold(&rows, 1, false);
    assert_string_equal(tree_rows_inner(&rows, 2)->name, "Hand");
    assert_int_equal(rows.nodes.items[2].row, 3);
    tree_rows_free(&rows);
}

TEST(boxes_stay_exact_at_any_zoom_and_a_3d_door_stays_on_its_floor) {
    show("<node kind='Sprite' name='B' position='220 150' texture='assets/cottage.png'/>"
         "<node kind='Sprite' name='A' position='100 20' texture='assets/apple.png'/>");
    preview_look(preview, (View){{0.3, 0.7}, .zoom = 2.39}, lt_vec2(800, 600));
    assert_contains(drag(AT(252, 176), AT(262, 180), false), "position='225 152'");
    previews_wait();
    open_scenes_select(scene, "A B");
    assert_done(arrange_selection(scene, preview, &projection, true, ARRANGE_MIDDLE, problems));
    assert_int_equal(count_occurrences(open_scenes_text(scene), " 96'"), 2);
    show("<node kind='Door'/><node kind='Mesh'/>");
    projection = (Projection){true, .screen = {orbit_view3d(ORBIT_USUAL), {800, 600}, 1}};
    assert_contains(drag(pixel_of(0, 2, 0), pixel_of(0, 3, 0), false),
                    "hitbox='1 3 1' hitbox_offset='0 1.5");
}

TEST(a_map_is_drawn_beside_a_faulty_node) {
    show("<node kind='TileMap' map='assets/orchard.tmx'/>");
    preview_look(preview, (View){.zoom = 1}, lt_vec2(800, 600));
    previews_wait();
    uint32_t commands = preview_frame(preview)->list.commands.count;
    show("<node kind='TileMap' map='assets/orchard.tmx'/><node kind='Node' position='x'/>");
    preview_look(preview, (View){.zoom = 1}, lt_vec2(800, 600));
    previews_wait();
    assert_true(commands > 0 && preview_problems(preview)->errors > 0);
    assert_int_equal(preview_frame(preview)->list.commands.count, commands);
    previews_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_keeps_its_far_side_or_its_centre),
        cmocka_unit_test(a_users_route_and_range_have_handles),
        cmocka_unit_test(handles_work_in_3d_with_and_without_perspective),
        cmocka_unit_test(nodes_are_aligned_spread_and_given_hitboxes),
        cmocka_unit_test(a_menu_is_dragged_by_its_offset_and_a_child_starts_at_its_parent),
        cmocka_unit_test(a_sheet_is_cut_into_clips_as_one_step),
        cmocka_unit_test(problems_include_doors_that_lead_nowhere_and_pictures_that_have_gone),
        cmocka_unit_test(an_instance_unfolds_to_its_components_nodes),
        cmocka_unit_test(boxes_stay_exact_at_any_zoom_and_a_3d_door_stays_on_its_floor),
        cmocka_unit_test(a_map_is_drawn_beside_a_faulty_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
