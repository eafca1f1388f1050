#include "runtime/assets/glyphs.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

enum { PAGE_SIDE = 1024, PADDING = 1, ENOUGH_PAGES = 4 };

typedef struct {
    Image *image;
    uint64_t last_used; // A frame.
    VEC(uint64_t) keys;
} Page;

typedef struct {
    Glyph glyph;
    uint32_t page;
} Entry;

static struct {
    uint64_t key; // The font, the size, then the character.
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
        uint8_t *pixels = or_die(calloc(PAGE_SIDE * PAGE_SIDE, 4));
        vec_push(pages, (Page){.image = image_create(PAGE_SIDE, PAGE_SIDE, pixels)});
        oldest = &pages.items[pages.count - 1];
    } else {
        memset(oldest->image->pixels, 0, PAGE_SIDE * PAGE_SIDE * 4);
    }
    VEC_EACH (oldest->keys, key) {
        (void)hmdel(entries, *key);
    }
    oldest->keys.count = 0;
    next = (__typeof__(next)){.page = (uint32_t)(oldest - pages.items)};
}

// A blank is kept with a page too, and goes with it.
static Entry add(GlyphBitmap bitmap, float advance) {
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
                   bitmap.offset,
                   advance};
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

Glyph glyph_of(const Font *font, int size, uint32_t character) {
    uint64_t key = (uint64_t)font_id(font) << 32 | (uint64_t)size << 21 | character;
    if (hmgeti(entries, key) < 0) {
        GlyphBitmap bitmap = font_rasterize(font, size, character, PAGE_SIDE);
        Entry entry = add(bitmap, font_advance(font, size, character));
        free(bitmap.coverage);
        hmput(entries, key, entry);
        vec_push(pages.items[entry.page].keys, key);
    }
    Entry entry = hmget(entries, key);
    pages.items[entry.page].last_used = frame;
    return entry.glyph;
}
