// The rules behind the viewport, the inspector and the timeline, with a real preview and no window.
#include "editor/model/document/choices.h"
#include "editor/model/document/inspection.h"
#include "editor/model/document/timeline_keys.h"
#include "editor/model/tools/picking.h"
#include "editor/model/tools/transform_drag.h"
#include "support/live.h"
#include "support/previews.h"

#include <string.h>

// clang-format off
static const char code[] = CODE(
    typedef struct { LtNode node; float width; int trouble; } Block;
    static void draw(const Block *self) {
        if (self->trouble == 1) *(volatile int *)0 = 1;
        if (self->trouble == 2) for (volatile int spin = 0; !spin;) {}
        if (self->trouble == 3) __builtin_exit(3);
        lt_draw_rect((LtRect){0, 0, self->width, 20}, LT_WHITE);
    }
    LT_NODE_TYPE(Block, LtNode, .defaults = {.width = 20}, .draw = draw,
                 .exports = {LT_FIELD(Block, width, .min = 1, .max = 100), LT_FIELD(Block, trouble)});
    static void start(void) {}
    static void report(void) {});
// clang-format on

static const char scene_text[] = "<scene format='1'>\n"
                                 "  <node kind='Block' name='A' position='10 10'/>\n"
                                 "  <node kind='Block' name='B' position='20 10' width='40'/>\n"
                                 "  <node kind='Node' name='Big' position='100 100' scale='2 2'>\n"
                                 "    <node kind='Block' name='C' position='5 5'/>\n"
                                 "  </node>\n"
                                 "</scene>\n";
enum { A = 1, B, BIG, C };

static int begin(void **state G_GNUC_UNUSED) {
    static const char *folder;
    folder = folder ? folder : live_project(code, "");
    live_write(1);
    previews_open(folder, write_file(folder, "blocks.xml", scene_text));
    return 0;
}

static uint32_t pick(double x, double y) {
    previews_wait();
    AllBounds outlines = {0};
    all_bounds_find(&outlines, preview_frame(preview), &(Numbers){0});
    uint32_t node = pick_at(preview_frame(preview), &outlines, (Point){x, y}, 0.5);
    vec_free(outlines);
    return node;
}

static Inspected inspect(const char *name) {
    const Numbers *nodes = open_scene_selection(scene);
    const Type *kind = inspection_kind(scene, nodes);
    const Field *own = type_field(kind, name, false);
    return (Inspected){scene, nodes, NULL, own ? own : type_field(kind, name, true)};
}

static const char *shown(const char *name, int part) {
    Inspected field = inspect(name);
    g_autofree char *text = inspection_text(&field, part);
    return format("%s", text ? text : "(mixed)");
}

static bool type_in(const char *name, int part, const char *text) {
    Inspected field = inspect(name);
    return inspection_set(&field, part, text, &open_scenes_problems);
}

TEST(a_click_picks_the_topmost_of_what_draw_hooks_draw_at_any_zoom) {
    const View views[] = {{.zoom = 1}, {{-7.5, 3}, .zoom = 2}, {{-100, -100}, .zoom = 0.25}};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        preview_look(preview, views[i], lt_vec2(400, 300));
        assert_int_equal(pick(15, 15), A);
        assert_int_equal(pick(25, 15), B);
        assert_int_equal(pick(59, 29), B);
        assert_int_equal(pick(62, 15), NO_NODE);
        assert_int_equal(pick(148, 148), C);
    }
}

TEST(a_child_that_draws_nothing_does_not_hide_its_parent) {
    open_scene_add(scene, A, types_find(types_current(), "LtTimeline"), NULL, lt_vec2(NAN, NAN),
                   &open_scenes_problems);
    assert_int_equal(pick(10.2, 10.2), A);
}

TEST(a_box_takes_what_it_touches_and_hidden_nodes_are_left_alone) {
    Numbers hidden = {(uint32_t[]){BIG}, 1, 1}, found = {0};
    AllBounds outlines = {0};
    preview_hide(preview, hidden.items, hidden.count);
    previews_wait();
    assert_int_equal(preview_frame(preview)->list.commands.count, 2);
    all_bounds_find(&outlines, preview_frame(preview), &hidden);
    pick_within(&outlines, (Box){{40, 0}, {200, 200}}, &found);
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0], B);
    assert_false(open_scene_is_dirty(scene));
    vec_free(found);
    vec_free(outlines);
}

TEST(a_drag_shows_at_once_and_is_one_edit_in_each_parents_own_units) {
    TransformDrag transform_drag;
    open_scenes_select(scene, "A Big/C");
    assert_true(transform_drag_begin(&transform_drag, HANDLE_MOVE, scene, preview));
    transform_drag_show(&transform_drag, (Point){3, 3});
    transform_drag_show(&transform_drag, (Point){0, 50});
    assert_int_equal(pick(15, 65), A);
    assert_string_equal(open_scenes_text(scene),
                        scene_text); // A save now holds no half of a gesture.
    assert_done(transform_drag_finish(&transform_drag, &open_scenes_problems));
    assert_contains(open_scenes_text(scene), "name='A' position='10 60'");
    assert_contains(open_scenes_text(scene), "name='C' position='5 30'");
    open_scene_undo(scene);
    assert_string_equal(open_scenes_text(scene), scene_text);
    assert_int_equal(pick(15, 15), A);
}

TEST(a_drag_that_is_given_up_leaves_nothing) {
    TransformDrag transform_drag;
    open_scenes_select(scene, "A");
    assert_true(transform_drag_begin(&transform_drag, HANDLE_SCALE, scene, preview));
    transform_drag_show(&transform_drag, (Point){1, 4});
    assert_int_equal(pick(15, 80), A);
    transform_drag_cancel(&transform_drag);
    assert_int_equal(pick(15, 80), NO_NODE);
    assert_null(open_scene_undo_label(scene));
}

TEST(a_node_on_its_side_grows_the_way_that_it_is_pulled) {
    TransformDrag transform_drag;
    assert_done(open_scenes_set(scene, "A", "rotation", VECTOR(0, 0, 90)));
    open_scenes_select(scene, "A");
    previews_wait();
    assert_true(transform_drag_begin(&transform_drag, HANDLE_SCALE, scene, preview));
    transform_drag_show(&transform_drag, (Point){3, 1});
    assert_done(transform_drag_finish(&transform_drag, &open_scenes_problems));
    assert_contains(open_scenes_text(scene), "1 3");
}

TEST(a_new_body_has_a_hitbox) {
    uint32_t body = open_scene_add(scene, 0, types_find(types_current(), "LtSolidBody"), NULL,
                                   lt_vec2(200, 200), &open_scenes_problems);
    assert_int_equal(pick(230, 205), body);
}

TEST(a_node_stays_in_place_under_a_new_parent) {
    open_scenes_select(scene, "A");
    assert_done(move_in_tree(scene, preview, BIG, NO_NODE, &open_scenes_problems));
    assert_string_equal(open_scenes_outline(scene), "B Big(C A)");
    assert_contains(open_scenes_text(scene), "name='A' position='-45 -45'");
    open_scene_undo(scene);
    assert_string_equal(open_scenes_text(scene), scene_text);
}

TEST(the_platformers_kinds_are_valid_as_they_are_placed) {
    previews_close(NULL);
    const char *folder = format("%s/game", scratch_folder()), *faults = "";
    assert_succeeds(lathe("new", folder, "--template", "platformer"));
    previews_open(folder, format("%s/levels/01_fernwood.toml", folder));
    int placed = 0;
    Choices choices = choices_list(preview_palette(preview), scene, 0, "", CHOICES_BY_CATEGORY);
    VEC_EACH (choices, choice) {
        const PaletteItem *item = choice->item;
        bool needs_more =
            strstr(item->name, "Flame") || strstr(item->name, "Rail"); // A gap; a size.
        if (item->kind->built_in || item->kind->max_count == 1 || needs_more) {
            continue;
        }
        place_item(scene, preview_frame(preview), item, (Point){160, 120}, &open_scenes_problems);
        previews_wait();
        VEC_EACH (preview_problems(preview)->list, problem) {
            faults = format("%s%s: %s\n", faults, item->name, problem->message);
        }
        open_scene_undo(scene);
        placed++;
    }
    vec_free(choices);
    assert_string_equal(faults, "");
    assert_in_range(placed, 20, 100);
}

TEST(the_palette_pictures_a_users_kind_and_places_it) {
    VEC_EACH (*preview_palette(preview), item) {
        if (g_str_equal(item->name, "Block")) {
            assert_int_equal(item->box.max[0], 20);
            place_item(scene, preview_frame(preview), item, (Point){200, 32},
                       &open_scenes_problems);
        }
    }
    assert_string_equal(open_scene_name(scene, pick(210, 40)), "Block");
}

TEST(a_crash_a_hang_and_an_exit_show_base_kinds_until_the_next_build) {
    static const char *const reports[] = {"game.c:", "game.c:", "ended the preview"};
    open_scenes_select(scene, "A");
    for (int i = 0; i < 3; i++) {
        assert_done(type_in("trouble", -1, format("%d", i + 1)));
        assert_int_equal(pick(50, 20), NO_NODE);
        assert_contains(preview_fault(preview), reports[i]);
        assert_int_equal(pick(20, 10), B);
        open_scene_undo(scene);
        preview_build(preview);
        assert_int_equal(pick(50, 20), B);
        assert_null(preview_fault(preview));
    }
}

TEST(the_last_good_build_goes_on_after_a_compiler_error) {
    write_file(live_folder(), "scripts/game.c", "int broken = ;\n");
    preview_build(preview);
    previews_wait();
    assert_false(preview_has_built);
    assert_contains(preview_output, "game.c:1:");
    assert_done(open_scenes_set(scene, "A", "position", VECTOR(200, 200, NAN)));
    assert_int_equal(pick(205, 205), A);
}

TEST(several_nodes_are_inspected_and_changed_as_one) {
    open_scenes_select(scene, "A B");
    assert_string_equal(shown("width", -1), "(mixed)");
    assert_string_equal(shown("position", 0), "(mixed)");
    assert_string_equal(shown("position", 1), "10");
    assert_done(type_in("position", 1, "7.5"));
    assert_contains(open_scenes_text(scene), "'10 7.5'");
    assert_contains(open_scenes_text(scene), "'20 7.5'");
    open_scene_undo(scene);
    assert_false(type_in("width", -1, "wide"));
    problems_free(&open_scenes_problems);
    assert_string_equal(open_scenes_text(scene), scene_text);
    Inspected width = inspect("width");
    assert_int_equal(inspection_source(&width), FROM_SCENE);
    assert_done(inspection_reset(&width, &open_scenes_problems));
    assert_string_equal(shown("width", -1), "20");
    open_scenes_select(scene, "A Big");
    assert_string_equal(inspection_kind(scene, open_scene_selection(scene))->name, "Node");
}

TEST(a_timeline_is_built_from_the_fields_of_its_target_and_scrubbed) {
    uint32_t timeline = open_scene_add(scene, 0, types_find(types_current(), "LtTimeline"), NULL,
                                       lt_vec2(NAN, NAN), &open_scenes_problems);
    assert_done(timeline_add_track(scene, timeline, A, "position", 0, &open_scenes_problems));
    assert_done(open_scenes_set(scene, "A", "position", VECTOR(10, 210, NAN)));
    assert_done(timeline_add_key(scene, timeline + 1, 2, &open_scenes_problems));
    assert_int_equal(timeline_for_selection(scene, NO_NODE), timeline);
    Lanes lanes = {0};
    lanes_read(&lanes, scene, timeline);
    assert_string_equal(lanes.items[0].label, "A · position");
    assert_int_equal(lanes.items[0].keys.count, 2);
    lanes_free(&lanes);
    previews_wait();
    assert_int_equal(preview_problems(preview)->list.count, 0);
    preview_set(preview, timeline, open_scene_kind(scene, timeline),
                timeline_field(scene, timeline, "time"), &NUMBER(1));
    assert_int_equal(pick(15, 115), A);
}

#define PREVIEW_TEST(name) cmocka_unit_test_setup_teardown(name, begin, previews_close)

TEST(a_model_that_is_saved_broken_is_reported) {
    const char *folder = preview_project->folder;
    write_file(folder, "ship.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    previews_close(NULL);
    previews_open(folder, write_file(folder, "ship.xml",
                                     "<scene><node kind='Mesh' model='ship.obj'/></scene>"));
    write_file(folder, "ship.obj", "");
    preview_read_files_again(preview);
    while (!count_occurrences(preview_output, "ship.obj")) {
        g_main_context_iteration(NULL, TRUE);
    }
    assert_contains(preview_output, "ship.obj:1:1: error: the file is empty");
}

TEST(shaders_canvases_and_lights_reach_the_viewport) {
    previews_close(NULL);
    write_file(live_folder(), "assets/a.glsl", "vec4 shade(vec4 c, vec2 uv) { return c.bgra; }");
    write_file(live_folder(), "assets/b.glsl",
               "uniform float width;\nvec4 shade(vec4 c, vec2 uv) { return c / width; }");
    previews_open(live_folder(),
                  write_file(live_folder(), "effects.xml",
                             "<scene><node kind='Canvas'><script name='Material'><prop "
                             "name='shader' value='assets/a.glsl'/></script>"
                             "<node kind='Block' width='7'><script name='Material'><prop "
                             "name='shader' value='assets/b.glsl'/></script>"
                             "</node></node><node kind='Light'/></scene>"));
    const DrawList *list = &preview_frame(preview)->list;
    assert_true(list->canvases.count == 1 && list->lights.count == 1);
    assert_non_null(vec_find(list->materials.items, each, strstr(each->shader->source, "bgra")));
    assert_true(list->materials.words.count == 1 && list->materials.words.items->number == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREVIEW_TEST(a_model_that_is_saved_broken_is_reported),
        PREVIEW_TEST(a_click_picks_the_topmost_of_what_draw_hooks_draw_at_any_zoom),
        PREVIEW_TEST(a_child_that_draws_nothing_does_not_hide_its_parent),
        PREVIEW_TEST(a_box_takes_what_it_touches_and_hidden_nodes_are_left_alone),
        PREVIEW_TEST(a_drag_shows_at_once_and_is_one_edit_in_each_parents_own_units),
        PREVIEW_TEST(a_drag_that_is_given_up_leaves_nothing),
        PREVIEW_TEST(a_node_on_its_side_grows_the_way_that_it_is_pulled),
        PREVIEW_TEST(a_new_body_has_a_hitbox),
        PREVIEW_TEST(a_node_stays_in_place_under_a_new_parent),
        PREVIEW_TEST(the_platformers_kinds_are_valid_as_they_are_placed),
        PREVIEW_TEST(the_palette_pictures_a_users_kind_and_places_it),
        PREVIEW_TEST(a_crash_a_hang_and_an_exit_show_base_kinds_until_the_next_build),
        PREVIEW_TEST(the_last_good_build_goes_on_after_a_compiler_error),
        PREVIEW_TEST(several_nodes_are_inspected_and_changed_as_one),
        PREVIEW_TEST(a_timeline_is_built_from_the_fields_of_its_target_and_scrubbed),
        PREVIEW_TEST(shaders_canvases_and_lights_reach_the_viewport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
