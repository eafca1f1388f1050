// Menus: wrapped text, layout, and buttons under keys, pad and pointer.
#include "support/console.h"
#include "support/live.h"
#include "support/picture.h"
#include "support/play.h"
#include "support/wav.h"

#include "runtime/game/game.h"
#include "runtime/world/input/pads.h"

#include <string.h>

static const char *heard;

typedef struct {
    LtScript script;
    int updates;
} Ear;

static void ear_on_pressed(Ear *self G_GNUC_UNUSED, const LtPressed *event) {
    heard = format("%s%s ", heard, event->name);
}

static void ear_setup(Ear *self) {
    heard = "";
    lt_event_listen(self, LtPressed, ear_on_pressed);
}

static void ear_update(Ear *self, float dt G_GNUC_UNUSED) {
    self->updates++;
}

LT_SCRIPT(Ear, .setup = ear_setup, .update = ear_update);

#define EAR "<node kind='Node'><script name='Ear'/></node>"
#define BUTTON(name, more) "<node kind='Button' name='" name "' text='" name "' " more "/>"
#define BLOCK(name, more) "<node kind='Widget' name='" name "' " more "/>"

static LtRect rect_of(const char *name) {
    return lt_widget_rect(play_node(name));
}

static const char *place_of(const char *name) {
    LtRect rect = rect_of(name);
    return format("%g %g %g %g", rect.x, rect.y, rect.width, rect.height);
}

static const char *focus(void) {
    assert_non_null(lt_menu_top());
    return lt_node_name(lt_ref_get(lt_menu_top()->focus));
}

static const char *tap(const char *action) {
    play_tap(action);
    return focus();
}

static void set_control(const char *control, bool down) {
    input_buffer_set(play_input(), control_named(control), down);
    play_steps(1);
}

static void point_at(LtVec2 place) {
    play_input()->frame.pointer = place;
    play_steps(1);
}

static void click(const char *name) {
    point_at(lt_rect_center(rect_of(name)));
    set_control("MouseLeft", true);
    set_control("MouseLeft", false);
}

static const DrawList *draw(void) {
    static Frame frame;
    game_draw(&frame, &(FrameStyle){.blend = 0.5, .scale = 1});
    return &frame.world;
}

// The bounds of what a node draws.
static Box drawn_by(const char *name) {
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    const DrawList *list = draw();
    VEC_EACH (list->commands, quad) {
        for (int i = 0; quad->node == play_node(name)->index_ && i < 4; i++) {
            box = box_union(box, box_at((Point){quad->corners[i].x, quad->corners[i].y}));
        }
    }
    return box;
}

// In the built-in font every letter is as wide as any other. Gives "columns x lines".
static const char *wrapped(const char *text, float letters) {
    LtVec2 letter = lt_text_size("m");
    LtVec2 size = lt_text_size(text, .wrap = letters * letter.x + 0.01f);
    return format("%.0fx%.0f", size.x / letter.x, size.y / letter.y);
}

TEST(text_wraps_at_spaces_and_cuts_only_a_word_that_is_too_long) {
    play_nodes("%s", "");
    assert_string_equal(wrapped("one two three", 13), "13x1");
    assert_string_equal(wrapped("one two three", 7), "7x2");
    assert_string_equal(wrapped("one    two three", 6), "5x3");
    assert_string_equal(wrapped("one \ntwo\n", 3), "3x3");
    assert_string_equal(wrapped("ääääääää a", 3), "3x4");
    assert_string_equal(wrapped("abc", 0.1f), "1x3");
}

TEST(a_label_wraps_in_the_games_own_font) {
    const char *font = source_path("examples/platformer/assets/fonts/pixel.ttf");
    play_nodes(BLOCK("Other", "") "<node kind='Label' name='L' text='ab ab ab ab ab ab' size='10' "
                                  "wrap='40' align='right' position='100 0'/>");
    lt_node_as(play_node("L"), LtLabel)->font = font;
    Box box = drawn_by("L");
    assert_true(box.min[0] >= 60 && box.max[0] <= 100);
    assert_true(box.max[1] > lt_text_size("a", .font = font, .size = 10).y);
}

TEST(anchors_hold_to_the_screen_of_any_size_whatever_the_camera_does) {
    const char *const anchors[] = {"top_left", "top",         "top_right", "left",        "center",
                                   "right",    "bottom_left", "bottom",    "bottom_right"};
    for (int i = 0; i < 9; i++) {
        play_nodes("<node kind='Camera' position='900 900' zoom='2'/>"
                   "<node kind='Panel' name='P' size='56 32' anchor='%s'/>",
                   anchors[i]);
        assert_string_equal(place_of("P"), format("%d %d 56 32", i % 3 * 100, i / 3 * 80));
        assert_int_equal(drawn_by("P").max[0], i % 3 * 100 + 56);
    }
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nlogical_size = [333, 777]\n");
    write_file(project, "scenes/main.xml",
               "<scene format='1'>" BLOCK("A", "size='9 9' anchor='bottom_right' offset='-4 -8'")
                   BLOCK("B", "size='10 10' anchor='center'")
                       BLOCK("C", "anchor='fill'") "</scene>");
    play_open(project, "main");
    assert_string_equal(place_of("A"), "320 760 9 9");
    assert_string_equal(place_of("B"), "161 383 10 10");
    assert_string_equal(place_of("C"), "0 0 333 777");
}

TEST(rows_and_columns_fit_their_children_and_close_up_around_a_hidden_one) {
    play_nodes("<node kind='Panel' name='P' anchor='top_left' padding='5' gap='2'>"
               "<node kind='Widget' name='A' size='101 10'/>"
               "<node kind='Widget' name='Row' flow='row' gap='3'>"
               "<node kind='Widget' name='B' size='20 8'/><node kind='Widget' name='C' size='0 4'/>"
               "</node>"
               "<node kind='Sprite' name='S' size='11 6'/>"
               "<node kind='Widget' name='Badge' size='4 4' anchor='bottom_right'/></node>");
    assert_string_equal(place_of("P"), "0 0 111 38");
    assert_string_equal(place_of("B"), "5 17 20 8");
    assert_string_equal(place_of("C"), "28 19 78 4");
    assert_string_equal(place_of("Badge"), "102 29 4 4");
    assert_true(lt_node_world_position(play_node("S")).y == 30);

    play_node("A")->visible = false;
    lt_node_as(play_node("Row"), LtWidget)->align = LT_FIT_RIGHT;
    lt_node_as(play_node("P"), LtWidget)->size.x = 60;
    play_steps(1);
    assert_string_equal(place_of("P"), "0 0 60 26");
    assert_string_equal(place_of("B"), "32 5 20 8");
}

TEST(text_wraps_to_its_panel_takes_its_style_and_is_drawn_over_it) {
    picture_write(play_project(), "frame.png", "rgr/gbg/rgr/");
    play_nodes("<node kind='Panel' name='P' anchor='center' size='90 0' text_color='#ff0000' "
               "panel_texture='frame.png' border='1 1' layer='7'>"
               "<node kind='Text' name='T' text='a few words that need some lines'/>"
               "<node kind='Label' name='L' text='x'/></node>"
               "<node kind='Label' name='Under' text='x' layer='6'/>");
    LtRect panel = rect_of("P");
    Box text = drawn_by("T");
    assert_true(text.min[0] >= panel.x + 9 && text.max[0] <= panel.x + panel.width - 9);
    assert_true(text.max[1] - text.min[1] > 25 && text.max[1] < drawn_by("L").min[1]);
    const DrawList *list = draw();
    assert_int_equal(list->commands.items[0].node, play_node("Under")->index_);
    assert_int_equal(list->commands.items[9].node, play_node("P")->index_);
    assert_int_equal(list->commands.items[10].node, play_node("T")->index_);
    assert_true(list->commands.items[10].color.r == 255 && list->commands.items[10].color.g == 0);
    assert_int_equal(list->commands.items[list->commands.count - 1].node, play_node("L")->index_);
}

static void open_grid(void) {
    play_nodes(EAR "<node kind='Menu'>" BUTTON("Off", "disabled='true'") BUTTON(
        "Top", "") "<node kind='Widget' flow='row'>" BUTTON("L", "") BUTTON("M", "disabled='true'")
                   BUTTON("R", "") "</node>" BUTTON(
                       "Hidden", "visible='false'") "<node kind='Slider' name='S' "
                                                    "value='0.8'/>" BUTTON("End", "") "</node>");
}

TEST(keys_move_the_focus_by_place_past_disabled_buttons_and_around_the_ends) {
    open_grid();
    assert_string_equal(focus(), "Top");
    assert_string_equal(tap("right"), "Top");
    assert_string_equal(tap("down"), "L");
    assert_string_equal(tap("right"), "R");
    assert_string_equal(tap("right"), "L");
    assert_string_equal(tap("down"), "S");
    assert_string_equal(tap("down"), "End");
    assert_string_equal(tap("down"), "Top");
    assert_string_equal(tap("up"), "End");
    play_tap("accept");
    play_tap("cancel");
    assert_string_equal(heard, "End ");

    lt_node_destroy(play_node("End"));
    play_steps(1);
    assert_string_equal(focus(), "Top");
}

TEST(accept_in_the_same_step_as_a_direction_presses_the_button_that_the_focus_moved_to) {
    open_grid();
    input_buffer_set(play_input(), control_named("PadDown"), true);
    set_control("PadA", true);
    assert_string_equal(heard, "L ");
}

TEST(a_pad_works_a_menu_and_a_held_direction_repeats) {
    open_grid();
    pad_set(play_input(), 0, control_named("PadStickDown"), 1);
    play_steps(20);
    assert_string_equal(focus(), "L");
    play_steps(5);
    assert_string_equal(focus(), "S");
    pad_set(play_input(), 0, control_named("PadStickDown"), 0);
    set_control("PadRight", true);
    play_steps(60);
    assert_true(lt_node_as(play_node("S"), LtSlider)->value == 1);
    set_control("PadRight", false);
    set_control("PadDown", true);
    set_control("PadA", true);
    assert_string_equal(heard, "S S End ");
}

TEST(the_pointer_moves_the_focus_only_when_it_moves_and_presses_on_letting_go) {
    open_grid();
    point_at(lt_vec2(1, 1));
    point_at(lt_rect_center(rect_of("R")));
    assert_true(lt_node_as(play_node("R"), LtButton)->hovered);
    assert_string_equal(focus(), "R");
    assert_string_equal(tap("up"), "Top");

    set_control("MouseLeft", true);
    point_at(lt_rect_center(rect_of("L")));
    set_control("MouseLeft", false);
    click("M");
    assert_string_equal(heard, "");
    click("End");
    assert_string_equal(heard, "End ");
}

TEST(a_slider_follows_a_drag_that_starts_on_its_track) {
    open_grid();
    LtSlider *slider = lt_node_as(play_node("S"), LtSlider);
    strcpy(slider->button.text, "S");
    play_steps(1);
    LtRect rect = rect_of("S");
    point_at(lt_vec2(rect.x + 2, rect.y + 5));
    set_control("MouseLeft", true);
    set_control("MouseLeft", false);
    assert_true(slider->value == 0.8f);
    point_at(lt_vec2(rect.x + rect.width - 35, rect.y + 5));
    set_control("MouseLeft", true);
    assert_true(slider->value == 0.5f);
    point_at(lt_vec2(1, 1));
    assert_true(slider->value == 0);
    assert_string_equal(heard, "S S ");
}

TEST(a_button_outside_a_menu_takes_clicks_only_while_no_menu_is_open) {
    play_nodes(EAR BUTTON("Map", "anchor='top_right' scale='2 2' offset='-30 30'"));
    play_tap("accept");
    click("Map");
    lt_menu_open();
    play_steps(1);
    click("Map");
    assert_string_equal(heard, "Map ");
}

TEST(a_menu_pauses_the_scene_while_it_is_open_and_cancel_presses_its_back_button) {
    play_nodes(EAR "<node kind='Menu' name='Pause' pauses='true' visible='false'>" BUTTON("A", "")
                   BUTTON("Back", "back='true'") "</node>");
    const Ear *ear = lt_find(Ear);
    play_tap("accept");
    assert_null(lt_menu_top());
    play_node("Pause")->visible = true;
    play_tap("cancel"); // As when that key has opened it.
    play_steps(10);
    assert_int_equal(ear->updates, 3);
    play_tap("cancel");
    assert_false(lt_scene_paused() || play_node("Pause")->visible);
    assert_int_equal(ear->updates, 4);
    assert_string_equal(heard, "Back ");

    lt_scene_set_paused(true);
    play_node("Pause")->visible = true;
    play_steps(1);
    play_tap("cancel");
    assert_true(lt_scene_paused() && !lt_menu_top());
}

static void open_another(LtButton *button) {
    LtMenu *menu = lt_menu_open();
    menu->pauses = true;
    lt_menu_add_text(menu, "After %s", button ? button->text : "nothing");
    LtWidget *row = lt_menu_add_row(menu);
    lt_menu_add_button(row, button ? "Deepest" : "Deeper", open_another);
    lt_menu_add_button(row, button ? "Up" : "Out", NULL)->back = true;
}

TEST(menus_from_code_stack_and_only_the_top_one_takes_input) {
    play_nodes(EAR);
    open_another(NULL);
    play_steps(1);
    assert_string_equal(tap("accept"), "Deepest");
    assert_string_equal(tap("right"), "Up");
    assert_string_equal(tap("cancel"), "Deeper");
    assert_true(lt_scene_paused());
    play_tap("cancel");
    assert_false(lt_scene_paused() || lt_find(LtMenu));
    assert_string_equal(heard, "Deeper Up Out ");
}

TEST(a_menu_waits_out_its_delay_then_sounds_and_changes_scene_with_no_code) {
    wav_write(play_project(), "ok.wav", (Wav){.frames = 9000});
    write_file(play_project(), "scenes/cave.xml", "<scene format='1'/>");
    play_nodes(
        "<node kind='Menu' delay='0.5' focus='Go' pauses='true' press_sound='ok.wav'>" BUTTON(
            "Stay", "") BUTTON("Go", "scene='cave'") "</node>");
    play_steps(27);
    assert_string_equal(tap("accept"), "Go");
    play_steps(2);
    play_tap("accept");
    assert_string_equal(lt_scene_name(), "cave");
    assert_false(lt_scene_paused());
    assert_string_equal(world->voices.items[0].group, "menu");
}

TEST(an_open_menu_survives_a_rewind_a_restore_and_a_reload_with_a_key_held) {
    const char *project = console_project(CODE(
        int tally; typedef struct { LtScript script; } Host;
        static void count(LtButton * button) { tally += 1; } static void host_ready(Host * self) {
            LtMenu *menu = lt_menu_open();
            menu->pauses = true;
            lt_menu_add_button(menu, "Close", NULL)->back = true;
            lt_menu_add_slider(menu, "Dial", 0, count);
        } LT_SCRIPT(Host, .ready = host_ready);),
        "<node kind='Node'><script name='Host'/></node>");
    const char *file = format("%s/state.json", scratch_folder());
    console_start(false, project, "--headless", "--paused", "--no-reload");
    console_value("step");
    console_hold("down", 1);
    console_value("press right");
    console_value("step 26");
    console_value("snapshot %s", file);
    console_value("step 12");
    assert_value("globals.tally", "4");
    const char *later = console_value("hash");

    console_value("rewind 9");
    console_value("step 9");
    assert_value("hash", later);
    console_value("restore %s", file);
    console_value("step 12");
    assert_value("hash", later);

    console_value("restore %s", file);
    edit_file(format("%s/scripts/game.c", project), "tally += 1;", "tally += 100;");
    console_value("reload");
    console_value("step 12");
    assert_value("globals.tally", "202");
    console_value("release right");
    console_hold("cancel", 1);
    assert_value("nodes('Menu').length", "0");
    child_stop();
}

TEST(the_example_passes_its_tests_and_is_worked_by_a_real_mouse_and_keyboard) {
    const char *project = source_path("examples/menu"), *data = fresh_data_folder();
    assert_contains(assert_succeeds(lathe("test", project)).out, "1 passed");
    console_start(true, project, "--no-reload");
    const char *sum = "(function (n, a) { var at = 0; for (var i = 0; i < n.length; i++) "
                      "at += node(n[i]).position[a]; return Math.round(at); })";
    const char *x = console_value("%s(['Camp', 'Slot', 'Save'], 'x')", sum);
    const char *y = console_value("%s(['Camp', 'Slot', 'Save'], 'y')", sum);
    xdotool("search", "--sync", "--name", "Lathe menu example", "mousemove", "--window", "%1", x,
            y);
    console_await("node('Save').hovered", "true");
    xdotool("click", "1");
    console_await("node('Load').disabled", "false");
    assert_contains(read_file(format("%s/lathe/Lathe menu example/camp.save", data)), "gold = 0");

    const char *shot = format("%s/shot.png", scratch_folder());
    xdotool("key", "Up");
    console_await("node('Camp').focus.text", "\"Back to the mine\"");
    console_value("screenshot %s", shot);
    assert_true(picture_count(picture_read(shot), 0xffc857) > 5000); // The button in focus.
    xdotool("key", "Return");
    console_await("node('Camp').visible", "false");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_wraps_at_spaces_and_cuts_only_a_word_that_is_too_long),
        cmocka_unit_test(a_label_wraps_in_the_games_own_font),
        cmocka_unit_test(anchors_hold_to_the_screen_of_any_size_whatever_the_camera_does),
        cmocka_unit_test(rows_and_columns_fit_their_children_and_close_up_around_a_hidden_one),
        cmocka_unit_test(text_wraps_to_its_panel_takes_its_style_and_is_drawn_over_it),
        cmocka_unit_test(keys_move_the_focus_by_place_past_disabled_buttons_and_around_the_ends),
        cmocka_unit_test(
            accept_in_the_same_step_as_a_direction_presses_the_button_that_the_focus_moved_to),
        cmocka_unit_test(a_pad_works_a_menu_and_a_held_direction_repeats),
        cmocka_unit_test(the_pointer_moves_the_focus_only_when_it_moves_and_presses_on_letting_go),
        cmocka_unit_test(a_slider_follows_a_drag_that_starts_on_its_track),
        cmocka_unit_test(a_button_outside_a_menu_takes_clicks_only_while_no_menu_is_open),
        cmocka_unit_test(
            a_menu_pauses_the_scene_while_it_is_open_and_cancel_presses_its_back_button),
        cmocka_unit_test(menus_from_code_stack_and_only_the_top_one_takes_input),
        cmocka_unit_test(a_menu_waits_out_its_delay_then_sounds_and_changes_scene_with_no_code),
        cmocka_unit_test(an_open_menu_survives_a_rewind_a_restore_and_a_reload_with_a_key_held),
        cmocka_unit_test(the_example_passes_its_tests_and_is_worked_by_a_real_mouse_and_keyboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
