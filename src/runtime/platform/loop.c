#include "runtime/platform/loop.h"

#include "runtime/assets/preloading.h"
#include "runtime/world/events.h"
#include "runtime/world/outputs.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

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
    bool toggled = input->controls[key].presses % 2;
    input->controls[key].presses = 0;
    return toggled;
}

static bool is_still(const Loop *loop) {
    return loop->style.frozen || loop->held;
}

static void take_debug_keys(Loop *loop) {
    bool was_still = is_still(loop);
    loop->style.frozen ^= take_toggle(&loop->input, CONTROL_F2);
    loop->style.debug ^= take_toggle(&loop->input, CONTROL_F3);
    if (was_still) {
        input_buffer_skip(&loop->input);
    }
}

static void follow_sounds(const Loop *loop) {
    if (loop->platform) {
        platform_sound(loop->platform, is_still(loop));
    }
}

static LtVec2 screen_for_step(const Loop *loop) {
    if (!loop->platform || settings->aspect != ASPECT_EXPAND) {
        return layout_screen_for((int)settings->window.x, (int)settings->window.y);
    }
    Layout layout = platform_layout(loop->platform);
    return layout_screen_for(layout.window_width, layout.window_height);
}

void loop_step(Loop *loop) {
    const LoopTools *tools = loop->options->tools;
    double start = platform_seconds();
    loop->input.frame.screen = screen_for_step(loop);
    InputFrame input = input_buffer_take(&loop->input);
    tools && tools->step ? tools->step(tools->user, &input) : game_step(&input);
    loop->stopping |= ++loop->steps_done == loop->options->steps;
    smooth(&loop->style.times.step, platform_seconds() - start);
    follow_sounds(loop); // A short sound may begin and end within one slow frame.
    if (loop->platform) {
        platform_act(loop->platform, &loop->input);
    } else if (outputs.wants_clipboard) {
        input_buffer_paste(&loop->input, "");
    }
}

bool loop_ask_to_close(Loop *loop) {
    bool is_heard = !is_still(loop) && (events_have_listener("LtQuitRequested") || lt_menu_top());
    if (is_heard) {
        loop->input.frame.window |= WINDOW_CLOSING;
        loop_step(loop);
    }
    return !is_heard || !outputs.delays_quit;
}

static void follow_window(const Loop *loop) {
    WindowState wanted = world->window;
    wanted.size = lt_window_size();
    wanted.title = wanted.title ? wanted.title : settings->name;
    wanted.icon = wanted.icon ? wanted.icon : settings->icon;
    bool needs_pointer = is_still(loop) || (wanted.pointer == LT_POINTER_CAPTURED && lt_menu_top());
    wanted.pointer = needs_pointer ? LT_POINTER_SHOWN : wanted.pointer;
    platform_window(loop->platform, wanted);
}

static void load_ahead(const Loop *loop) {
    const double share_of_frame = 0.003;
    for (double end = platform_seconds() + share_of_frame;
         preloading_is_busy() && platform_seconds() < end;) {
        const Image *ready = NULL;
        bool has_moved_on = preloading_advance(&ready);
        if (ready && loop->renderer) {
            renderer_upload(loop->renderer, ready);
        }
        end = has_moved_on ? end : 0;
    }
}

static bool is_over(const Loop *loop) {
    return asked_to_stop || world->quitting || loop->stopping;
}

static void run_steps(Loop *loop, double seconds) {
    bool counted = loop->options->steps >= 0;
    if (!counted && !is_still(loop)) {
        clock_add(&loop->clock, seconds);
    }
    for (bool is_first = true;
         !is_over(loop) && !is_still(loop) && (counted ? is_first : clock_take_step(&loop->clock));
         is_first = false) {
        loop_step(loop);
    }
    loop->style.blend = counted || is_still(loop) ? 1 : clock_blend(&loop->clock);
}

static Layout draw(Loop *loop) {
    const LoopTools *tools = loop->options->tools;
    double start = platform_seconds();
    Layout layout = platform_layout(loop->platform);
    loop->style.scale = layout.scale;
    tools && tools->draw ? tools->draw(tools->user, &loop->frame, &loop->style, layout)
                         : game_draw(&loop->frame, &loop->style);
    loop->drawing_since = platform_seconds();
    if (loop->draws_for_file || loop->options->steps >= 0) {
        loop->draw_calls = renderer_draw(loop->renderer, &loop->frame, layout);
    } else {
        loop->draw_calls =
            renderer_draw_in_time(loop->renderer, &loop->frame, layout, loop->drawing_seconds);
    }
    if (!is_still(loop)) {
        smooth(&loop->style.times.draw, platform_seconds() - start);
    }
    return layout;
}

bool loop_save_picture(Loop *loop, const char *path) {
    loop->style.blend = 1;
    loop->draws_for_file = path != NULL;
    Layout layout = draw(loop);
    loop->draws_for_file = false;
    return !path || renderer_save_picture(layout, path);
}

// The last frame is left for `finish` to draw.
bool loop_frame(Loop *loop) {
    const LoopTools *tools = loop->options->tools;
    if (is_over(loop) || (loop->platform && !platform_poll(loop->platform, &loop->input) &&
                          loop_ask_to_close(loop))) {
        return false;
    }
    if (!loop->options->is_shipped) {
        take_debug_keys(loop);
    }
    if (tools && tools->between_steps) {
        tools->between_steps(tools->user, loop);
    }
    double now = platform_seconds(), seconds = now - loop->last_frame;
    loop->last_frame = now;
    if (!is_still(loop)) {
        smooth(&loop->style.times.frame, seconds);
    }
    run_steps(loop, seconds);
    if (is_over(loop)) {
        return false;
    }
    load_ahead(loop);
    if (loop->platform) {
        follow_window(loop);
        follow_sounds(loop);
        draw(loop);
        platform_present(loop->platform);
        loop->drawing_seconds = platform_seconds() - loop->drawing_since;
    } else if (loop->options->steps < 0 || is_still(loop)) {
        double due = is_still(loop) ? STEP_SECONDS : clock_seconds_to_step(&loop->clock);
        double spare = now + due - platform_seconds();
        tools && tools->rest ? tools->rest(tools->user, spare) : platform_sleep(spare);
    }
    return true;
}

static bool finish(Loop *loop) {
    const char *path = loop->options->screenshot;
    bool ok = loop_save_picture(loop, path);
    if (!ok) {
        lt_log(LT_LOG_ERROR, "cannot write the screenshot '%s' (%s); choose another place", path,
               strerror(errno));
    }
    platform_present(loop->platform);
    return ok;
}

bool loop_open(Loop *loop, const LoopOptions *options) {
    *loop = (Loop){options, .style = {.debug = options->debug, .frozen = options->paused},
                   .stopping = options->steps == 0};
    if (!options->headless) {
        loop->platform = platform_open(!options->no_vsync && options->steps < 0);
        loop->renderer = loop->platform ? renderer_create() : NULL;
    }
    if (loop->platform) {
        follow_window(loop);
    }
    if (loop->platform && options->tools && options->tools->take_event) {
        platform_filter_events(loop->platform, options->tools->take_event, options->tools->user);
    }
    loop->last_frame = platform_seconds();
    return options->headless || loop->renderer;
}

void loop_close(Loop *loop) {
    frame_free(&loop->frame);
    renderer_free(loop->renderer);
    platform_close(loop->platform);
}

bool loop_run(const LoopOptions *options) {
    Loop loop;
    bool ok = loop_open(&loop, options);
    if (ok) {
        signal(SIGINT, on_signal);
        signal(SIGTERM, on_signal);
        while (loop_frame(&loop)) {
        }
        ok = options->headless || finish(&loop);
    }
    loop_close(&loop);
    return ok;
}
