#include "runtime/platform/platform.h"

#include "runtime/base/log.h"
#include "runtime/world/pads.h"
#include "runtime/world/settings.h"

#include <SDL.h>

struct Platform {
    SDL_Window *window;
    SDL_GLContext context;
    bool has_vsync;
    double frame_seconds, last_present; // The first is zero without vsync.
    double text_wanted_until;
    SDL_AudioDeviceID audio;
    Mixer mixer;
    LtVec2 size; // That the settings last asked for.
    bool (*take)(void *user, const UiEvent *event);
    void *take_user;
};

double platform_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void platform_sleep(double seconds) {
    if (seconds > 0) {
        SDL_Delay((Uint32)ceil(seconds * 1000));
    }
}

static void fill_audio(void *mixer, Uint8 *bytes, int size) {
    mixer_fill(mixer, (float *)bytes, (size_t)size / (2 * sizeof(float)));
}

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

// Left alone, ALSA writes a line to standard error for each step of its search for a device.
static void hush_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2"); // For good, as it holds the handler.
    int (*set_handler)(typeof(ignore_alsa) *) =
        alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) {
        set_handler(ignore_alsa);
    }
}

static void open_audio(Platform *platform) {
    SDL_AudioSpec format = {.freq = MIXER_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = fill_audio,
                            .userdata = &platform->mixer};
    if (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        platform->audio = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    }
    if (platform->audio) {
        SDL_PauseAudioDevice(platform->audio, false);
    } else {
        lt_log(LT_LOG_INFO, "playing without sound, as no sound device opens (%s)", SDL_GetError());
    }
}

static bool open_window(Platform *platform) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // PadA is the lowest on any pad.
    // Left alone, SDL falls back to a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 &&
         !SDL_GetHint(SDL_HINT_VIDEODRIVER))) {
        lt_log(LT_LOG_ERROR, "there is no display to open a window on; run it on a desktop, under "
                             "xvfb-run, or with --headless");
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    platform->window =
        SDL_CreateWindow(settings->name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)settings->window.x, (int)settings->window.y,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    platform->context = platform->window ? SDL_GL_CreateContext(platform->window) : NULL;
    if (!platform->context) {
        lt_log(LT_LOG_ERROR,
               "cannot open a window with OpenGL 3.3 (%s); check the graphics driver, or run with "
               "--headless",
               SDL_GetError());
    }
    return platform->context != NULL;
}

static void follow_display(Platform *platform) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(platform->window), &mode);
    platform->frame_seconds =
        platform->has_vsync ? 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60) : 0;
}

Platform *platform_open(bool vsync) {
    os_keep_freed_memory();
    Platform *platform = or_die(SDL_calloc(1, sizeof *platform));
    if (!open_window(platform)) {
        platform_close(platform);
        return NULL;
    }
    SDL_GL_SetSwapInterval(vsync);
    platform->has_vsync = vsync;
    follow_display(platform);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    hush_alsa();
    open_audio(platform);
    platform->size = settings->window;
    return platform;
}

void platform_close(Platform *platform) {
    if (!platform) {
        return;
    }
    if (platform->context) {
        SDL_GL_DeleteContext(platform->context);
    }
    if (platform->audio) {
        SDL_CloseAudioDevice(platform->audio);
    }
    // Not the audio, which would wait up to 100 ms for the thread that watches for new devices.
    SDL_QuitSubSystem(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    mixer_free(&platform->mixer);
    SDL_free(platform);
}

Layout platform_layout(const Platform *platform) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(platform->window, &width, &height);
    return layout_for(SDL_max(width, 1), SDL_max(height, 1));
}

static LtVec2 logical_pointer(const Platform *platform, int x, int y) {
    Layout layout = platform_layout(platform);
    int width = 0;
    SDL_GetWindowSize(platform->window, &width, NULL);
    float density = (float)layout.window_width / SDL_max(width, 1);
    return layout_to_logical(layout, lt_vec2(x * density, y * density));
}

static void move_axis(InputBuffer *input, int pad, int axis, int value) {
    float strength = (float)value / SDL_JOYSTICK_AXIS_MAX;
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        pad_set(input, pad, CONTROL_ANALOG + SDL_CONTROLLER_AXIS_TRIGGERLEFT + axis, strength);
    } else {
        pad_set(input, pad, CONTROL_ANALOG + 2 * axis, -strength);
        pad_set(input, pad, CONTROL_ANALOG + 2 * axis + 1, strength);
    }
}

static void handle_pad(InputBuffer *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        pad_release_all(input, event->cdevice.which);
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            pad_set(input, event->cbutton.which, CONTROL_PAD + event->cbutton.button,
                    event->cbutton.state);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(input, event->caxis.which, event->caxis.axis, event->caxis.value);
        break;
    default:
        break;
    }
}

void platform_filter_events(Platform *platform, bool (*take)(void *user, const UiEvent *event),
                            void *user) {
    platform->take = take;
    platform->take_user = user;
    // In development the focus is often in an editor.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, take ? "1" : "0");
}

static bool is_taken(const Platform *platform, const SDL_Event *event) {
    UiEvent seen = {0};
    if (event->type == SDL_KEYDOWN && (int)event->key.keysym.scancode < CONTROL_MOUSE) {
        SDL_Keysym key = event->key.keysym;
        seen = (UiEvent){UI_KEY,
                         (Control)key.scancode,
                         key.sym ? key.sym : SDLK_SCANCODE_MASK,
                         event->key.repeat,
                         key.mod & KMOD_CTRL,
                         key.mod & KMOD_SHIFT,
                         .alt = key.mod & (KMOD_ALT | KMOD_MODE)};
    } else if (event->type == SDL_TEXTINPUT) {
        seen = (UiEvent){UI_TEXT, .text = event->text.text};
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        seen = (UiEvent){UI_CLICK, CONTROL_MOUSE + event->button.button - SDL_BUTTON_LEFT,
                         .pointer = logical_pointer(platform, event->button.x, event->button.y)};
    } else if (event->type == SDL_MOUSEWHEEL) {
        seen = (UiEvent){UI_WHEEL, .wheel = event->wheel.preciseY};
    } else {
        return false;
    }
    return platform->take && platform->take(platform->take_user, &seen);
}

char *platform_clipboard(void) {
    char *text = SDL_GetClipboardText(), *copy = or_die(text_format("%s", text ? text : ""));
    SDL_free(text);
    return copy;
}

void platform_forget_accent(void) {
    SDL_Event queued[128]; // Stopping would drop the text that was typed later in this frame.
    int count = SDL_PeepEvents(queued, (int)SDL_arraysize(queued), SDL_GETEVENT, SDL_FIRSTEVENT,
                               SDL_LASTEVENT);
    SDL_ClearComposition();
    SDL_StopTextInput();
    SDL_StartTextInput();
    SDL_PeepEvents(queued, SDL_max(count, 0), SDL_ADDEVENT, 0, 0);
}

// A reload may change them.
static void follow_settings(Platform *platform) {
    if (strcmp(SDL_GetWindowTitle(platform->window), settings->name) != 0) {
        SDL_SetWindowTitle(platform->window, settings->name);
    }
    if (platform->size.x != settings->window.x || platform->size.y != settings->window.y) {
        platform->size = settings->window;
        SDL_SetWindowSize(platform->window, (int)settings->window.x, (int)settings->window.y);
    }
}

// F11 or Alt+Enter.
static bool toggles_full_screen(const Platform *platform, const SDL_Event *event) {
    SDL_Keysym key = event->key.keysym;
    bool is_asked = event->type == SDL_KEYDOWN && !event->key.repeat &&
                    (key.scancode == SDL_SCANCODE_F11 ||
                     (key.scancode == SDL_SCANCODE_RETURN && key.mod & KMOD_ALT));
    if (is_asked) {
        bool is_full = SDL_GetWindowFlags(platform->window) & SDL_WINDOW_FULLSCREEN;
        SDL_SetWindowFullscreen(platform->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return is_asked;
}

// While text input is on, an input method takes the keys that spell words, WASD among them. The
// console may be opened and typed into within one frame, so it is always on for that.
static void follow_wish_for_text(Platform *platform) {
    const double patience = 0.5;
    double now = platform_seconds();
    platform->text_wanted_until =
        input_text_was_read() ? now + patience : platform->text_wanted_until;
    bool is_wanted = platform->take || now < platform->text_wanted_until;
    if (is_wanted != SDL_IsTextInputActive()) {
        is_wanted ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

// As when headphones are unplugged, or plugged in where there was nothing.
static void follow_audio_devices(Platform *platform, const SDL_AudioDeviceEvent *event) {
    bool is_lost = event->type == SDL_AUDIODEVICEREMOVED && event->which == platform->audio;
    if (is_lost) {
        SDL_CloseAudioDevice(platform->audio);
        platform->audio = 0;
    }
    if (!event->iscapture && !platform->audio && (is_lost || event->type == SDL_AUDIODEVICEADDED)) {
        open_audio(platform);
    }
}

bool platform_poll(Platform *platform, InputBuffer *input) {
    follow_settings(platform);
    follow_wish_for_text(platform);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (toggles_full_screen(platform, &event) || is_taken(platform, &event)) {
            continue;
        }
        switch (event.type) {
        case SDL_QUIT:
            return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if ((int)event.key.keysym.scancode < CONTROL_MOUSE && !event.key.repeat) {
                input_buffer_set(input, (Control)event.key.keysym.scancode, event.key.state);
            }
            break;
        case SDL_TEXTINPUT:
            input_buffer_type(input, event.text.text);
            break;
        case SDL_MOUSEMOTION:
            input->frame.pointer = logical_pointer(platform, event.motion.x, event.motion.y);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button <= SDL_BUTTON_X2) {
                input_buffer_set(input, CONTROL_MOUSE + event.button.button - SDL_BUTTON_LEFT,
                                 event.button.state);
            }
            break;
        case SDL_MOUSEWHEEL:
            input->frame.wheel.x += event.wheel.preciseX;
            input->frame.wheel.y += event.wheel.preciseY;
            break;
        case SDL_WINDOWEVENT:
        case SDL_DISPLAYEVENT:
            follow_display(platform);
            break;
        case SDL_AUDIODEVICEADDED:
        case SDL_AUDIODEVICEREMOVED:
            follow_audio_devices(platform, &event.adevice);
            break;
        default:
            handle_pad(input, &event);
        }
    }
    return true;
}

void platform_present(Platform *platform) {
    SDL_GL_SwapWindow(platform->window);
    // A hidden window or a virtual display does not wait, and the game must not spin there. Resting
    // for most of a frame does that, and never makes a display that does wait miss its turn.
    platform_sleep(platform->last_present + 0.75 * platform->frame_seconds - platform_seconds());
    platform->last_present = platform_seconds();
}

void platform_sound(Platform *platform, bool silent) {
    if (platform->audio) {
        SDL_LockAudioDevice(platform->audio);
        platform->mixer.silent = silent;
        mixer_follow(&platform->mixer);
        SDL_UnlockAudioDevice(platform->audio);
    }
}
