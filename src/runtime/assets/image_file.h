// Reading picture files: those that a game reads as they are, and those that have been imported.
#pragma once

#include "runtime/assets/image.h"

enum { IMAGE_MOST_HALVINGS = 3, IMAGE_MAX_FRAMES = 65535 };

// What the tools make of a WebP, SVG or Aseprite file.
typedef struct {
    int halvings; // From the size of `png` to the picture's own.
    bool is_vector;
    ImageFrames frames;
    const uint8_t *png;
    size_t png_size;
} ImportedImage;

void imported_image_carry(Stream *stream, ImportedImage *imported); // Reads or writes.

// Gives NULL, or else what is wrong, to follow the file's path in a sentence.
const char *image_decode(const uint8_t *bytes, size_t size, Image **image);

LtVec2 image_file_size(const uint8_t *bytes, size_t size); // From its header. Zero if that is bad.
