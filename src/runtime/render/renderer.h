// Shows a frame with OpenGL 3.3. A context must be current for every call.
#pragma once

#include "runtime/game/game.h"

typedef struct Renderer Renderer;

// Where the game's picture goes in a window: centred, at the largest scale that fits. With
// SCALING_WHOLE, only a window smaller than the logical size gets a fraction.
typedef struct {
    int window_width, window_height;
    int x, y, width, height;
    float scale;
} Layout;

Layout layout_for(int window_width, int window_height);

Renderer *renderer_create(void); // NULL after logging why.
void renderer_free(Renderer *renderer);

// Draws the world at the logical size, enlarges it, and puts the overlay on top. Gives the number
// of draw calls: one for each run of quads that share a picture, and those of the 3D draw list.
int renderer_draw(Renderer *renderer, const Frame *frame, Layout layout);

// Writes what was last drawn as a PNG. False, with errno set, on failure.
bool renderer_save_picture(Layout layout, const char *path);
