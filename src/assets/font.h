// TrueType fonts. Glyphs are drawn into shared pages the first time that a size needs them.
#pragma once

#include "assets/assets.h"

enum { FONT_MAX_SIZE = 512 };

// In pixels.
typedef struct {
    const Image *page; // NULL for a blank.
    LtRect source;     // In the page.
    LtVec2 offset;     // Of its top left corner from the pen, on the baseline.
    float advance;
} Glyph;

typedef struct {
    float ascent, line_height;
} FontMetrics;

Font *font_create(const uint8_t *bytes, size_t size); // Copies them. NULL if they are no font.
void font_free(Font *font);
Font *font_built_in(void);

FontMetrics font_metrics(const Font *font, int size);

// The built-in font fills in for a character that `font` lacks.
Glyph font_glyph(Font *font, int size, uint32_t character);
