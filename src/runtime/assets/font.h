// Fonts: their measures, and their characters as pixels.
#pragma once

#include "runtime/assets/assets.h"

enum { FONT_MAX_SIZE = 512 };

typedef struct {
    float ascent, line_height;
} FontMetrics;

// How much of each pixel a character covers.
typedef struct {
    uint8_t *coverage; // From malloc. NULL for a blank, or for one that is too large.
    int width, height;
    LtVec2 offset; // Of its top left corner from the pen, on the baseline.
} GlyphBitmap;

// From the bytes of font_file.h, which it copies. NULL if they are no font.
Font *font_create(const uint8_t *bytes, size_t size);
void font_free(Font *font);
Font *font_built_in(void);
uint32_t font_id(const Font *font); // Never given to another.

// In pixels. The built-in font fills in for a character that `font` lacks.
FontMetrics font_metrics(const Font *font, int size);
float font_advance(const Font *font, int size, uint32_t character);
GlyphBitmap font_rasterize(const Font *font, int size, uint32_t character, int largest_side);
