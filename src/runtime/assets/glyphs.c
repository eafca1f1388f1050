#include "runtime/assets/glyphs.h"

#include "runtime/base/log.h"

#include <stdlib.h>

#include <stb/stb_ds.h>

enum { PAGE_SIDE = 1024, PADDING = 1, ENOUGH_PAGES = 4 };

// It has no padding.
typedef struct {
    uint32_t font, glyph;
    uint32_t size;         // In 16ths of a pixel,
    uint16_t shift, grown; // as are these.
} Key;

typedef struct {
    Image *image;
    uint64_t last_used; // A frame.
    VEC(Key) keys;
} Page;

typedef struct {
    Glyph glyph;
    uint32_t page;
} Entry;

static struct {
    Key key;
    Entry value;
} * entries;

static VEC(Page) pages;
static uint64_t frame;
static struct {
    uint32_t page;
    int x, y, row_height;
} next; // Where the next glyph goes.

void glyphs_begin_frame(void) {
    frame++;
}

static void turn_page(void) {
    Page *oldest = pages.items;
    VEC_EACH (pages, page) {
        oldest = page->last_used < oldest->last_used ? page : oldest;
    }
    if (pages.count < ENOUGH_PAGES || oldest->last_used == frame) {
        uint8_t *pixels = or_die(malloc(PAGE_SIDE * PAGE_SIDE * 4));
        vec_push(pages, (Page){.image = image_create(PAGE_SIDE, PAGE_SIDE, pixels)});
        oldest = &pages.items[pages.count - 1];
        oldest->image->has_no_fringe = true;
    }
    for (int i = 0; i < PAGE_SIDE * PAGE_SIDE; i++) {
        ((LtColor *)oldest->image->pixels)[i] = LT_CLEAR;
    }
    VEC_EACH (oldest->keys, key) {
        (void)hmdel(entries, *key);
    }
    oldest->keys.count = 0;
    next = (__typeof__(next)){.page = (uint32_t)(oldest - pages.items)};
}

// A blank is kept with a page too, and goes with it.
static Entry add(GlyphBitmap bitmap) {
    enum { MOST_ON_PAGE = 1 << 14 };
    if (next.x + bitmap.width > PAGE_SIDE) {
        next.x = 0;
        next.y += next.row_height + PADDING;
        next.row_height = 0;
    }
    if (!pages.count || next.y + bitmap.height > PAGE_SIDE ||
        pages.items[next.page].keys.count == MOST_ON_PAGE) {
        turn_page();
    }
    Image *page = pages.items[next.page].image;
    Glyph glyph = {bitmap.coverage ? page : NULL,
                   {next.x, next.y, bitmap.width, bitmap.height},
                   bitmap.offset};
    for (int y = 0; bitmap.coverage && y < bitmap.height; y++) {
        LtColor *row = (LtColor *)page->pixels + (next.y + y) * PAGE_SIDE + next.x;
        for (int x = 0; x < bitmap.width; x++) {
            row[x] = (LtColor){255, 255, 255, bitmap.coverage[y * bitmap.width + x]};
        }
    }
    page->revision += bitmap.coverage != NULL;
    next.x += bitmap.coverage ? bitmap.width + PADDING : 0;
    next.row_height = bitmap.height > next.row_height ? bitmap.height : next.row_height;
    return (Entry){glyph, next.page};
}

Glyph glyph_of(const Font *font, GlyphRequest request) {
    Key key = {font_id(font), request.glyph, (uint32_t)lroundf(request.size * 16),
               (uint16_t)lroundf(request.shift * 16), (uint16_t)lroundf(request.grown * 16)};
    if (hmgeti(entries, key) < 0) {
        request = (GlyphRequest){key.glyph, (float)key.size / 16, (float)key.shift / 16,
                                 (float)key.grown / 16};
        GlyphBitmap bitmap = font_rasterize(font, request, PAGE_SIDE);
        Entry entry = add(bitmap);
        free(bitmap.coverage);
        hmput(entries, key, entry);
        vec_push(pages.items[entry.page].keys, key);
    }
    Entry entry = hmget(entries, key);
    pages.items[entry.page].last_used = frame;
    return entry.glyph;
}
