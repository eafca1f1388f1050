// What the parts of the platform for Linux and Windows share.
#pragma once

#include "runtime/platform/platform.h"

#include <SDL.h>

struct Platform {
    SDL_Window *window;
    SDL_GLContext context;
    bool may_vsync;
    double frame_seconds, last_present; // The first is zero without vsync.
    WindowState shown;                  // As it was last asked for.
    SDL_Cursor *cursor;
    uint32_t cursor_revision;
    float cursor_scale;

    double text_wanted_until;
    bool knows_keyboard;
    bool (*take)(void *user, const UiEvent *event);
    void *take_user;

    SDL_AudioDeviceID audio;
    Mixer mixer;
};

// sdl_window.c
extern void (*sdl_context_listener)(void); // Optional. It is told when there is OpenGL.
bool sdl_open_window(Platform *platform);
void sdl_follow_display(Platform *platform);
float sdl_density(const Platform *platform); // The window's pixels for each of its points.

// sdl_pads.c
void sdl_take_pad_event(InputBuffer *input, const SDL_Event *event);
void sdl_rumble(const InputBuffer *input);

// sdl_sound.c
void sdl_open_sound(Platform *platform);
void sdl_follow_sound_devices(Platform *platform, const SDL_AudioDeviceEvent *event);
