// Drawing is data: the lt_draw_* calls append quads to a list, which a renderer shows later.
#pragma once

#include "runtime/draw/draw_list3d.h"

typedef struct {
    LtVec2 corners[4];  // In the target's pixels: top left, top right, bottom right, bottom left.
    LtRect source;      // In the image's pixels.
    const Image *image; // NULL for plain colour.
    LtColor color;
    NodeIndex node; // That drew it, or 0.
} Quad;

typedef VEC(Quad) DrawList;

// Where the lt_draw_* calls go.
typedef struct {
    DrawList *list; // NULL outside drawing.
    LtVec2 size;    // Of the target.
    View view;
    Transform from_node; // Each space, to the target.
    Transform from_current;
    LtColor tint;
    NodeIndex node;
    double blend; // As for canvas_draw_world.
    Transform from_screen;
    bool screen_is_framed; // The screen is only a part of the target, as in the editor.
    DrawList3D *list3d;    // Where what is drawn in 3D goes. Optional.
    bool is_on_screen;     // The current space is the screen's.
} Canvas;

extern Canvas canvas;

// Empties `list` and sends the calls there, in the screen's space and with no tint.
void canvas_begin(DrawList *list, LtVec2 size, View view);
void canvas_end(void);

// Runs the world's `draw` hooks. `blend` says how far through the last step to show it.
void canvas_draw_world(double blend);

// False, with a warning, outside drawing.
bool canvas_is_open(void);

Transform view_transform(View view);

// Adds `area`, seen through `transform`, unless it misses the target.
void canvas_add(const Transform *transform, Box area, const Image *image, LtRect source,
                LtColor color);

// The same for any four corners, in the target's pixels.
void canvas_add_corners(const Point corners[4], const Image *image, LtRect source, LtColor color);

// As lt_draw_sprite, without the copy of its argument, which is a fifth of a sprite's time. It
// fills in the size.
void canvas_add_sprite(LtSpriteDraw *sprite);

LtColor color_multiply(LtColor a, LtColor b);
