// Input, from SDL's events and a virtual gamepad to what a step sees.
#include "support/play.h"

#include "runtime/platform/platform.h"
#include "runtime/world/input/pads.h"

#include <SDL.h>

static Platform *platform;

static void step(void) {
    assert_true(platform_poll(platform, play_input()));
    play_steps(1);
}

static void key(SDL_Scancode code, bool down) {
    SDL_PushEvent(&(SDL_Event){
        .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = {.scancode = code}}});
}

// A letter for each step: P(ressed), d(own), R(eleased) or '.'.
static const char *watch(const char *action, int steps) {
    const char *seen = "";
    for (int i = 0; i < steps; i++) {
        step();
        seen = format("%s%c", seen,
                      lt_input_pressed(action)    ? 'P'
                      : lt_input_released(action) ? 'R'
                      : lt_input_down(action)     ? 'd'
                                                  : '.');
    }
    return seen;
}

TEST(a_held_key_is_pressed_once_however_it_repeats) {
    key(SDL_SCANCODE_SPACE, true);
    assert_string_equal(watch("jump", 2), "Pd");
    key(SDL_SCANCODE_SPACE, true);
    assert_string_equal(watch("jump", 2), "dd");
    key(SDL_SCANCODE_SPACE, false);
    assert_string_equal(watch("jump", 2), "R.");
}

TEST(two_taps_between_steps_are_two_presses) {
    for (int i = 0; i < 4; i++) {
        key(SDL_SCANCODE_SPACE, i % 2 == 0);
    }
    assert_string_equal(watch("jump", 5), "PRPR.");
}

TEST(an_action_is_down_while_any_of_its_keys_is) {
    key(SDL_SCANCODE_RIGHT, true);
    assert_string_equal(watch("right", 1), "P");
    key(SDL_SCANCODE_D, true);
    key(SDL_SCANCODE_RIGHT, false);
    assert_string_equal(watch("right", 1), "d");
    assert_true(lt_key_pressed("d") && lt_key_released("Right") && !lt_key_down("Right"));
    assert_true(lt_input_axis("left", "right") == 1);
    key(SDL_SCANCODE_A, true);
    step();
    assert_true(lt_input_axis("left", "right") == 0);
}

TEST(keys_have_the_names_of_their_places) {
    const struct {
        SDL_Scancode code;
        const char *name;
    } keys[] = {{SDL_SCANCODE_Z, "Z"},
                {SDL_SCANCODE_0, "0"},
                {SDL_SCANCODE_RETURN, "Return"},
                {SDL_SCANCODE_BACKSLASH, "Backslash"},
                {SDL_SCANCODE_GRAVE, "Backtick"},
                {SDL_SCANCODE_F12, "F12"},
                {SDL_SCANCODE_UP, "Up"},
                {SDL_SCANCODE_KP_PERIOD, "KeypadPeriod"},
                {SDL_SCANCODE_RALT, "RightAlt"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        key(keys[i].code, true);
        step();
        assert_true(lt_key_pressed(keys[i].name));
    }
}

TEST(a_misspelt_action_or_key_is_up_and_warns_once_with_advice) {
    key(SDL_SCANCODE_SPACE, true);
    assert_string_equal(watch("jmup", 3), "...");
    assert_false(lt_key_down("Spcae"));
    assert_int_equal(count_occurrences(play_log(), "did you mean 'jump'?"), 1);
    assert_contains(play_log(), "did you mean 'Space'?");
}

TEST(the_pointer_is_on_the_screen_and_in_the_world_and_the_wheel_lasts_a_step) {
    play_nodes("<node kind='Camera' position='1000 500' zoom='2'/>");
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 138, .y = 90}});
    SDL_PushEvent(&(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = 1, .state = 1}});
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = 1}});
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = 0.5f}});
    step();
    assert_true(lt_key_pressed("MouseLeft") && lt_wheel().y == 1.5f);
    step();
    assert_true(lt_key_down("MouseLeft") && lt_wheel().y == 0);
    assert_true(lt_pointer().x == 138 && lt_pointer().y == 90);
    assert_true(lt_pointer_world().x == 1005 && lt_pointer_world().y == 497);
}

TEST(a_burst_of_typed_text_arrives_whole_and_in_whole_characters) {
    const char *typed = "", *seen = "";
    for (int i = 0; i < 30; i++) {
        SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "ä▼😀x"}});
        typed = format("%sä▼😀x", typed);
    }
    for (step(); *lt_input_text(); step()) {
        assert_true(g_utf8_validate(lt_input_text(), -1, NULL));
        seen = format("%s%s", seen, lt_input_text());
    }
    assert_string_equal(seen, typed);
}

static SDL_Joystick *pad;
static int pad_index;

static void plug_in(void) {
    pad_index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    step();
    pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad_index));
    assert_non_null(pad); // The engine has opened it.
    step();
}

static void tilt(SDL_GameControllerAxis axis, float share) {
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
}

TEST(a_gamepad_works_once_plugged_in_and_lets_go_when_pulled_out) {
    plug_in();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    assert_string_equal(watch("jump", 2), "Pd");
    assert_true(lt_input_down("right") && lt_input_down("up") && lt_key_down("PadRightTrigger"));
    assert_false(lt_key_down("PadLeftTrigger"));
    SDL_JoystickDetachVirtual(pad_index);
    assert_string_equal(watch("jump", 2), "R.");
    assert_false(lt_input_down("right") || lt_input_down("up") || lt_key_down("PadRightTrigger"));
}

TEST(a_stick_has_a_dead_zone_gives_a_share_and_does_not_tap_by_trembling) {
    plug_in();
    tilt(SDL_CONTROLLER_AXIS_LEFTX, -0.1f);
    assert_string_equal(watch("left", 1), ".");
    assert_true(lt_input_axis("left", "right") == 0);
    tilt(SDL_CONTROLLER_AXIS_LEFTX, -0.6f);
    assert_string_equal(watch("left", 1), "P");
    assert_float_equal(lt_input_axis("left", "right"), -0.5, 0.01);
    for (int i = 0; i < 4; i++) {
        tilt(SDL_CONTROLLER_AXIS_LEFTX, i % 2 ? -0.52f : -0.48f);
        assert_string_equal(watch("left", 1), "d");
    }
    SDL_JoystickDetachVirtual(pad_index);
}

static LtVec2 read_stick(float tilt, float degrees) {
    LtVec2 at = lt_vec2_rotate(lt_vec2(tilt, 0), degrees);
    pad_set(play_input(), 7, control_named("PadStickRight"), at.x);
    pad_set(play_input(), 7, control_named("PadStickDown"), at.y);
    step();
    return lt_vec2(lt_input_axis("left", "right"), lt_input_axis("up", "down"));
}

TEST(a_stick_keeps_its_direction_and_has_a_round_dead_zone) {
    for (int degrees = 0; degrees <= 90; degrees += 10) {
        LtVec2 way = lt_vec2_rotate(lt_vec2(1, 0), (float)degrees);
        assert_true(lt_vec2_distance(read_stick(1, (float)degrees), way) < 1e-4f);
        assert_true(lt_vec2_distance(read_stick(0.6f, (float)degrees), lt_vec2_scale(way, 0.5f)) <
                    1e-4f);
        assert_true(lt_vec2_length(read_stick(0.19f, (float)degrees)) == 0);
    }
}

static void press_on(int pad, bool down) {
    SDL_PushEvent(&(SDL_Event){.cbutton = {down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                           .which = pad, SDL_CONTROLLER_BUTTON_A, down}});
}

TEST(a_button_is_held_until_every_pad_has_let_go) {
    press_on(11, true);
    press_on(12, true);
    press_on(11, false);
    assert_string_equal(watch("jump", 3), "Pdd");
    press_on(12, false);
    assert_string_equal(watch("jump", 2), "R.");
}

TEST(text_input_is_on_only_for_a_game_that_reads_it) {
    play_steps(1);
    Platform *own = platform_open(false);
    platform_poll(own, play_input());
    assert_false(SDL_IsTextInputActive());
    lt_input_text();
    platform_poll(own, play_input());
    assert_true(SDL_IsTextInputActive());
    platform_close(own);
}

static int open_window(void **state G_GNUC_UNUSED) {
    play_use_display();
    play_nodes("%s", "");
    platform = platform_open(false);
    return platform ? 0 : -1;
}

static int close_window(void **state G_GNUC_UNUSED) {
    platform_close(platform);
    return 0;
}

static int start_empty(void **state G_GNUC_UNUSED) {
    platform_poll(platform, play_input());
    play_nodes("%s", "");
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, start_empty)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_held_key_is_pressed_once_however_it_repeats),
        CASE(two_taps_between_steps_are_two_presses),
        CASE(an_action_is_down_while_any_of_its_keys_is),
        CASE(keys_have_the_names_of_their_places),
        CASE(a_misspelt_action_or_key_is_up_and_warns_once_with_advice),
        CASE(the_pointer_is_on_the_screen_and_in_the_world_and_the_wheel_lasts_a_step),
        CASE(a_burst_of_typed_text_arrives_whole_and_in_whole_characters),
        CASE(a_gamepad_works_once_plugged_in_and_lets_go_when_pulled_out),
        CASE(a_stick_has_a_dead_zone_gives_a_share_and_does_not_tap_by_trembling),
        CASE(a_stick_keeps_its_direction_and_has_a_round_dead_zone),
        CASE(a_button_is_held_until_every_pad_has_let_go),
        CASE(text_input_is_on_only_for_a_game_that_reads_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
