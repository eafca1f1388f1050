// Shows a 2D draw list. Commands in a row that share their picture and their state are one call.
#pragma once

#include "runtime/draw/draw_list.h"
#include "runtime/render/2d/surface.h"
#include "runtime/render/programs.h"

typedef struct Renderer2D Renderer2D;

Renderer2D *renderer2d_create(Gpu *gpu); // Which must outlive it.
void renderer2d_free(Renderer2D *renderer);

typedef struct {
    const DrawList *list;
    void (*draw_3d)(void *user, const Surface *surface); // For the list's `target3d`. Optional.
    void *user;
    bool has_hard_pixels; // Pixel art is never blended, even where it is turned.
} Drawing2D;

// Draws the commands from `first` up to `end`.
void renderer2d_draw(Renderer2D *renderer, const Drawing2D *drawing, uint32_t first, uint32_t end,
                     const Surface *screen);

// Stretches a target over a surface by a fraction, with its pixels crisp and even.
void renderer2d_enlarge(Renderer2D *renderer, const Target *target, const Surface *surface);

void renderer2d_end_frame(Renderer2D *renderer); // Lets go of the canvases that it did not need.
