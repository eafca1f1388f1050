// The glyph cache: characters drawn into pages that all fonts share. Past a few pages, the one that
// has gone unused the longest is drawn over, so text whose size changes takes no more memory.
#pragma once

#include "runtime/assets/font.h"

// In pixels.
typedef struct {
    const Image *page; // NULL for a blank.
    LtRect source;     // In the page.
    LtVec2 offset;     // As for a GlyphBitmap.
} Glyph;

// It is good until the end of the frame.
Glyph glyph_of(const Font *font, GlyphRequest request);
void glyphs_begin_frame(void);
