// The window, input devices, sound device and clock. One folder implements this for each platform.
#pragma once

#include "runtime/audio/mixer.h"
#include "runtime/render/renderer.h"
#include "runtime/world/input/buffer.h"

typedef struct Platform Platform;

// Opens a window with a current OpenGL context, by the settings. NULL after logging why not.
// With no sound device the game is silent, and that is no failure.
Platform *platform_open(bool vsync);
void platform_close(Platform *platform);

Layout platform_layout(const Platform *platform);

// What a tool may take before the game sees it. The game always sees a release.
typedef struct {
    enum { UI_KEY, UI_TEXT, UI_CLICK, UI_WHEEL } kind;
    Control control; // Of a key or a click.
    int32_t symbol;  // What the key types on this layout. Above U+FFFF if it is no character.
    bool repeat, ctrl, shift, alt;
    const char *text;
    LtVec2 pointer; // Of a click, in logical pixels.
    float wheel;
} UiEvent;

// `take` gives true to keep an event from the game.
void platform_filter_events(Platform *platform, bool (*take)(void *user, const UiEvent *event),
                            void *user);

// Feeds waiting events to `input`. False once the user has closed the window.
bool platform_poll(Platform *platform, InputBuffer *input);

// Once a frame: makes the window as the game wants it. Its title and size are given.
void platform_window(Platform *platform, WindowState wanted);

// After a step: does what that has asked for in runtime/world/outputs.h.
void platform_act(Platform *platform, InputBuffer *input);

char *platform_clipboard(void);    // For the caller to free.
void platform_forget_accent(void); // One that a dead key has left waiting for its letter.

// Shows what has been drawn. With vsync it waits for the display's next frame.
void platform_present(Platform *platform);

// Makes what is heard follow the world, or holds it where it is.
void platform_sound(Platform *platform, bool silent);

// These need no window.
double platform_seconds(void);
void platform_sleep(double seconds);
