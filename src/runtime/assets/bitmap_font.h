// A font whose glyphs are parts of pictures. The tools make it from a BMFont, BDF or PCF file.
// Lengths are in those pictures' pixels.
#pragma once

#include "runtime/assets/image.h"

typedef struct {
    uint32_t character, page;
    int32_t x, y, width, height;
    int32_t left, top; // From the pen, at the top of the line.
    int32_t advance;
} BitmapGlyph;

typedef struct {
    uint32_t first, second;
    int32_t amount;
} BitmapKerning;

typedef struct {
    const uint8_t *bytes; // A picture's file, until the font has been read.
    size_t size;
    Image *image;
} BitmapPage;

typedef struct BitmapFont {
    int size, line_height, base;
    VEC(BitmapGlyph) glyphs;
    VEC(BitmapKerning) kernings;
    VEC(BitmapPage) pages;
} BitmapFont;

uint8_t *bitmap_font_write(BitmapFont *font, size_t *size); // It sorts the font. From malloc.

// Takes any bytes, and gives NULL unless each glyph lies within its page.
BitmapFont *bitmap_font_read(const uint8_t *bytes, size_t size);
void bitmap_font_free(BitmapFont *font);

const BitmapGlyph *bitmap_font_glyph(const BitmapFont *font, uint32_t character); // Or NULL.
int bitmap_font_kerning(const BitmapFont *font, uint32_t first, uint32_t second);
