// The window, input devices, sound device and clock. One file implements this for each platform.
#pragma once

#include "audio/mixer.h"
#include "render/renderer.h"

typedef struct Platform Platform;

// Opens a window with a current OpenGL context, by the settings. NULL after logging why not.
// With no sound device the game is silent, and that is no failure.
Platform *platform_open(bool vsync);
void platform_close(Platform *platform);

Layout platform_layout(const Platform *platform);

// Feeds waiting events to `input`. False once the user has closed the window.
bool platform_poll(Platform *platform, InputBuffer *input);

// Shows what has been drawn. With vsync it waits for the display's next frame.
void platform_present(Platform *platform);

// Makes what is heard follow the world, or holds it where it is.
void platform_sound(Platform *platform, bool silent);

// These need no window.
double platform_seconds(void);
void platform_sleep(double seconds);
