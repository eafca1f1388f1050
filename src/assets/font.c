#include "assets/font.h"

#include "core/log.h"
#include "core/vec.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>
#include <stb/stb_truetype.h>

enum { PAGE_SIDE = 1024, PADDING = 1 };

// The build makes these from DejaVu Sans Mono.
extern const unsigned char built_in_font[];
extern const size_t built_in_font_size;

struct Font {
    uint8_t *bytes;
    stbtt_fontinfo info;
    struct {
        uint64_t key; // The size, then the character.
        Glyph value;
    } * glyphs;
    VEC(Image *) pages;
    int x, y, row_height; // Where the next glyph goes in the last page.
};

static uint32_t big_endian(const uint8_t *at, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | at[i];
    }
    return value;
}

// stb_truetype trusts its input, so a file that was cut short must not reach it.
static bool tables_fit(const uint8_t *bytes, size_t size, size_t start) {
    if (start + 12 > size) {
        return false;
    }
    size_t count = big_endian(bytes + start + 4, 2);
    bool fit = start + 12 + 16 * count <= size;
    for (size_t i = 0; fit && i < count; i++) {
        const uint8_t *entry = bytes + start + 12 + 16 * i;
        fit = (uint64_t)big_endian(entry + 8, 4) + big_endian(entry + 12, 4) <= size;
    }
    return fit;
}

Font *font_create(const uint8_t *bytes, size_t size) {
    int start = size >= 16 ? stbtt_GetFontOffsetForIndex(bytes, 0) : -1;
    if (start < 0 || !tables_fit(bytes, size, (size_t)start)) {
        return NULL;
    }
    Font *font = or_die(calloc(1, sizeof *font));
    font->bytes = memcpy(or_die(malloc(size)), bytes, size);
    if (!stbtt_InitFont(&font->info, font->bytes, start)) {
        font_free(font);
        return NULL;
    }
    return font;
}

void font_free(Font *font) {
    VEC_EACH (font->pages, page) {
        image_free(*page);
    }
    vec_free(font->pages);
    hmfree(font->glyphs);
    free(font->bytes);
    free(font);
}

Font *font_built_in(void) {
    static Font *font;
    if (!font) {
        font = or_die(font_create(built_in_font, built_in_font_size));
    }
    return font;
}

FontMetrics font_metrics(const Font *font, int size) {
    float scale = stbtt_ScaleForMappingEmToPixels(&font->info, size);
    int ascent = 0, descent = 0, gap = 0;
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &gap);
    return (FontMetrics){roundf(ascent * scale), roundf((ascent - descent + gap) * scale)};
}

static Image *make_room(Font *font, int width, int height) {
    if (font->x + width > PAGE_SIDE) {
        font->x = 0;
        font->y += font->row_height + PADDING;
        font->row_height = 0;
    }
    if (!font->pages.count || font->y + height > PAGE_SIDE) {
        uint8_t *pixels = or_die(calloc(PAGE_SIDE * PAGE_SIDE, 4));
        vec_push(font->pages, image_create(PAGE_SIDE, PAGE_SIDE, pixels));
        font->x = font->y = font->row_height = 0;
    }
    return font->pages.items[font->pages.count - 1];
}

static Glyph rasterize(Font *font, int size, int index) {
    float scale = stbtt_ScaleForMappingEmToPixels(&font->info, size);
    int advance = 0, width = 0, height = 0, left = 0, top = 0;
    stbtt_GetGlyphHMetrics(&font->info, index, &advance, NULL);
    uint8_t *coverage =
        stbtt_GetGlyphBitmap(&font->info, scale, scale, index, &width, &height, &left, &top);
    Glyph glyph = {.offset = {left, top}, .advance = roundf(advance * scale)};
    if (coverage && width <= PAGE_SIDE && height <= PAGE_SIDE) {
        Image *page = make_room(font, width, height);
        for (int y = 0; y < height; y++) {
            LtColor *row = (LtColor *)page->pixels + (font->y + y) * PAGE_SIDE + font->x;
            for (int x = 0; x < width; x++) {
                row[x] = (LtColor){255, 255, 255, coverage[y * width + x]};
            }
        }
        page->revision++;
        glyph.page = page;
        glyph.source = (LtRect){font->x, font->y, width, height};
        font->x += width + PADDING;
        font->row_height = height > font->row_height ? height : font->row_height;
    }
    stbtt_FreeBitmap(coverage, NULL);
    return glyph;
}

Glyph font_glyph(Font *font, int size, uint32_t character) {
    uint64_t key = (uint64_t)size << 32 | character;
    ptrdiff_t at = hmgeti(font->glyphs, key);
    if (at >= 0) {
        return font->glyphs[at].value;
    }
    int index = stbtt_FindGlyphIndex(&font->info, (int)character);
    Glyph glyph = index || font == font_built_in() ? rasterize(font, size, index)
                                                   : font_glyph(font_built_in(), size, character);
    hmput(font->glyphs, key, glyph);
    return glyph;
}
