#include "runtime/assets/bitmap_font.h"

#include "runtime/assets/image_file.h"
#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

static int compare_glyphs(const void *left, const void *right) {
    const BitmapGlyph *a = left, *b = right;
    return COMPARE(a->character, b->character);
}

static int compare_kernings(const void *left, const void *right) {
    const BitmapKerning *a = left, *b = right;
    return COMPARE(a->first, b->first) ?: COMPARE(a->second, b->second);
}

static void carry(Stream *stream, BitmapFont *font) {
    char mark[4] = {'L', 'B', 'M', 'F'};
    STREAM_PLAIN(stream, mark);
    stream_expect(stream, memcmp(mark, "LBMF", sizeof mark) == 0);
    STREAM_NUMBER(stream, font->size, IMAGE_MAX_SIDE);
    STREAM_NUMBER(stream, font->line_height, IMAGE_MAX_SIDE);
    STREAM_NUMBER(stream, font->base, IMAGE_MAX_SIDE);
    STREAM_EACH (stream, font->glyphs, glyph) {
        STREAM_PLAIN(stream, *glyph);
    }
    STREAM_EACH (stream, font->kernings, kerning) {
        STREAM_PLAIN(stream, *kerning);
    }
    STREAM_EACH (stream, font->pages, page) {
        stream_span(stream, &page->bytes, &page->size);
    }
}

uint8_t *bitmap_font_write(BitmapFont *font, size_t *size) {
    Stream stream = {0};
    vec_sort(font->glyphs, compare_glyphs);
    vec_sort(font->kernings, compare_kernings);
    carry(&stream, font);
    *size = stream.written.count;
    return stream.written.items;
}

static bool is_small(int32_t length) {
    return length >= -IMAGE_MAX_SIDE && length <= IMAGE_MAX_SIDE;
}

static bool glyph_is_sound(const BitmapFont *font, const BitmapGlyph *glyph) {
    const Image *page =
        glyph->page < font->pages.count ? font->pages.items[glyph->page].image : NULL;
    return page && glyph->x >= 0 && glyph->y >= 0 && glyph->width >= 0 && glyph->height >= 0 &&
           glyph->width <= page->width - glyph->x && glyph->height <= page->height - glyph->y &&
           is_small(glyph->left) && is_small(glyph->top) && is_small(glyph->advance);
}

BitmapFont *bitmap_font_read(const uint8_t *bytes, size_t size) {
    BitmapFont *font = or_die(calloc(1, sizeof *font));
    Stream stream = stream_reading(bytes, size);
    carry(&stream, font);
    bool ok = !stream.has_failed && font->size > 0;
    size_t pixels = 0;
    VEC_EACH (font->pages, page) {
        ok =
            ok && pixels <= ASSET_MAX_BYTES && !image_decode(page->bytes, page->size, &page->image);
        pixels += ok ? (size_t)page->image->width * page->image->height : 0;
        page->bytes = NULL;
    }
    ok = ok && !vec_find(font->glyphs, glyph, !glyph_is_sound(font, glyph)) &&
         !vec_find(font->kernings, kerning, !is_small(kerning->amount));
    if (!ok) {
        bitmap_font_free(font);
    }
    return ok ? font : NULL;
}

void bitmap_font_free(BitmapFont *font) {
    if (!font) {
        return;
    }
    VEC_EACH (font->pages, page) {
        if (page->image) {
            image_free(page->image);
        }
    }
    vec_free(font->glyphs);
    vec_free(font->kernings);
    vec_free(font->pages);
    free(font);
}

const BitmapGlyph *bitmap_font_glyph(const BitmapFont *font, uint32_t character) {
    uint32_t at =
        vec_lower_bound(font->glyphs, &(BitmapGlyph){.character = character}, compare_glyphs);
    return at < font->glyphs.count && font->glyphs.items[at].character == character
               ? &font->glyphs.items[at]
               : NULL;
}

int bitmap_font_kerning(const BitmapFont *font, uint32_t first, uint32_t second) {
    BitmapKerning key = {first, second, 0};
    uint32_t at = vec_lower_bound(font->kernings, &key, compare_kernings);
    return at < font->kernings.count && !compare_kernings(&font->kernings.items[at], &key)
               ? font->kernings.items[at].amount
               : 0;
}
