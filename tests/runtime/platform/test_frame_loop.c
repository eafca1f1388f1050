// The real frame loop and window, on a clock and a sound device that this program plays itself.
#include "support/play.h"

#include "runtime/game/clock.h"
#include "runtime/platform/loop.h"
#include "support/wav.h"

#include <SDL.h>

static double now;
static SDL_AudioSpec speaker;

// These take the place of SDL's own.
Uint64 SDL_GetPerformanceFrequency(void) {
    return 1000000000;
}

Uint64 SDL_GetPerformanceCounter(void) {
    return (Uint64)(now * 1e9);
}

void SDL_Delay(Uint32 ms) {
    now += ms / 1000.0;
}

SDL_AudioDeviceID SDL_OpenAudioDevice(const char *device G_GNUC_UNUSED, int iscapture G_GNUC_UNUSED,
                                      const SDL_AudioSpec *desired,
                                      SDL_AudioSpec *obtained G_GNUC_UNUSED,
                                      int allowed_changes G_GNUC_UNUSED) {
    speaker = *desired;
    return 1;
}

typedef struct {
    LtNode node;
    int presses, releases;
    const char *sound; // To play in the next step.
} Counter;

static struct {
    int fps, frames, frame;
    void (*each_frame)(int frame);
    float last_x, least_stride, most_stride; // As drawn, from one frame to the next.
} show;

static void counter_update(Counter *self, float dt) {
    self->presses += lt_input_pressed("jump");
    self->releases += lt_input_released("jump");
    self->node.position.x += 600 * dt;
    lt_sound_play(self->sound, 1);
    self->sound = NULL;
}

static void counter_draw(const Counter *self G_GNUC_UNUSED) {
    float stride = lt_view().x - show.last_x;
    show.last_x = lt_view().x;
    if (show.frame > 10 && show.frame < show.frames) {
        show.least_stride = fminf(show.least_stride, stride);
        show.most_stride = fmaxf(show.most_stride, stride);
    }
}

LT_NODE_TYPE(Counter, LtNode, .update = counter_update, .draw = counter_draw);

static void pass_frame(void *user G_GNUC_UNUSED, Loop *loop G_GNUC_UNUSED) {
    now += show.fps ? 1.0 / show.fps : 0;
    if (show.frame == show.frames) {
        lt_quit();
    } else if (show.each_frame) {
        show.each_frame(show.frame);
    }
    show.frame++;
}

// With `fps` zero, time passes only while the loop sleeps.
static Counter *run(LoopOptions options, int fps, int frames, void (*each_frame)(int frame)) {
    play_nodes("<node kind='Counter'><node kind='Camera'/></node>");
    show = (__typeof__(show)){fps, frames, 0, each_frame, 0, INFINITY, -INFINITY};
    options.tools = &(LoopTools){.between_steps = pass_frame};
    options.steps = options.steps ? options.steps : -1;
    assert_true(loop_run(&options));
    return lt_find(Counter);
}

static const LoopOptions window = {.no_vsync = true}, headless = {.headless = true};

static void tap(SDL_Scancode key) {
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = key}}});
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYUP, .state = SDL_RELEASED, .keysym = {.scancode = key}}});
}

TEST(a_second_is_sixty_steps_at_any_frame_rate) {
    const int rates[] = {15, 30, 59, 60, 144, 240};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        run(window, rates[i], rates[i], NULL);
        assert_in_range(lt_step(), 59, 60);
    }
}

TEST(motion_is_drawn_evenly_at_a_frame_rate_that_steps_do_not_divide) {
    run(window, 144, 144, NULL);
    assert_float_equal(show.least_stride, 600.0f / 144, 0.01);
    assert_float_equal(show.most_stride, 600.0f / 144, 0.01);
}

static void stall(int frame) {
    now += frame == 10 ? 30 : 0;
}

TEST(after_a_stall_of_30_seconds_catch_up_is_capped) {
    run(window, 60, 20, stall);
    assert_in_range(lt_step(), 19, 19 + CLOCK_MOST_STEPS);
}

static void tap_jump_seven_times(int frame) {
    int interval = show.fps / 10 + 1;
    if (frame % interval == 0 && frame / interval < 7) {
        tap(SDL_SCANCODE_SPACE);
    }
}

TEST(each_tap_is_exactly_one_press_at_30_60_and_240_frames_a_second) {
    const int rates[] = {30, 60, 240};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        const Counter *counter = run(window, rates[i], rates[i], tap_jump_seven_times);
        assert_int_equal(counter->presses, 7);
        assert_int_equal(counter->releases, 7);
    }
}

TEST(a_headless_game_sleeps_between_steps_and_keeps_real_time) {
    double start = now;
    run(headless, 0, 600, NULL);
    assert_float_equal(lt_time(), (now - start), 0.05);
    assert_in_range(lt_step(), 590, 600);
}

TEST(a_count_of_steps_runs_exactly_and_without_waiting) {
    double start = now;
    run((LoopOptions){.headless = true, .steps = 500}, 0, 1000, NULL);
    assert_int_equal(lt_step(), 500);
    assert_true(now == start);
}

static void thaw_at_100(int frame) {
    if (frame == 100) {
        assert_int_equal(lt_step(), 0);
        tap(SDL_SCANCODE_SPACE);
        tap(SDL_SCANCODE_F2);
    }
}

TEST(a_frozen_game_owes_no_steps_and_forgets_taps) {
    const Counter *counter =
        run((LoopOptions){.paused = true, .no_vsync = true}, 60, 111, thaw_at_100);
    assert_in_range(lt_step(), 9, 10);
    assert_int_equal(counter->presses, 0);
}

static void close_at_5(int frame) {
    if (frame == 5) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}

TEST(closing_the_window_ends_the_game) {
    run(window, 60, 100, close_at_5);
    assert_int_equal(show.frame, 6);
}

static float heard[4]; // The first sample after each frame.

static void listen(int frame) {
    float samples[2 * 16];
    speaker.callback(speaker.userdata, (Uint8 *)samples, sizeof samples);
    heard[frame] = samples[0];
    lt_find(Counter)->sound = frame == 0 ? "assets/tick.wav" : NULL;
    if (frame == 1) {
        tap(SDL_SCANCODE_F2);
    }
}

TEST(a_sound_shorter_than_a_frame_is_heard_until_the_game_is_frozen) {
    wav_write(play_project(), "assets/tick.wav", (Wav){.frames = 200, .left = 0.5});
    run(window, 15, 4, listen);
    assert_true(heard[0] == 0 && heard[3] == 0);
    assert_float_equal(heard[1], 0.5, 0.01);
}

int main(void) {
    play_use_display();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_is_sixty_steps_at_any_frame_rate),
        cmocka_unit_test(motion_is_drawn_evenly_at_a_frame_rate_that_steps_do_not_divide),
        cmocka_unit_test(after_a_stall_of_30_seconds_catch_up_is_capped),
        cmocka_unit_test(each_tap_is_exactly_one_press_at_30_60_and_240_frames_a_second),
        cmocka_unit_test(a_headless_game_sleeps_between_steps_and_keeps_real_time),
        cmocka_unit_test(a_count_of_steps_runs_exactly_and_without_waiting),
        cmocka_unit_test(a_frozen_game_owes_no_steps_and_forgets_taps),
        cmocka_unit_test(closing_the_window_ends_the_game),
        cmocka_unit_test(a_sound_shorter_than_a_frame_is_heard_until_the_game_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
