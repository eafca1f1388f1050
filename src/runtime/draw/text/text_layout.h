// Turns text into glyphs in lines. The result does not depend on the screen, so a game may go by
// it.
#pragma once

#include "runtime/assets/font.h"

typedef struct {
    const Font *font;
    uint32_t glyph;
    LtVec2 pen;    // On its baseline, from the top left of its line, in logical pixels.
    LtColor color; // If it `has_color` from markup.
    bool has_color;
} PlacedGlyph;

typedef struct {
    uint32_t first, count; // Its glyphs, from the left.
    float width;
} TextLine;

typedef struct {
    VEC(PlacedGlyph) glyphs;
    VEC(TextLine) lines; // At least one.
    float size;          // Of an em.
    float line_height, width;
} TextLayout;

// Goes by the style's font, size, wrap and markup. Good until the next call.
const TextLayout *text_layout(const LtTextDraw *style, const char *text);
