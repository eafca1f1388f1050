// WebP, SVG and Aseprite files, as the imported pictures of runtime/assets/image_file.h.
#pragma once

#include "runtime/assets/image_file.h"
#include "tools/import/import.h"

// Gives NULL, and what is wrong, for a file that cannot be used.
GBytes *picture_import(GBytes *content, const char **fault);

// What each format's reader fills: frames of one size, by rows.
typedef struct {
    int width, height; // Of all of it.
    LtColor *pixels;
    ImportedImage imported;
} Sheet;

// Each gives NULL, or else what is wrong.
const char *sheet_open(Sheet *sheet, int frame_width, int frame_height, int frame_count);
const char *read_webp(Sheet *sheet, const uint8_t *bytes, size_t size);
const char *read_svg(Sheet *sheet, const uint8_t *bytes, size_t size);
const char *read_aseprite(Sheet *sheet, const uint8_t *bytes, size_t size);

LtColor *sheet_frame(const Sheet *sheet,
                     int frame); // Its top left. A row is the sheet's width long.

// A loop of all the frames, for a file that names none.
void sheet_add_default_clip(Sheet *sheet, const float *times);
