// Several players, their devices, rebinding, and what a control is called.
#include "support/play.h"

#include "runtime/world/input/pads.h"
#include "runtime/world/outputs.h"

#define SHARES                                                                                     \
    "[[keyboard]]\nleft = ['A']\nright = ['D']\njump = ['Space']\n"                                \
    "[[keyboard]]\nleft = ['Left']\nright = ['Right']\njump = ['Enter']\n"

static const char *heard;

typedef struct {
    LtNode node;
    bool captures;
} Host;

static void host_joined(Host *self G_GNUC_UNUSED, const LtPlayerJoined *event) {
    heard = format("%s+%d", heard, event->player);
}

static void host_pad(Host *self G_GNUC_UNUSED, const LtPadChanged *event) {
    heard = format("%s%s%d", heard, event->unplugged ? " out" : " in", event->player);
}

static void host_setup(Host *self) {
    lt_event_listen(self, LtPlayerJoined, host_joined);
    lt_event_listen(self, LtPadChanged, host_pad);
}

static void host_update(Host *self, float dt G_GNUC_UNUSED) {
    const char *key = self->captures ? lt_key_capture() : NULL;
    heard = format("%s%s", heard, key ? key : "");
    self->captures &= !key;
}

LT_NODE_TYPE(Host, LtNode, .setup = host_setup, .update = host_update);

static void start(const char *settings) {
    fresh_data_folder();
    play_settings(settings);
    play_nodes("<node kind='Host'/>");
    heard = "";
    play_steps(1);
}

static void key(const char *name, bool down) {
    input_buffer_press_key(play_input(), (KeyPress){.control = down ? control_named(name) : 0});
    input_buffer_set(play_input(), control_named(name), down);
    play_steps(1);
}

static void plug(int id, Device device) {
    pad_plug_in(play_input(), id, (uint64_t)id % 100, device);
}

static void push(int id, const char *name, float strength) {
    pad_set(play_input(), id, control_named(name), strength);
    play_steps(1);
}

TEST(with_no_joining_each_pad_is_a_player_and_plain_calls_hear_all) {
    start("");
    for (int id = 1; id <= LT_MAX_PLAYERS; id++) {
        plug(id, DEVICE_PAD);
    }
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        push(player + 1, "PadA", 1);
        for (int other = 0; other < LT_MAX_PLAYERS; other++) {
            assert_int_equal(lt_input_pressed_for(other, "jump"), other == player);
        }
        assert_true(lt_input_pressed("jump"));
        push(player + 1, "PadA", 0);
        assert_true(lt_input_released_for(player, "jump"));
    }
    key("Space", true);
    assert_true(lt_input_down_for(0, "jump") && !lt_input_down_for(1, "jump"));
    assert_false(lt_input_down_for(-1, "jump") || lt_input_down_for(LT_MAX_PLAYERS, "jump"));
}

TEST(a_stick_is_a_vector_that_keeps_its_direction_and_is_never_longer_than_one) {
    start("");
    plug(1, DEVICE_PAD);
    push(1, "PadStickRight", 0.1f);
    assert_true(lt_input_vector_for(0, "left", "right", "up", "down").x == 0);
    push(1, "PadStickRight", 0.8f);
    push(1, "PadStickDown", 0.4f);
    LtVec2 way = lt_input_vector_for(0, "left", "right", "up", "down");
    assert_float_equal(way.y / way.x, 0.5, 0.02);
    push(1, "PadStickRight", 1);
    push(1, "PadStickDown", 1);
    assert_float_equal(lt_vec2_length(lt_input_vector("left", "right", "up", "down")), 1, 0.01);
}

TEST(pads_and_shares_of_the_keyboard_join_in_the_order_of_their_presses) {
    start(SHARES);
    plug(1, DEVICE_PAD);
    plug(2, DEVICE_PLAYSTATION);
    lt_input_allow_joining(3, "jump");
    play_steps(1);
    assert_false(lt_input_has_player(0));
    key("Left", true);
    assert_string_equal(heard, "");
    key("Enter", true);
    assert_false(lt_input_pressed_for(0, "jump"));
    assert_true(lt_input_axis_for(0, "left", "right") == -1);
    push(2, "PadA", 1);
    key("Space", true);
    push(1, "PadA", 1);
    assert_string_equal(heard, "+0+1+2");
    assert_false(lt_input_has_player(3));
    assert_string_equal(lt_input_hint_for(0, "jump"), "Enter");
    assert_string_equal(lt_input_hint_for(1, "jump"), "Cross");
    assert_string_equal(lt_input_hint_for(2, "jump"), "Space");
    assert_true(lt_input_axis_for(2, "left", "right") == 0);

    lt_input_remove_player(1);
    push(1, "PadA", 0);
    push(1, "PadA", 1);
    assert_string_equal(heard, "+0+1+2+1");
    lt_scene_restart();
    play_steps(2);
    assert_true(lt_input_down_for(1, "jump"));
}

TEST(a_pad_that_comes_back_keeps_its_place) {
    start("");
    lt_input_allow_joining(4, NULL);
    for (int id = 1; id <= 3; id++) {
        plug(id, DEVICE_PAD);
        push(id, "PadA", 1);
    }
    pad_unplug(play_input(), 1);
    pad_unplug(play_input(), 2);
    play_steps(1);
    assert_true(lt_input_is_unplugged(0) && lt_input_has_player(0));
    assert_false(lt_input_down_for(0, "jump"));
    plug(102, DEVICE_PAD); // The second, under a new id.
    push(102, "PadA", 1);
    assert_true(lt_input_down_for(1, "jump") && lt_input_is_unplugged(0));
    plug(7, DEVICE_PAD); // Another pad stands in.
    push(7, "PadA", 1);
    assert_true(lt_input_down_for(0, "jump"));
    assert_string_equal(heard, "+0+1+2 out0 out1 in1 in0");
}

TEST(a_rumble_is_for_one_player_or_all_and_is_asked_once) {
    start("");
    lt_input_rumble(2, 0.5f, 0.25f);
    assert_true(outputs.rumbles[2].strength == 0.5f && !outputs.rumbles[1].is_asked);
    play_steps(1);
    assert_false(outputs.rumbles[2].is_asked);
    lt_input_rumble(-1, 9, 1);
    assert_true(outputs.rumbles[0].strength == 1 && outputs.rumbles[7].strength == 1);
}

TEST(a_captured_press_reaches_no_action) {
    start("");
    lt_find(Host)->captures = true;
    play_steps(1);
    key("Space", true);
    assert_string_equal(heard, "Space");
    play_steps(2);
    assert_false(lt_input_down("jump") || lt_key_down("Space"));
    key("Space", false);
    key("Space", true);
    assert_true(lt_input_pressed("jump"));
}

TEST(rebinding_swaps_keys_and_is_kept_with_the_options) {
    start("[input]\njump = ['Space', 'PadA']\nfire = ['F', 'PadX']");
    lt_input_rebind("jump", "F", 0);
    lt_input_rebind("fire", "PadY", 0);
    assert_string_equal(lt_input_binding("fire", LT_DEVICE_KEYBOARD, 0), "Space");
    key("F", true);
    assert_true(lt_input_down("jump") && lt_input_down_for(0, "jump") && !lt_input_down("fire"));
    assert_true(lt_options_save());

    play_close();
    play_nodes("%s", "");
    play_steps(1);
    assert_string_equal(lt_input_hint("jump"), "F");
    assert_string_equal(lt_input_binding("fire", LT_DEVICE_PAD, 0), "PadY");
    lt_input_reset_bindings();
    assert_string_equal(lt_input_hint("jump"), "Space");
}

TEST(hints_fit_the_last_device_and_the_keyboards_layout) {
    start("[input]\nup = ['W', 'PadUp']");
    input_buffer_label(play_input(), control_named("W"), 'z');
    play_steps(1);
    assert_string_equal(lt_input_hint("up"), "Z");
    plug(1, DEVICE_NINTENDO);
    push(1, "PadA", 1);
    assert_int_equal(lt_input_device(), LT_DEVICE_PAD);
    assert_string_equal(lt_input_hint("jump"), "B");
    input_buffer_touch(play_input(), 5, lt_vec2(1, 1), true);
    play_steps(1);
    assert_int_equal(lt_input_device(), LT_DEVICE_TOUCH);
    key("K", true);
    assert_string_equal(lt_input_hint("jump"), "Space");
}

TEST(several_touches_keep_their_ids_and_a_short_tap_is_seen) {
    start("");
    LtTouch touches[LT_MAX_TOUCHES];
    input_buffer_touch(play_input(), 40, lt_vec2(1, 2), true);
    input_buffer_touch(play_input(), 41, lt_vec2(3, 4), true);
    input_buffer_touch(play_input(), 41, lt_vec2(3, 4), false);
    play_steps(1);
    assert_int_equal(lt_touches(touches, LT_MAX_TOUCHES), 2);
    assert_true(touches[0].pressed && touches[1].pressed && touches[0].id != touches[1].id);
    int first = touches[0].id;
    input_buffer_touch(play_input(), 40, lt_vec2(9, 2), true);
    play_steps(1);
    assert_int_equal(lt_touches(touches, LT_MAX_TOUCHES), 2);
    assert_true(touches[0].id == first && touches[0].position.x == 9 && touches[1].released);
    play_steps(1);
    assert_int_equal(lt_touches(touches, LT_MAX_TOUCHES), 1);
}

TEST(a_hint_names_the_keys_that_join_and_no_rebinding_takes_a_players_last_key) {
    start(SHARES);
    assert_string_equal(lt_input_hint("jump"), "Space / Enter");
    lt_input_rebind("run", "Enter", 1);
    assert_string_equal(lt_input_hint("jump"), "Space / Enter");
    assert_string_equal(lt_input_hint("run"), "Left Shift");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_joining_each_pad_is_a_player_and_plain_calls_hear_all),
        cmocka_unit_test(a_stick_is_a_vector_that_keeps_its_direction_and_is_never_longer_than_one),
        cmocka_unit_test(pads_and_shares_of_the_keyboard_join_in_the_order_of_their_presses),
        cmocka_unit_test(a_pad_that_comes_back_keeps_its_place),
        cmocka_unit_test(a_rumble_is_for_one_player_or_all_and_is_asked_once),
        cmocka_unit_test(a_captured_press_reaches_no_action),
        cmocka_unit_test(rebinding_swaps_keys_and_is_kept_with_the_options),
        cmocka_unit_test(hints_fit_the_last_device_and_the_keyboards_layout),
        cmocka_unit_test(several_touches_keep_their_ids_and_a_short_tap_is_seen),
        cmocka_unit_test(a_hint_names_the_keys_that_join_and_no_rebinding_takes_a_players_last_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
