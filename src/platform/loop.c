#include "platform/loop.h"

#include "game/clock.h"
#include "platform/platform.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

typedef struct {
    const LoopOptions *options;
    Platform *platform; // NULL when headless.
    Renderer *renderer;
    InputBuffer input;
    Clock clock;
    Frame frame;
    FrameStyle style;
    int64_t steps_done;
    double last_frame;
} Loop;

static volatile sig_atomic_t asked_to_stop;

// A second signal is not caught, so it ends even a game that is stuck in a hook.
static void on_signal(int number) {
    asked_to_stop = true;
    signal(number, SIG_DFL);
}

static void smooth(float *shown, double seconds) {
    float milliseconds = (float)(seconds * 1000);
    *shown = *shown > 0 ? lt_lerp(*shown, milliseconds, 0.1f) : milliseconds;
}

static bool take_toggle(InputBuffer *input, Control key) {
    bool toggled = input->presses[key] % 2;
    input->presses[key] = 0;
    return toggled;
}

static void take_debug_keys(Loop *loop) {
    bool was_frozen = loop->style.frozen;
    loop->style.frozen ^= take_toggle(&loop->input, CONTROL_F2);
    loop->style.debug ^= take_toggle(&loop->input, CONTROL_F3);
    if (was_frozen) {
        input_buffer_skip(&loop->input);
    }
}

static void follow_sounds(const Loop *loop) {
    if (loop->platform) {
        platform_sound(loop->platform, loop->style.frozen);
    }
}

static void run_steps(Loop *loop, double seconds) {
    bool counted = loop->options->steps >= 0;
    int due = counted ? 1 : loop->style.frozen ? 0 : clock_advance(&loop->clock, seconds);
    for (; due > 0 && !world->quitting; due--, loop->steps_done++) {
        double start = platform_seconds();
        InputFrame input = input_buffer_take(&loop->input);
        game_step(&input);
        smooth(&loop->style.times.step, platform_seconds() - start);
        follow_sounds(loop); // A short sound may begin and end within one slow frame.
    }
    loop->style.blend = counted || loop->style.frozen ? 1 : loop->clock.owed;
}

static Layout draw(Loop *loop) {
    double start = platform_seconds();
    Layout layout = platform_layout(loop->platform);
    loop->style.scale = layout.scale;
    game_draw(&loop->frame, &loop->style);
    renderer_draw(loop->renderer, &loop->frame, layout);
    if (!loop->style.frozen) {
        smooth(&loop->style.times.draw, platform_seconds() - start);
    }
    return layout;
}

static bool is_over(const Loop *loop) {
    return asked_to_stop || world->quitting || loop->steps_done == loop->options->steps;
}

// False once the game is over. The last frame is left for `finish` to draw.
static bool run_frame(Loop *loop) {
    const LoopOptions *options = loop->options;
    if (is_over(loop) || (loop->platform && !platform_poll(loop->platform, &loop->input))) {
        return false;
    }
    take_debug_keys(loop);
    if (options->between_steps) {
        options->between_steps(options->user);
    }
    double now = platform_seconds(), seconds = now - loop->last_frame;
    loop->last_frame = now;
    if (!loop->style.frozen) {
        smooth(&loop->style.times.frame, seconds);
    }
    run_steps(loop, seconds);
    if (is_over(loop)) {
        return false;
    }
    if (loop->platform) {
        follow_sounds(loop);
        draw(loop);
        platform_present(loop->platform);
    } else if (options->steps < 0) {
        platform_sleep(now + (1 - loop->clock.owed) * STEP_SECONDS - platform_seconds());
    }
    return true;
}

static bool finish(Loop *loop) {
    const char *path = loop->options->screenshot;
    loop->style.blend = 1;
    Layout layout = draw(loop);
    bool ok = !path || renderer_save_picture(layout, path);
    if (!ok) {
        lt_log(LT_LOG_ERROR, "cannot write the screenshot '%s' (%s); choose another place", path,
               strerror(errno));
    }
    platform_present(loop->platform);
    return ok;
}

bool loop_run(const LoopOptions *options) {
    Loop loop = {options, .style = {.debug = options->debug, .frozen = options->paused}};
    if (!options->headless) {
        loop.platform = platform_open(!options->no_vsync && options->steps < 0);
        loop.renderer = loop.platform ? renderer_create() : NULL;
    }
    bool ok = options->headless || loop.renderer;
    if (ok) {
        signal(SIGINT, on_signal);
        signal(SIGTERM, on_signal);
        loop.last_frame = platform_seconds();
        while (run_frame(&loop)) {
        }
        ok = options->headless || finish(&loop);
    }
    frame_free(&loop.frame);
    renderer_free(loop.renderer);
    platform_close(loop.platform);
    return ok;
}
