// The cache of images, sounds and fonts. They live outside the world, which names them by path.
#pragma once

#include "core/file_stamp.h"

#include <lathe.h>

enum { IMAGE_MAX_SIDE = 8192, ASSET_MAX_BYTES = 256 << 20 };

typedef struct {
    int width, height;
    uint8_t *pixels;   // RGBA, top row first.
    uint32_t id;       // Small, and never given to another image.
    uint32_t revision; // Changes when the pixels do. Never zero.
} Image;

typedef struct {
    int16_t *samples; // Interleaved.
    uint32_t frames;
    int channels, rate;
} Sound;

typedef struct Font Font;
typedef struct Model Model;

// Empties the cache. Paths are taken from `folder` from now on.
void assets_open(const char *folder);

// Loads an asset if it is not loaded yet. Gives NULL, or else what is wrong, to follow its path in
// a sentence. Whoever asks reports that, so the functions below keep quiet about it afterwards.
const char *asset_prepare(const char *path, LtAsset kind);

// Each gives NULL for no path, and with one warning for a file that cannot be used.
const Image *asset_image(const char *path);
const Sound *asset_sound(const char *path);
Font *asset_font(const char *path);
const Model *
asset_model(const char *path); // Its address lasts through a reload, as an image's does.

// For reloading. The second takes a path that the first gave. If that file cannot be used, the
// asset stays as it was, and this says why as asset_prepare does.
void assets_list_files(FileVisitor *visit, void *user);
const char *asset_reload(const char *file);

// While this is set, a file that is there but broken rejects no scene.
extern bool assets_wait_for_repairs;
bool asset_may_be_repaired(const char *path);

// Takes `pixels`, which come from malloc.
Image *image_create(int width, int height, uint8_t *pixels);
void image_free(Image *image);

// A sheet's frames go by rows, and wrap around. A part of `size` left zero is the whole picture's.
int image_frame_count(const Image *image, LtVec2 size);
LtRect image_frame(const Image *image, LtVec2 size, int frame);
