#include "runtime/assets/font.h"

#include "runtime/assets/bitmap_font.h"
#include "runtime/assets/shaper.h"
#include "runtime/base/log.h"

#include <ft2build.h>
#include <stdlib.h>
#include <string.h>

#include <freetype/freetype.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

static FontBytes built_in;

struct Font {
    uint32_t id; // Zero for the built-in one.
    FontMetrics metrics;
    BitmapFont *bitmaps; // Or else it has the next two.
    FT_Face face;
    hb_font_t *shaped;
};

static FT_Library library(void) {
    static FT_Library only;
    if (!only && FT_Init_FreeType(&only) != 0) {
        log_fatal("there is no memory left for FreeType");
    }
    return only;
}

void font_add_module(const void *module) {
    if (FT_Add_Module(library(), module) != 0) {
        log_fatal("there is no memory left for FreeType");
    }
}

static bool has_curves(FT_Face face) {
    if (FT_Load_Char(face, 'O', FT_LOAD_NO_SCALE) != 0 || !FT_Get_Char_Index(face, 'O')) {
        return true;
    }
    const FT_Outline *outline = &face->glyph->outline;
    bool any = false;
    for (int i = 0; i < outline->n_points; i++) {
        any |= FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON;
    }
    return any;
}

static FontMetrics measure(FT_Face face) {
    const TT_HoriHeader *head = FT_Get_Sfnt_Table(face, FT_SFNT_HHEA);
    bool has_own = head && head->Ascender > head->Descender;
    int ascent = has_own ? head->Ascender : face->ascender;
    int height = ascent + (has_own ? head->Line_Gap - head->Descender : -face->descender);
    return (FontMetrics){(float)ascent / face->units_per_EM, (float)height / face->units_per_EM,
                         FT_IS_FIXED_WIDTH(face), !has_curves(face)};
}

// The bytes must last as long as the font.
static bool open_outlines(Font *font, const uint8_t *bytes, size_t size) {
    if (FT_New_Memory_Face(library(), bytes, (FT_Long)size, 0, &font->face) != 0 ||
        !FT_IS_SCALABLE(font->face) || !font->face->units_per_EM) {
        return false;
    }
    font->shaped = shaper ? shaper->open((FontBytes){bytes, size}, font->face->units_per_EM) : NULL;
    font->metrics = measure(font->face);
    return true;
}

Font *font_create(const uint8_t *bytes, size_t size) {
    static uint32_t last_id;
    BitmapFont *bitmaps = bitmap_font_read(bytes, size);
    Font *font = or_die(calloc(1, sizeof *font + (bitmaps ? 0 : size)));
    font->id = ++last_id;
    font->bitmaps = bitmaps;
    if (bitmaps) {
        font->metrics = (FontMetrics){(float)bitmaps->base / bitmaps->size,
                                      (float)bitmaps->line_height / bitmaps->size, false, true};
    } else if (!open_outlines(font, memcpy(font + 1, bytes, size), size)) {
        font_free(font);
        return NULL;
    }
    return font;
}

void font_free(Font *font) {
    if (shaper) {
        shaper->close(font->shaped);
    }
    FT_Done_Face(font->face);
    bitmap_font_free(font->bitmaps);
    free(font);
}

void font_set_built_in(FontBytes file) {
    built_in = file;
}

FontBytes font_built_in_bytes(void) {
    return built_in;
}

Font *font_built_in(void) {
    static Font font;
    if (!font.face && !open_outlines(&font, built_in.bytes, built_in.size)) {
        log_fatal("the built-in font does not open");
    }
    return &font;
}

uint32_t font_id(const Font *font) {
    return font->id;
}

FontMetrics font_metrics(const Font *font) {
    return font->metrics;
}

const BitmapFont *font_bitmaps(const Font *font) {
    return font->bitmaps;
}

bool font_has(const Font *font, uint32_t character) {
    return font->bitmaps ? bitmap_font_glyph(font->bitmaps, character) != NULL
           : shaper      ? shaper->has(font->shaped, character)
                         : FT_Get_Char_Index(font->face, character) != 0;
}

static void shape_bitmaps(const BitmapFont *font, TextRun run, ShapedGlyphs *glyphs) {
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t at = run.first + (run.is_right_to_left ? run.count - 1 - i : i);
        const BitmapGlyph *glyph = bitmap_font_glyph(font, run.text[at]);
        int kerning = i + 1 < run.count
                          ? bitmap_font_kerning(font, run.text[at],
                                                run.text[run.is_right_to_left ? at - 1 : at + 1])
                          : 0;
        if (glyph) {
            vec_push(*glyphs,
                     (ShapedGlyph){(uint32_t)(glyph - font->glyphs.items), at,
                                   .advance = (float)(glyph->advance + kerning) / font->size});
        }
    }
}

static void shape_plainly(FT_Face face, TextRun run, ShapedGlyphs *glyphs) {
    for (uint32_t at = run.first; at < run.first + run.count; at++) {
        FT_UInt glyph = FT_Get_Char_Index(face, run.text[at]);
        FT_Pos advance = FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) ? 0 : face->glyph->advance.x;
        vec_push(*glyphs, (ShapedGlyph){glyph, at, .advance = (float)advance / face->units_per_EM});
    }
}

void font_shape(const Font *font, TextRun run, ShapedGlyphs *glyphs) {
    if (font->bitmaps) {
        shape_bitmaps(font->bitmaps, run, glyphs);
    } else if (shaper) { // In the built-in font, which the console uses, each letter keeps its own
                         // cell.
        shaper->shape(font->shaped, run, font->id || run.is_right_to_left, glyphs);
    } else {
        shape_plainly(font->face, run, glyphs);
    }
}

// FreeType counts in 64ths of a pixel, with y up. Nothing is hinted, so no size changes a shape.
GlyphBitmap font_rasterize(const Font *font, GlyphRequest request, int largest_side) {
    FT_Face face = font->face;
    if (FT_Load_Glyph(face, request.glyph, FT_LOAD_NO_SCALE) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || !face->glyph->outline.n_points) {
        return (GlyphBitmap){0};
    }
    FT_Outline *outline = &face->glyph->outline;
    FT_Fixed scale = (FT_Fixed)lround(request.size * 64.0 * 0x10000 / face->units_per_EM);
    FT_Pos grown = lroundf(request.grown * 64);
    FT_Outline_Transform(outline, &(FT_Matrix){scale, 0, 0, scale});
    FT_Outline_Embolden(outline, 2 * grown);
    FT_Outline_Translate(outline, lroundf(request.shift * 64) - grown, -grown);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    double left = floor((double)box.xMin / 64), bottom = floor((double)box.yMin / 64);
    double width = ceil((double)box.xMax / 64) - left,
           height = ceil((double)box.yMax / 64) - bottom;
    if (!(width > 0 && width <= largest_side && height > 0 && height <= largest_side)) {
        return (GlyphBitmap){0};
    }
    FT_Bitmap bitmap = {(unsigned)height, (unsigned)width,
                        (int)width,       or_die(calloc((size_t)width, (size_t)height)),
                        .num_grays = 256, .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(outline, (FT_Pos)(-64 * left), (FT_Pos)(-64 * bottom));
    FT_Outline_Get_Bitmap(library(), outline, &bitmap);
    return (GlyphBitmap){
        bitmap.buffer, (int)width, (int)height, {(float)left, (float)(-bottom - height)}};
}
