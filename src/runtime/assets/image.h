// Pictures in memory.
#pragma once

#include "runtime/base/stream.h"

#include <lathe.h>

enum { IMAGE_MAX_SIDE = 8192, ASSET_MAX_BYTES = 256 << 20 };

// A tag of an Aseprite file.
typedef struct {
    const char *name; // Interned.
    VEC(int) frames;  // At least one.
    VEC(float) times; // In seconds, for each of those.
    bool once;
} ImageClip;

// What an imported picture knows of itself.
typedef struct {
    LtVec2 frame_size; // Zero if it has no frames.
    int frame_count;
    VEC(ImageClip) clips;
} ImageFrames;

typedef struct Image {
    int width, height;
    uint8_t *pixels;        // RGBA, top row first.
    uint32_t id;            // Small, and never given to another image.
    uint32_t revision;      // Changes when the pixels do. Never zero.
    struct Image *detailed; // The same with more pixels, to be drawn in its place. Owned; optional.
    bool is_vector;         // It has no pixels of its own to keep crisp.
    bool has_no_fringe;     // Its transparent pixels have the colour of those around them.
    ImageFrames frames;
} Image;

// Takes `pixels`, which come from malloc.
Image *image_create(int width, int height, uint8_t *pixels);
void image_free(Image *image);

// Gives `old` all that `fresh` holds, and frees that. It keeps its address and its id.
void image_replace(Image *old, Image *fresh);

// A sheet's frames go by rows, and wrap around. A part of `size` left zero is the picture's own.
int image_frame_count(const Image *image, LtVec2 size);
LtRect image_frame(const Image *image, LtVec2 size, int frame);

// The same within a region. A part of that one's size left zero reaches to the picture's edge.
LtRect image_frame_in(const Image *image, LtRect region, LtVec2 size, int frame);

void image_frames_free(ImageFrames *frames);
