// What a game hears of its window, and how it goes from scene to scene.
#include "support/picture.h"
#include "support/play.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/preloading.h"
#include "runtime/game/clock.h"
#include "runtime/platform/loop.h"
#include "runtime/world/outputs.h"

static const char *heard;

typedef struct {
    LtNode node;
    bool asks_first;
} Keeper;

static void keeper_focus(Keeper *self G_GNUC_UNUSED, const LtFocusChanged *event) {
    heard = format("%s%s ", heard, event->focused ? "in" : "out");
}

static void keeper_quit(Keeper *self, const LtQuitRequested *event) {
    heard = format("%squit ", heard);
    if (self->asks_first && event->can_delay) {
        lt_quit_delay();
    }
}

static void keeper_paste(Keeper *self G_GNUC_UNUSED, const LtClipboardRead *event) {
    heard = event->text;
}

static void keeper_setup(Keeper *self) {
    heard = "";
    lt_event_listen(self, LtFocusChanged, keeper_focus);
    lt_event_listen(self, LtQuitRequested, keeper_quit);
    lt_event_listen(self, LtClipboardRead, keeper_paste);
}

LT_NODE_TYPE(Keeper, LtNode, .setup = keeper_setup);

TEST(even_a_short_loss_of_the_focus_is_heard) {
    play_nodes("<node kind='Keeper'/>");
    play_steps(1);
    latch_set(&play_input()->unfocused, true);
    latch_set(&play_input()->unfocused, false);
    play_steps(3);
    assert_string_equal(heard, "out in ");
}

TEST(a_game_hears_a_request_to_quit_and_may_delay_it) {
    play_nodes("<node kind='Keeper'/>");
    Loop loop;
    LoopOptions options = {.headless = true, .steps = -1};
    loop_open(&loop, &options);
    lt_find(Keeper)->asks_first = true;
    assert_false(loop_ask_to_close(&loop));
    lt_find(Keeper)->asks_first = false;
    assert_true(loop_ask_to_close(&loop));
    loop_close(&loop);
    assert_string_equal(heard, "quit quit ");
}

TEST(the_clipboard_comes_as_an_event_of_valid_text) {
    play_nodes("<node kind='Keeper'/>");
    lt_clipboard_request();
    assert_true(outputs.wants_clipboard);
    input_buffer_paste(play_input(), "a\nb\xff");
    play_steps(1);
    assert_string_equal(heard, "a\nb\ufffd");
}

static int steps_in(double seconds) {
    Clock clock = {0};
    uint64_t before = lt_step();
    for (int frame = 0; frame < seconds * 120; frame++) {
        for (clock_add(&clock, 1.0 / 120); clock_take_step(&clock);) {
            play_steps(1);
        }
    }
    return (int)(lt_step() - before);
}

TEST(slow_motion_and_a_hit_stop_change_only_how_often_steps_come) {
    play_nodes("<node kind='MovingBody' name='M' velocity='60 0'/>");
    lt_time_set_scale(0.25f);
    assert_int_equal(steps_in(2), 30);
    assert_float_equal(play_node("M")->position.x, 30, 0.01);
    lt_time_set_scale(1);
    lt_hit_stop(0.5f);
    assert_int_equal(steps_in(1), 30);
    lt_time_set_scale(0.1f);
    lt_scene_set_paused(true);
    assert_int_equal(steps_in(1), 60);
}

TEST(a_fade_changes_the_scene_at_its_middle_and_loads_its_pictures_ahead) {
    picture_write(play_project(), "assets/next.png", "rg");
    write_file(play_project(), "scenes/next.xml",
               "<scene format='1'><node kind='Sprite' texture='assets/next.png'/></scene>");
    play_nodes("%s", "");
    lt_scene_fade_to("next", .seconds = 1);
    lt_scene_fade_to("elsewhere");
    while (preloading_is_busy()) {
        preloading_advance(&(const Image *){0});
    }
    assert_true(asset_is_loaded("assets/next.png"));
    play_steps(28);
    assert_string_not_equal(lt_scene_name(), "next");
    play_steps(4);
    assert_string_equal(lt_scene_name(), "next");
}

TEST(full_screen_that_the_player_has_toggled_is_kept) {
    fresh_data_folder();
    play_nodes("%s", "");
    play_input()->frame.window = WINDOW_FULL_SCREEN;
    play_steps(1);
    play_nodes("%s", "");
    assert_true(lt_window_full_screen());
    fresh_data_folder();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_a_short_loss_of_the_focus_is_heard),
        cmocka_unit_test(a_game_hears_a_request_to_quit_and_may_delay_it),
        cmocka_unit_test(the_clipboard_comes_as_an_event_of_valid_text),
        cmocka_unit_test(slow_motion_and_a_hit_stop_change_only_how_often_steps_come),
        cmocka_unit_test(a_fade_changes_the_scene_at_its_middle_and_loads_its_pictures_ahead),
        cmocka_unit_test(full_screen_that_the_player_has_toggled_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
