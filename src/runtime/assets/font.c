#include "runtime/assets/font.h"

#include "runtime/assets/bitmap_font.h"
#include "runtime/base/log.h"

#include <ft2build.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

// The build makes these from DejaVu Sans Mono.
extern const unsigned char built_in_font[];
extern const size_t built_in_font_size;

struct Font {
    uint32_t id; // Zero for the built-in one.
    FontMetrics metrics;
    BitmapFont *bitmaps; // Or else it has the next two.
    FT_Face face;
    hb_font_t *shaper;
};

static FT_Library library(void) {
    static FT_Library only;
    if (!only && FT_Init_FreeType(&only) != 0) {
        log_fatal("there is no memory left for FreeType");
    }
    return only;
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
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    font->shaper = hb_font_create(face);
    hb_font_set_scale(font->shaper, font->face->units_per_EM, font->face->units_per_EM);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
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
    hb_font_destroy(font->shaper);
    FT_Done_Face(font->face);
    bitmap_font_free(font->bitmaps);
    free(font);
}

Font *font_built_in(void) {
    static Font font;
    if (!font.face && !open_outlines(&font, built_in_font, built_in_font_size)) {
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
                         : hb_font_get_nominal_glyph(font->shaper, character, &(hb_codepoint_t){0});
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

void font_shape(const Font *font, TextRun run, ShapedGlyphs *glyphs) {
    if (font->bitmaps) {
        shape_bitmaps(font->bitmaps, run, glyphs);
        return;
    }
    static hb_buffer_t *buffer;
    buffer = buffer ? buffer : hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, run.text, (int)run.length, run.first, (int)run.count);
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)run.script); // With no language: no locale decides.
    // In the built-in font, which the console uses, each letter keeps its own cell.
    const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
    hb_shape(font->shaper, buffer, &no_ligatures, !font->id && !run.is_right_to_left);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    float units = font->face->units_per_EM;
    for (unsigned i = 0; places && i < count; i++) {
        vec_push(*glyphs, (ShapedGlyph){infos[i].codepoint,
                                        infos[i].cluster,
                                        (float)places[i].x_advance / units,
                                        {(float)places[i].x_offset / units,
                                         (float)-places[i].y_offset / units}});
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
