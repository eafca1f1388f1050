// Fonts: which glyphs a text needs and where they go, through HarfBuzz, and those glyphs as pixels,
// through FreeType. Lengths are in ems unless they are called pixels.
#pragma once

#include "runtime/assets/assets.h"

enum { FONT_MAX_SIZE = 512 };

typedef struct {
    float ascent, line_height;
    bool is_fixed_width;
    bool is_pixel_art; // It has no curves.
} FontMetrics;

// Copies the bytes: a TrueType or OpenType file, or those of bitmap_font.h. NULL if they are no
// font.
Font *font_create(const uint8_t *bytes, size_t size);
void font_free(Font *font);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} FontBytes;

#define FONT_PACKED_NAME "<built-in font>" // An exported game has it in its pack.

void font_add_module(const void *module); // One of FreeType's, where that is built into the game.
void font_set_built_in(FontBytes file);   // Before its first use. The bytes must last.
FontBytes font_built_in_bytes(void);
Font *font_built_in(void);
uint32_t font_id(const Font *font); // Never given to another.

FontMetrics font_metrics(const Font *font);
bool font_has(const Font *font, uint32_t character);

typedef struct {
    uint32_t glyph;
    uint32_t cluster; // The index in the text of the first character that it stands for.
    float advance;
    LtVec2 offset; // From the pen. y is down.
} ShapedGlyph;

typedef VEC(ShapedGlyph) ShapedGlyphs;

// Characters of one font, direction and script. The rest of the text decides how they join.
typedef struct {
    const uint32_t *text;
    uint32_t length, first, count;
    bool is_right_to_left;
    uint32_t script; // HarfBuzz's.
} TextRun;

void font_shape(const Font *font, TextRun run, ShapedGlyphs *glyphs); // Adds them from the left.

// In pixels.
typedef struct {
    uint32_t glyph;
    float size;  // Of an em.
    float shift; // Of the pen to the right, by less than a pixel.
    float grown; // On every side, for an outline.
} GlyphRequest;

// How much of each pixel a glyph covers.
typedef struct {
    uint8_t *coverage; // From malloc. NULL for a blank, or for one that is too large.
    int width, height;
    LtVec2 offset; // Of its top left corner from the pen, on the baseline.
} GlyphBitmap;

GlyphBitmap font_rasterize(const Font *font, GlyphRequest request, int largest_side);

const struct BitmapFont *font_bitmaps(const Font *font); // NULL unless its glyphs are pictures.
