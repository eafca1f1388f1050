// A canvas in a browser. The page (player/page) listens to the devices, and calls `web_*` here.
#include "runtime/platform/platform.h"

#include "runtime/platform/web/page.h"
#include "runtime/world/pads.h"
#include "runtime/world/settings.h"

#include <emscripten.h>
#include <emscripten/html5.h>

enum { SOUND_FRAMES = 4096 };

struct Platform {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    InputBuffer *input; // From the first frame on. Events come between frames.
    Mixer mixer;
};

static Platform only;

double platform_seconds(void) {
    return emscripten_get_now() / 1000;
}

void platform_sleep(double seconds) {
    (void)seconds; // The browser paces the frames.
}

Platform *platform_open(bool vsync) {
    (void)vsync;
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false; // The renderer has its own targets.
    only.context = emscripten_webgl_create_context("#game", &wanted);
    if (!only.context || emscripten_webgl_make_context_current(only.context) != 0) {
        lt_log(LT_LOG_ERROR, "this game needs WebGL 2; turn on graphics acceleration in the "
                             "browser's settings, or use a newer browser");
        return NULL;
    }
    VEC_EACH (settings->actions, action) {
        for (int i = 0; i < action->count; i++) {
            page_offer_control(control_name(action->controls[i]));
        }
    }
    return &only;
}

void platform_close(Platform *platform) {
    if (platform) {
        platform->input = NULL;
        mixer_free(&platform->mixer);
    }
}

Layout platform_layout(const Platform *platform) {
    int width = 1, height = 1;
    emscripten_webgl_get_drawing_buffer_size(platform->context, &width, &height);
    return layout_for(width, height);
}

void platform_filter_events(Platform *platform, bool (*take)(void *user, const UiEvent *event),
                            void *user) {
    (void)platform, (void)take, (void)user; // No tool runs in a browser.
}

bool platform_poll(Platform *platform, InputBuffer *input) {
    platform->input = input;
    page_fit(settings->logical_size.x, settings->logical_size.y, settings->scaling == SCALING_WHOLE,
             settings->aspect == ASPECT_EXPAND);
    return true;
}

void platform_present(Platform *platform) {
    (void)platform; // The browser shows the canvas once the frame's call returns.
}

void platform_sound(Platform *platform, bool silent) {
    static float samples[2 * SOUND_FRAMES];
    int wanted = page_sound_wanted();
    if (wanted >= 0) {
        platform->mixer.silent = silent;
        mixer_follow(&platform->mixer);
    }
    for (; wanted > 0; wanted -= SOUND_FRAMES) {
        int frames = wanted < SOUND_FRAMES ? wanted : SOUND_FRAMES;
        mixer_fill(&platform->mixer, samples, (size_t)frames);
        page_sound_play(samples, frames, MIXER_RATE);
    }
}

EMSCRIPTEN_KEEPALIVE void web_set_control(const char *name, float strength, int pad) {
    Control control = only.input ? control_named(name) : CONTROL_NONE;
    if (control >= CONTROL_PAD) {
        pad_set(only.input, pad, control, strength);
    } else if (control) {
        input_buffer_set(only.input, control, strength > 0);
    }
}

EMSCRIPTEN_KEEPALIVE void web_type(const char *text) {
    if (only.input) {
        input_buffer_type(only.input, text);
    }
}

// In fractions of the canvas.
EMSCRIPTEN_KEEPALIVE void web_point(float x, float y) {
    if (only.input) {
        Layout layout = platform_layout(&only);
        only.input->frame.pointer =
            layout_to_logical(layout, lt_vec2(x * layout.window_width, y * layout.window_height));
    }
}

EMSCRIPTEN_KEEPALIVE void web_turn_wheel(float x, float y) {
    if (only.input) {
        only.input->frame.wheel = lt_vec2_add(only.input->frame.wheel, lt_vec2(x, y));
    }
}
