// A canvas in a browser. The page (player/page) listens to the devices, and calls `web_*` here.
#include "runtime/platform/platform.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/pixels.h"
#include "runtime/platform/web/page.h"
#include "runtime/world/input/pads.h"
#include "runtime/world/input/players.h"
#include "runtime/world/outputs.h"

#include <emscripten.h>
#include <emscripten/html5.h>
#include <stdlib.h>

enum { SOUND_FRAMES = 4096 };

struct Platform {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    InputBuffer *input; // Events come between frames.

    Mixer mixer;
    WindowState shown;
    float scale; // At which its cursor was made.
};

static InputBuffer unheard; // Until the first frame, and in a game with no picture.
static Platform only = {.input = &unheard};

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
        for (int i = 0; i < action->controls->count; i++) {
            page_offer_control(control_name(action->controls->items[i]));
        }
    }
    return &only;
}

void platform_close(Platform *platform) {
    if (platform) {
        platform->input = &unheard;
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
    bool is_first = platform->input == &unheard;
    platform->input = input;
    if (is_first) {
        page_describe();
    }
    page_fit(settings->logical_size.x, settings->logical_size.y, settings->scaling == SCALING_WHOLE,
             settings->aspect == ASPECT_EXPAND);
    LtRect menu = lt_menu_top() ? lt_widget_rect(lt_menu_top()) : (LtRect){0};
    LtVec2 screen = lt_screen_size();
    page_avoid(menu.x / screen.x, menu.y / screen.y, menu.width / screen.x, menu.height / screen.y);
    return true;
}

static void show_picture(bool is_cursor, const Image *image, float scale, LtVec2 spot) {
    Image own = image ? pixels_fitted(image, scale, LARGEST_ICON) : (Image){0};
    spot = lt_vec2_scale(spot, image ? (float)own.width / (float)image->width : 0);
    page_picture(is_cursor, own.pixels, own.width, own.height, spot.x, spot.y);
    free(own.pixels);
}

void platform_window(Platform *platform, WindowState wanted) {
    const WindowState shown = platform->shown;
    float scale = platform_layout(platform).scale;
    if (wanted.title != shown.title || wanted.full_screen != shown.full_screen ||
        wanted.pointer != shown.pointer) {
        page_window(wanted.title, wanted.full_screen, wanted.pointer);
    }
    if (wanted.icon != shown.icon) {
        show_picture(false, asset_image(wanted.icon), INFINITY, (LtVec2){0});
    }
    if (wanted.cursor != shown.cursor || (wanted.cursor && scale != platform->scale) ||
        lt_vec2_distance(wanted.hotspot, shown.hotspot) > 0) {
        show_picture(true, asset_image(wanted.cursor), scale, wanted.hotspot);
    }
    platform->shown = wanted;
    platform->scale = scale;
}

void platform_act(Platform *platform, InputBuffer *input) {
    for (int place = 0; place < MOST_PADS; place++) {
        int player = input->pads[place].is_plugged_in ? player_of(input, SOURCE_PAD + place) : -1;
        if (player >= 0 && outputs.rumbles[player].is_asked) {
            page_rumble(input->pads[place].id, outputs.rumbles[player].strength,
                        outputs.rumbles[player].seconds);
        }
    }
    if (outputs.copied) {
        page_copy(outputs.copied);
    }
    if (outputs.wants_clipboard) {
        page_ask_for_clipboard();
    }
    Layout layout = platform_layout(platform);
    page_edit(outputs.is_editing,
              ((float)layout.x + outputs.caret.x * layout.scale) / (float)layout.window_width,
              ((float)layout.y + outputs.caret.y * layout.scale) / (float)layout.window_height);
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

#define FROM_PAGE EMSCRIPTEN_KEEPALIVE void

FROM_PAGE web_set_control(const char *name, float strength, int pad) {
    Control control = control_named(name);
    if (control >= CONTROL_PAD) {
        if (!pad && strength > 0) { // The controls on a touch screen.
            pad_plug_in(only.input, pad, 0, DEVICE_TOUCH);
        }
        pad_set(only.input, pad, control, strength);
    } else if (control) {
        input_buffer_set(only.input, control, strength > 0);
    }
}

FROM_PAGE web_press_key(const char *name, int symbol, bool repeats, bool ctrl, bool shift) {
    if (control_named(name)) {
        input_buffer_press_key(only.input,
                               (KeyPress){control_named(name), symbol, repeats, ctrl, shift});
    }
}

FROM_PAGE web_label_key(const char *name, int letter) {
    input_buffer_label(only.input, control_named(name), (uint32_t)letter);
}

FROM_PAGE web_plug_pad(int pad, int identity, Device device) {
    device ? pad_plug_in(only.input, pad, (uint32_t)identity, device) : pad_unplug(only.input, pad);
}

FROM_PAGE web_type(const char *text) {
    input_buffer_type(only.input, text);
}

FROM_PAGE web_compose(const char *text) {
    input_buffer_compose(only.input, text);
}

FROM_PAGE web_paste(const char *text) {
    input_buffer_paste(only.input, text);
}

FROM_PAGE web_offer_language(const char *code) {
    input_buffer_offer_language(only.input, code);
}

FROM_PAGE web_window(bool has_focus, bool is_full_screen) {
    latch_set(&only.input->unfocused, !has_focus);
    only.input->frame.window = WINDOW_IN_PAGE | (is_full_screen ? WINDOW_FULL_SCREEN : 0);
}

// From fractions of the canvas.
static LtVec2 logical_place(float x, float y) {
    Layout layout = platform_layout(&only);
    return layout_to_logical(
        layout, lt_vec2(x * (float)layout.window_width, y * (float)layout.window_height));
}

FROM_PAGE web_point(float x, float y, bool is_mouse_pressed) {
    only.input->frame.pointer = logical_place(x, y);
    only.input->frame.device = is_mouse_pressed ? DEVICE_KEYBOARD : only.input->frame.device;
}

FROM_PAGE web_move_captured(float x, float y) {
    only.input->frame.motion = lt_vec2_add(only.input->frame.motion, lt_vec2(x, y));
}

FROM_PAGE web_touch(int finger, float x, float y, bool down) {
    input_buffer_touch(only.input, finger, logical_place(x, y), down);
}

FROM_PAGE web_turn_wheel(float x, float y) {
    only.input->frame.wheel = lt_vec2_add(only.input->frame.wheel, lt_vec2(x, y));
}
