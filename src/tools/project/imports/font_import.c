// The fonts that FreeType reads. A game gets one with outlines as a plain TrueType or OpenType
// file, unpacked if it was WOFF; and one of bitmaps, such as BDF, as pictures.
#include "tools/project/imports/import_job.h"

#include "runtime/assets/bitmap_font.h"
#include "runtime/assets/formats.h"
#include "runtime/base/log.h"

#include <ft2build.h>
#include <stdlib.h>
#include <string.h>

#include <freetype/freetype.h>
#include <freetype/ftbitmap.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

enum { PAGE_SIDE = 1024, MOST_PAGES = 64 };

// The page that is being filled, row by row.
typedef struct {
    BitmapFont font;
    LtColor *pixels;
    int x, y, row_height;
} Packer;

static void end_page(Packer *packer) {
    BitmapPage page = {0};
    page.bytes = glyph_page_encode(packer->pixels, PAGE_SIDE,
                                   MAX(packer->y + packer->row_height, 1), &page.size);
    vec_push(packer->font.pages, page);
    memset(packer->pixels, 0, sizeof(LtColor) * PAGE_SIDE * PAGE_SIDE);
    packer->x = packer->y = packer->row_height = 0;
}

static void add_glyph(Packer *packer, uint32_t character, FT_GlyphSlot glyph,
                      const FT_Bitmap *grey) {
    int width = (int)grey->width, height = (int)grey->rows;
    if (packer->x + width > PAGE_SIDE) {
        packer->y += packer->row_height;
        packer->x = packer->row_height = 0;
    }
    if (packer->y + height > PAGE_SIDE) {
        end_page(packer);
    }
    for (int i = 0; i < width * height; i++) {
        int level =
            grey->buffer[i / width * grey->pitch + i % width] * 255 / MAX(grey->num_grays - 1, 1);
        packer->pixels[(packer->y + i / width) * PAGE_SIDE + packer->x + i % width] =
            (LtColor){255, 255, 255, level};
    }
    vec_push(packer->font.glyphs,
             (BitmapGlyph){character, packer->font.pages.count, packer->x, packer->y, width, height,
                           glyph->bitmap_left, packer->font.base - glyph->bitmap_top,
                           (int32_t)(glyph->advance.x / 64)});
    packer->x += width;
    packer->row_height = MAX(packer->row_height, height);
}

static Imported take_bitmaps(FT_Library library, FT_Face face) {
    const FT_Size_Metrics *size = &face->size->metrics;
    Packer packer = {{size->y_ppem, (int)(size->height / 64), .base = (int)(size->ascender / 64)},
                     .pixels = g_new0(LtColor, (gsize)PAGE_SIDE * PAGE_SIDE)};
    FT_Bitmap grey;
    FT_Bitmap_Init(&grey);
    FT_UInt glyph = 0;
    for (FT_ULong character = FT_Get_First_Char(face, &glyph);
         glyph && packer.font.pages.count < MOST_PAGES;
         character = FT_Get_Next_Char(face, character, &glyph)) {
        if (!FT_Load_Glyph(face, glyph, FT_LOAD_DEFAULT) &&
            !FT_Bitmap_Convert(library, &face->glyph->bitmap, &grey, 1) &&
            MAX(grey.width, grey.rows) <= PAGE_SIDE) {
            add_glyph(&packer, (uint32_t)character, face->glyph, &grey);
        }
    }
    end_page(&packer);
    Imported made = {0};
    made.bytes =
        packer.font.glyphs.count && !glyph ? bitmap_font_write(&packer.font, &made.size) : NULL;
    FT_Bitmap_Done(library, &grey);
    VEC_EACH (packer.font.pages, page) {
        free((void *)page->bytes);
    }
    vec_free(packer.font.pages);
    vec_free(packer.font.glyphs);
    g_free(packer.pixels);
    return made;
}

// FreeType passes over a map of characters that it finds broken, and may make one up.
static bool has_lost_its_map(FT_Face face) {
    enum { MOST_MAPS = 16, HEAD = 4, RECORD = 8, MICROSOFT = 3, UNICODE = 1 };
    uint8_t table[HEAD + MOST_MAPS * RECORD] = {0};
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(face, TTAG_cmap, 0, NULL, &size);
    size = MIN(size, sizeof table);
    FT_Load_Sfnt_Table(face, TTAG_cmap, 0, table, &size);
    int written = 0, kept = 0;
    for (int i = 0; i < MIN(table[3], MOST_MAPS); i++) {
        written +=
            table[HEAD + i * RECORD + 1] == MICROSOFT && table[HEAD + i * RECORD + 3] == UNICODE;
    }
    for (int i = 0; i < face->num_charmaps; i++) {
        FT_CharMap map = face->charmaps[i];
        kept += map->platform_id == MICROSOFT && map->encoding_id == UNICODE &&
                FT_Get_CMap_Format(map) >= 0;
    }
    return written && !kept;
}

// Table 0 is all of the file, once FreeType has unpacked it.
static Imported take_outlines(FT_Face face) {
    FT_ULong size = 0;
    if (!FT_IS_SFNT(face) || !face->num_charmaps || has_lost_its_map(face) ||
        FT_Load_Sfnt_Table(face, 0, 0, NULL, &size) || size > ASSET_MAX_BYTES) {
        return (Imported){0};
    }
    Imported made = {or_die(malloc(size)), .size = size};
    FT_Load_Sfnt_Table(face, 0, 0, made.bytes, &size);
    return made;
}

Imported font_import(const uint8_t *bytes, size_t size) {
    FT_Library library = NULL;
    FT_Face face = NULL;
    Imported made = {0};
    if (!FT_Init_FreeType(&library) &&
        !FT_New_Memory_Face(library, bytes, (FT_Long)size, 0, &face)) {
        if (!face->charmap && face->num_charmaps) { // As in a font of symbols.
            FT_Set_Charmap(face, face->charmaps[0]);
        }
        made = FT_IS_SCALABLE(face) ? take_outlines(face)
               : FT_HAS_COLOR(face) ? (Imported){.fault = "is a font of colour pictures, which is "
                                                          "not supported; use one with outlines"}
               : FT_Select_Size(face, 0) == 0 ? take_bitmaps(library, face)
                                              : made;
    }
    FT_Done_FreeType(library);
    if (!made.bytes && !made.fault) {
        made.fault = format_fault(bytes, size, LT_ASSET_FONT)
                         ?: "is damaged, or is not a whole TrueType, OpenType, WOFF or bitmap "
                            "font; export it again";
    }
    return made;
}
