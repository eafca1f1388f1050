// Text boxes, check boxes, choices, lists and the options menu, under keys, pad, mouse and finger.
#include "support/play.h"

#include "runtime/world/input/pads.h"
#include "runtime/world/outputs.h"

#include <string.h>

#define AS(name, Kind) lt_node_as(play_node(name), Kind)

static void open_menu(const char *inside) {
    play_nodes("<node kind='Menu' name='Menu'>%s</node>", inside);
    play_steps(3);
}

static void press(KeyPress key) {
    input_buffer_press_key(play_input(), key);
    play_steps(1);
    input_buffer_set(play_input(), key.control, false);
    play_steps(1);
}
#define KEY(name, ...) press((KeyPress){.control = control_named(name), __VA_ARGS__})

static void type(const char *text) {
    input_buffer_type(play_input(), text);
    play_steps(2);
}

static void pad(const char *name) {
    pad_plug_in(play_input(), 1, 1, DEVICE_PAD);
    for (int down = 1; down >= 0; down--) {
        pad_set(play_input(), 1, control_named(name), (float)down);
        play_steps(2);
    }
}

static void point(LtVec2 place, bool down, bool is_finger) {
    play_input()->frame.pointer = place;
    input_buffer_set(play_input(), control_named("MouseLeft"), down);
    if (is_finger) {
        input_buffer_touch(play_input(), 1, place, down);
    }
    play_steps(1);
}

static void click(const char *name, float across, bool is_finger) {
    LtRect rect = lt_widget_rect(play_node(name));
    LtVec2 place = {rect.x + rect.width * across, rect.y + rect.height / 2};
    point(place, true, is_finger);
    point(place, false, is_finger);
    play_steps(1);
}

static const char *focus(void) {
    return lt_node_name(lt_ref_get(lt_menu_top()->focus));
}

#define BOX                                                                                        \
    "<node kind='TextBox' name='Box' size='120 0'/><node kind='Button' name='B' back='true'/>"

TEST(a_text_box_keeps_its_keys_from_the_menu_and_the_game) {
    open_menu(BOX);
    const char *const keys[] = {"S", "Space", "W", "D"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        input_buffer_press_key(play_input(), (KeyPress){.control = control_named(keys[i])});
        type(keys[i][1] ? " " : keys[i]);
        assert_false(lt_input_down("jump") || lt_input_down("down") || lt_key_down(keys[i]));
    }
    assert_string_equal(AS("Box", LtTextBox)->value, "S WD");
    assert_string_equal(focus(), "Box");
    KEY("Down");
    assert_string_equal(focus(), "B");
    assert_false(AS("Box", LtTextBox)->editing);
}

TEST(a_text_box_selects_copies_and_deletes_whole_characters_and_words) {
    open_menu(BOX);
    const LtTextBox *box = AS("Box", LtTextBox);
    type("zwölf Äpfel");
    KEY("Left", .ctrl = true, .shift = true);
    input_buffer_press_key(play_input(), (KeyPress){control_named("X"), 'x', .ctrl = true});
    play_steps(1);
    assert_string_equal(outputs.copied, "Äpfel");
    assert_string_equal(box->value, "zwölf ");
    KEY("Home");
    KEY("Right");
    KEY("Right");
    KEY("Delete");
    type("o");
    assert_string_equal(box->value, "zwolf ");
    KEY("A", .symbol = 'a', .ctrl = true);
    type("日本");
    KEY("Backspace");
    assert_string_equal(box->value, "日");
}

TEST(a_text_box_leaves_keys_to_an_input_method_and_holds_no_more_than_it_may) {
    open_menu("<node kind='TextBox' name='Box' value='ab' max_length='3' secret='true'/>");
    KEY("End");
    input_buffer_compose(play_input(), "に");
    KEY("Backspace");
    input_buffer_compose(play_input(), "");
    type("日本");
    assert_string_equal(AS("Box", LtTextBox)->value, "ab日");
    KEY("A", .symbol = 'a', .ctrl = true);
    input_buffer_press_key(play_input(), (KeyPress){control_named("C"), 'c', .ctrl = true});
    play_steps(1);
    assert_null(outputs.copied);
}

TEST(a_pad_and_a_finger_type_on_a_keyboard_on_the_screen) {
    open_menu(BOX);
    pad("PadA");
    assert_non_null(lt_find(LtOnScreenKeyboard));
    const char *first = format("%s", lt_node_as(lt_ref_get(lt_menu_top()->focus), LtButton)->text);
    pad("PadA");
    pad("PadB");
    assert_null(lt_find(LtOnScreenKeyboard));
    assert_string_equal(AS("Box", LtTextBox)->value, first);
    assert_true(play_node("Menu")->visible);
    click("Box", 0.9f, true);
    play_steps(2);
    click("Keys/Key", 0.5f, true);
    assert_string_equal(AS("Box", LtTextBox)->value, format("%s1", first));
}

TEST(a_check_box_and_a_choice_answer_to_each_device) {
    open_menu("<node kind='CheckBox' name='Check' text='Check'/>"
              "<node kind='Choice' name='Choice' options='a; b; c' size='100 0'/>");
    const LtCheckBox *check = AS("Check", LtCheckBox);
    const LtChoice *choice = AS("Choice", LtChoice);
    KEY("Enter");
    assert_true(check->checked);
    pad("PadA");
    assert_false(check->checked);
    click("Check", 0.5f, false);
    assert_true(check->checked);
    click("Check", 0.5f, true);
    assert_false(check->checked);
    KEY("Down");
    KEY("Left");
    assert_int_equal(choice->selected, 2);
    pad("PadRight");
    assert_int_equal(choice->selected, 0);
    click("Choice", 0.9f, false);
    assert_int_equal(choice->selected, 1);
    click("Choice", 0.12f, true);
    assert_int_equal(choice->selected, 0);
}

static void open_list(const char *fields) {
    const char *rows = "";
    for (int i = 0; i < 30; i++) {
        rows = format("%s<node kind='CheckBox' name='R%d' text='Row'/>", rows, i);
    }
    open_menu(
        format("<node kind='ScrollBox' name='List' max_height='80' %s>%s</node>", fields, rows));
}

static bool shows(const char *name) {
    return lt_rect_contains(lt_widget_rect(play_node("List")),
                            lt_rect_center(lt_widget_rect(play_node(name))));
}

TEST(a_list_scrolls_with_the_focus_by_the_wheel_and_by_a_drag_that_presses_nothing) {
    open_list("");
    assert_true(shows("R0") && !shows("R9"));
    click("R6", 0.5f, false);
    assert_false(AS("R6", LtCheckBox)->checked);
    for (int i = 0; i < 9; i++) {
        KEY("Down");
    }
    play_steps(30);
    assert_true(shows("R9") && !shows("R0"));
    LtVec2 middle = lt_rect_center(lt_widget_rect(play_node("List")));
    point(middle, false, false);
    play_input()->frame.wheel.y = 50;
    play_steps(30);
    assert_true(shows("R0"));
    for (int i = 0; i < 6; i++) {
        point(lt_vec2(middle.x, middle.y + 20 - 10 * (float)i), i < 5, true);
    }
    play_steps(30);
    assert_false(shows("R0"));
    LT_EACH (LtCheckBox, box) {
        assert_false(box->checked);
    }
}

TEST(a_grid_lines_its_cells_up_and_the_focus_moves_across_it) {
    open_list("flow='grid' columns='3'");
    LtRect first = lt_widget_rect(play_node("R0"));
    assert_true(lt_widget_rect(play_node("R2")).y == first.y);
    assert_true(lt_widget_rect(play_node("R3")).x == first.x);
    pad("PadDown");
    assert_string_equal(focus(), "R3");
    KEY("Right");
    assert_string_equal(focus(), "R4");
}

TEST(the_options_menu_rebinds_by_a_press_and_keeps_all_as_it_closes) {
    fresh_data_folder();
    play_settings("logical_size = [800, 600]");
    const char *menu = "<node kind='OptionsMenu' name='Options' actions='jump'/>";
    play_nodes("%s", menu);
    play_steps(3);
    KEY("Left");
    click("Full screen", 0.5f, false);
    click("jump 0", 0.5f, false);
    KEY("J");
    assert_string_equal(lt_input_hint("jump"), "J");
    KEY("Escape");
    assert_false(play_node("Options")->visible);

    play_close();
    play_nodes("%s", menu);
    play_steps(3);
    assert_float_equal(AS("Volume 0", LtSlider)->value, 0.9, 0.001);
    assert_true(lt_window_full_screen() && AS("Full screen", LtCheckBox)->checked);
    assert_string_equal(lt_input_hint("jump"), "J");
    fresh_data_folder();
    play_settings("");
}

TEST(a_component_with_the_name_of_a_kind_is_warned_of_as_it_is_spawned) {
    write_file(play_project(), "components/Sprite.xml", "<scene format='1'><node/></scene>");
    play_nodes("%s", "");
    lt_node_spawn(NULL, "Sprite");
    assert_contains(play_log(), "'Sprite' is both a kind and a component");
}

TEST(tab_goes_through_a_whole_form_and_pasted_lines_are_joined) {
    open_menu(
        "<node kind='TextBox' name='Box'/><node kind='CheckBox'/><node kind='Button' name='B'/>");
    type("a\r\nb\r\n");
    assert_string_equal(AS("Box", LtTextBox)->value, "a b");
    KEY("Tab");
    KEY("Tab");
    assert_string_equal(focus(), "B");
}

TEST(mistakes_in_hints_and_choices_are_named_as_a_scene_loads) {
    open_menu("<node kind='Text' markup='true' text='[input=jmp]'/>"
              "<node kind='Choice' options='a, b' selected='1'/>");
    assert_contains(play_log(), "there is no input action 'jmp'; did you mean 'jump'");
    assert_contains(play_log(), "put ';' between options");
}

TEST(with_shares_the_options_show_the_keys_that_no_share_has) {
    play_settings("[[keyboard]]\njump = ['Q']\n[[keyboard]]\njump = ['P']");
    play_nodes("<node kind='OptionsMenu' actions='jump; run'/>");
    play_steps(2);
    assert_int_equal(AS("jump 2", LtKeyBinding)->share, 2);
    assert_int_equal(AS("run 0", LtKeyBinding)->share, 0);
    play_settings("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_box_keeps_its_keys_from_the_menu_and_the_game),
        cmocka_unit_test(a_text_box_selects_copies_and_deletes_whole_characters_and_words),
        cmocka_unit_test(a_text_box_leaves_keys_to_an_input_method_and_holds_no_more_than_it_may),
        cmocka_unit_test(a_pad_and_a_finger_type_on_a_keyboard_on_the_screen),
        cmocka_unit_test(a_check_box_and_a_choice_answer_to_each_device),
        cmocka_unit_test(
            a_list_scrolls_with_the_focus_by_the_wheel_and_by_a_drag_that_presses_nothing),
        cmocka_unit_test(a_grid_lines_its_cells_up_and_the_focus_moves_across_it),
        cmocka_unit_test(the_options_menu_rebinds_by_a_press_and_keeps_all_as_it_closes),
        cmocka_unit_test(a_component_with_the_name_of_a_kind_is_warned_of_as_it_is_spawned),
        cmocka_unit_test(tab_goes_through_a_whole_form_and_pasted_lines_are_joined),
        cmocka_unit_test(mistakes_in_hints_and_choices_are_named_as_a_scene_loads),
        cmocka_unit_test(with_shares_the_options_show_the_keys_that_no_share_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
