// Shows a frame with OpenGL 3.3 or WebGL 2. A context must be current for every call.
#pragma once

#include "runtime/game/game.h"
#include "runtime/render/layout.h"

typedef struct Renderer Renderer;

Renderer *renderer_create(void); // NULL after logging why.
void renderer_free(Renderer *renderer);
void renderer_add_3d(void); // Before any frame has some.

// Draws into the framebuffer that is bound. Gives the number of draw calls.
int renderer_draw(Renderer *renderer, const Frame *frame, Layout layout);

// The same for a game that runs in real time, whose last frame took so long to draw and present.
int renderer_draw_in_time(Renderer *renderer, const Frame *frame, Layout layout,
                          double last_seconds);

void renderer_upload(Renderer *renderer, const Image *image); // Ahead of its first use.

// What was last drawn, as rows of red, green and blue from the bottom up. The caller frees it.
uint8_t *renderer_read_picture(Layout layout);

// Writes what was last drawn as a PNG. False, with errno set, on failure.
bool renderer_save_picture(Layout layout, const char *path);
