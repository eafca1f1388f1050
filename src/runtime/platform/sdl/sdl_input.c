// The keyboard, the pointer, touches and the clipboard.
#include "runtime/platform/sdl/sdl.h"

#include "runtime/base/log.h"
#include "runtime/world/outputs.h"

static LtVec2 logical_pointer(const Platform *platform, int x, int y) {
    return layout_to_logical(platform_layout(platform),
                             lt_vec2_scale(lt_vec2((float)x, (float)y), sdl_density(platform)));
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
    platform->text_wanted_until = outputs.reads_text ? now + patience : platform->text_wanted_until;
    bool is_wanted = platform->take || outputs.is_editing || now < platform->text_wanted_until;
    if (is_wanted != SDL_IsTextInputActive()) {
        is_wanted ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

static void learn_keyboard(Platform *platform, InputBuffer *input) {
    for (int key = CONTROL_A; key < CONTROL_A + LETTER_COUNT; key++) {
        input_buffer_label(input, (Control)key,
                           (uint32_t)SDL_GetKeyFromScancode((SDL_Scancode)key));
    }
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *each = locales; each && each->language; each++) {
        input_buffer_offer_language(input, each->country
                                               ? lt_format("%s_%s", each->language, each->country)
                                               : each->language);
    }
    SDL_free(locales);
    platform->knows_keyboard = true;
}

static void take_key(InputBuffer *input, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if ((int)key.scancode >= CONTROL_MOUSE) {
        return;
    }
    bool has_ctrl = key.mod & KMOD_CTRL && !(key.mod & (KMOD_ALT | KMOD_MODE));
    if (!event->state) {
        input_buffer_set(input, (Control)key.scancode, false);
    } else if (input_buffer_press_key(input,
                                      (KeyPress){(Control)key.scancode, key.sym, event->repeat,
                                                 has_ctrl, key.mod & KMOD_SHIFT})) {
        char *text = platform_clipboard();
        input_buffer_type(input, text);
        free(text);
    }
}

static void take_pointer(const Platform *platform, InputBuffer *input, const SDL_Event *event) {
    Layout layout = platform_layout(platform);
    if (event->type == SDL_MOUSEMOTION && platform->shown.pointer == LT_POINTER_CAPTURED) {
        input->frame.motion = lt_vec2_add(
            input->frame.motion, lt_vec2((float)event->motion.xrel, (float)event->motion.yrel));
    } else if (event->type == SDL_MOUSEMOTION) {
        input->frame.pointer = logical_pointer(platform, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        input->frame.wheel =
            lt_vec2_add(input->frame.wheel, lt_vec2(event->wheel.preciseX, event->wheel.preciseY));
    } else if (event->type < SDL_FINGERDOWN && event->button.button <= SDL_BUTTON_X2) {
        input->frame.device =
            event->button.which == SDL_TOUCH_MOUSEID ? DEVICE_TOUCH : DEVICE_KEYBOARD;
        input_buffer_set(input, CONTROL_MOUSE + event->button.button - SDL_BUTTON_LEFT,
                         event->button.state);
    } else if (event->type >= SDL_FINGERDOWN &&
               SDL_GetTouchDeviceType(event->tfinger.touchId) <= SDL_TOUCH_DEVICE_DIRECT) {
        LtVec2 place = {event->tfinger.x * (float)layout.window_width,
                        event->tfinger.y * (float)layout.window_height};
        input_buffer_touch(input, event->tfinger.fingerId, layout_to_logical(layout, place),
                           event->type != SDL_FINGERUP);
    }
}

static void take_event(Platform *platform, InputBuffer *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(input, &event->key);
        break;
    case SDL_TEXTINPUT:
        input_buffer_type(input, event->text.text);
        input_buffer_compose(input, "");
        break;
    case SDL_TEXTEDITING:
        input_buffer_compose(input, event->edit.text);
        break;
    case SDL_KEYMAPCHANGED:
        learn_keyboard(platform, input);
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        take_pointer(platform, input, event);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
            event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            latch_set(&input->unfocused, event->window.event == SDL_WINDOWEVENT_FOCUS_LOST);
        }
        sdl_follow_display(platform);
        break;
    case SDL_DISPLAYEVENT:
        sdl_follow_display(platform);
        break;
    case SDL_AUDIODEVICEADDED:
    case SDL_AUDIODEVICEREMOVED:
        sdl_follow_sound_devices(platform, &event->adevice);
        break;
    default:
        sdl_take_pad_event(input, event);
    }
}

bool platform_poll(Platform *platform, InputBuffer *input) {
    if (!platform->knows_keyboard) {
        learn_keyboard(platform, input);
    }
    follow_wish_for_text(platform);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (!toggles_full_screen(platform, &event) && !is_taken(platform, &event)) {
            take_event(platform, input, &event);
        }
    }
    input->frame.window =
        SDL_GetWindowFlags(platform->window) & SDL_WINDOW_FULLSCREEN ? WINDOW_FULL_SCREEN : 0;
    return true;
}

void platform_act(Platform *platform, InputBuffer *input) {
    sdl_rumble(input);
    if (outputs.copied) {
        SDL_SetClipboardText(outputs.copied);
    }
    if (outputs.wants_clipboard) {
        char *text = platform_clipboard();
        input_buffer_paste(input, text);
        free(text);
    }
    static SDL_Rect told;
    Layout layout = platform_layout(platform);
    float density = sdl_density(platform);
    SDL_Rect caret = {(int)(((float)layout.x + outputs.caret.x * layout.scale) / density),
                      (int)(((float)layout.y + outputs.caret.y * layout.scale) / density), 1,
                      (int)(outputs.caret.height * layout.scale / density)};
    if (outputs.is_editing && !SDL_RectEquals(&caret, &told)) {
        told = caret;
        SDL_SetTextInputRect(&caret);
    }
}
