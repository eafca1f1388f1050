#include "runtime/assets/font.h"

#include "runtime/assets/font_file.h"
#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

// It trusts the files that it reads, so it reads only the built-in font.
#define STBTT_assert(claim) ((void)0)
#define STBTT_STATIC
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb/stb_truetype.h>

// The build makes these from DejaVu Sans Mono.
extern const unsigned char built_in_font[];

struct Font {
    uint32_t id; // Zero for the built-in one, which has only the measures of `file`.
    FontFile file;
    uint8_t bytes[];
};

static stbtt_fontinfo built_in_info;

Font *font_create(const uint8_t *bytes, size_t size) {
    static uint32_t last_id;
    Font *font = or_die(calloc(1, sizeof *font + size));
    font->id = ++last_id;
    Stream stream = stream_reading(memcpy(font->bytes, bytes, size), size);
    font_file_carry(&stream, &font->file);
    if (stream.has_failed) {
        free(font);
        return NULL;
    }
    return font;
}

void font_free(Font *font) {
    free(font);
}

Font *font_built_in(void) {
    static Font font;
    if (!font.file.units) {
        stbtt_InitFont(&built_in_info, built_in_font, 0);
        font.file.units = (int)lroundf(1 / stbtt_ScaleForMappingEmToPixels(&built_in_info, 1));
        stbtt_GetFontVMetrics(&built_in_info, &font.file.ascent, &font.file.descent,
                              &font.file.gap);
    }
    return &font;
}

uint32_t font_id(const Font *font) {
    return font->id;
}

static float scale_of(const Font *font, int size) {
    return (float)size / (float)font->file.units;
}

FontMetrics font_metrics(const Font *font, int size) {
    const FontFile *file = &font->file;
    float scale = scale_of(font, size);
    return (FontMetrics){roundf(file->ascent * scale),
                         roundf((file->ascent - file->descent + file->gap) * scale)};
}

float font_advance(const Font *font, int size, uint32_t character) {
    static struct {
        uint64_t key;
        int advance;
        bool is_own;
    } recent[256];
    uint64_t key = (uint64_t)(font->id + 1) << 32 | character;
    __auto_type known = &recent[(character + 97 * font->id) % COUNT_OF(recent)];
    const Font *built_in = font_built_in();
    if (known->key != key) {
        Outline outline = {0};
        known->key = key;
        known->is_own = font_file_outline(&font->file, character, &outline, false);
        known->advance = outline.advance;
        if (!known->is_own) {
            stbtt_GetCodepointHMetrics(&built_in_info, (int)character, &known->advance, NULL);
        }
    }
    return roundf(known->advance * scale_of(known->is_own ? font : built_in, size));
}

static GlyphBitmap fill(stbtt_vertex *vertices, int count, float scale, int largest_side) {
    LtVec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (const stbtt_vertex *each = vertices; each < vertices + count; each++) {
        const short xs[] = {each->x, each->cx, each->cx1}, ys[] = {each->y, each->cy, each->cy1};
        for (int i = 0; i < (each->type == STBTT_vcubic   ? 3
                             : each->type == STBTT_vcurve ? 2
                                                          : 1);
             i++) {
            low = lt_vec2(fminf(low.x, xs[i] * scale), fminf(low.y, -ys[i] * scale));
            high = lt_vec2(fmaxf(high.x, xs[i] * scale), fmaxf(high.y, -ys[i] * scale));
        }
    }
    LtVec2 corner = {floorf(low.x), floorf(low.y)};
    float width = ceilf(high.x) - corner.x, height = ceilf(high.y) - corner.y;
    if (!(width > 0 && width <= largest_side && height > 0 && height <= largest_side)) {
        return (GlyphBitmap){0};
    }
    stbtt__bitmap bitmap = {(int)width, (int)height, (int)width,
                            or_die(calloc((size_t)width, (size_t)height))};
    stbtt_Rasterize(&bitmap, 0.35f, vertices, count, scale, scale, 0, 0, (int)corner.x,
                    (int)corner.y, true, NULL);
    return (GlyphBitmap){bitmap.pixels, bitmap.w, bitmap.h, corner};
}

GlyphBitmap font_rasterize(const Font *font, int size, uint32_t character, int largest_side) {
    static const uint8_t types[] = {STBTT_vmove, STBTT_vline, STBTT_vcurve, STBTT_vcubic};
    Outline outline = {0};
    stbtt_vertex *vertices = NULL;
    int count = 0;
    if (font_file_outline(&font->file, character, &outline, true)) {
        vertices = or_die(calloc(outline.strokes.count + 1, sizeof *vertices));
        VEC_EACH (outline.strokes, stroke) {
            int16_t(*at)[2] = stroke->points;
            bool is_cubic =
                stroke->kind == STROKE_CUBIC; // Its control points are from the end back.
            vertices[count++] =
                (stbtt_vertex){at[0][0], at[0][1], at[1 + is_cubic][0], at[1 + is_cubic][1],
                               at[1][0], at[1][1], types[stroke->kind], 0};
        }
    } else {
        font = font_built_in();
        count = stbtt_GetCodepointShape(&built_in_info, (int)character, &vertices);
    }
    GlyphBitmap bitmap =
        count ? fill(vertices, count, scale_of(font, size), largest_side) : (GlyphBitmap){0};
    free(vertices);
    vec_free(outline.strokes);
    return bitmap;
}
