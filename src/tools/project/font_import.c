#include "tools/project/font_import.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/font_file.h"

#include <ft2build.h>
#include <glib.h>

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

static int add_stroke(Outline *outline, StrokeKind kind, const FT_Vector *const points[3]) {
    Stroke stroke = {.kind = kind};
    for (int i = 0; i < 3 && points[i]; i++) {
        stroke.points[i][0] = (int16_t)CLAMP(points[i]->x, INT16_MIN, INT16_MAX);
        stroke.points[i][1] = (int16_t)CLAMP(points[i]->y, INT16_MIN, INT16_MAX);
    }
    vec_push(outline->strokes, stroke);
    return outline->strokes.count > OUTLINE_MOST_POINTS;
}

static int add_move(const FT_Vector *to, void *outline) {
    return add_stroke(outline, STROKE_MOVE, (const FT_Vector *[3]){to});
}

static int add_line(const FT_Vector *to, void *outline) {
    return add_stroke(outline, STROKE_LINE, (const FT_Vector *[3]){to});
}

static int add_quadratic(const FT_Vector *control, const FT_Vector *to, void *outline) {
    return add_stroke(outline, STROKE_QUADRATIC, (const FT_Vector *[3]){to, control});
}

static int add_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                     void *outline) {
    return add_stroke(outline, STROKE_CUBIC, (const FT_Vector *[3]){to, second, first});
}

static bool write_outline(FT_Face face, FT_UInt glyph, Stream *outlines) {
    static const FT_Outline_Funcs strokes = {add_move, add_line, add_quadratic, add_cubic, 0, 0};
    Outline outline = {0};
    bool ok = !FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) &&
              face->glyph->format == FT_GLYPH_FORMAT_OUTLINE &&
              !FT_Outline_Decompose(&face->glyph->outline, &strokes, &outline);
    if (ok) {
        outline.advance = (int)CLAMP(face->glyph->metrics.horiAdvance, 0, UINT16_MAX);
        tree_rows_carry(outlines, &outline, true);
    }
    vec_free(outline.strokes);
    return ok;
}

// A character whose outline is broken is left to the built-in font.
static bool write_font(FT_Face face, Stream *out) {
    enum { LAST_CHARACTER = 0x10ffff, BROKEN = 1, WRITTEN = 2 };
    g_autofree uint32_t *places =
        g_new0(uint32_t, face->num_glyphs + 1); // Past WRITTEN, an offset.
    SCOPED_VEC VEC(FontCharacter) characters = {0};
    Stream outlines = {0};
    FT_UInt glyph = 0;
    for (FT_ULong character = FT_Get_First_Char(face, &glyph);
         glyph && glyph < face->num_glyphs && character <= LAST_CHARACTER &&
         outlines.written.count <= ASSET_MAX_BYTES;
         character = FT_Get_Next_Char(face, character, &glyph)) {
        uint32_t offset = outlines.written.count;
        if (!places[glyph]) {
            places[glyph] = write_outline(face, glyph, &outlines) ? WRITTEN + offset : BROKEN;
        }
        if (places[glyph] != BROKEN) {
            vec_push(characters, (FontCharacter){(uint32_t)character, places[glyph] - WRITTEN});
        }
    }
    const TT_HoriHeader *head = FT_Get_Sfnt_Table(face, FT_SFNT_HHEA);
    bool has_own = head && head->Ascender > head->Descender;
    FontFile file = {face->units_per_EM,
                     has_own ? head->Ascender : face->ascender,
                     has_own ? head->Descender : face->descender,
                     has_own ? head->Line_Gap : 0,
                     (const uint8_t *)characters.items,
                     characters.count * sizeof(FontCharacter),
                     outlines.written.items,
                     outlines.written.count};
    bool ok = file.units && characters.count && outlines.written.count <= ASSET_MAX_BYTES;
    if (ok) {
        font_file_carry(out, &file);
    }
    vec_free(outlines.written);
    return ok;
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

const char *font_import(const uint8_t *bytes, size_t size, uint8_t **imported,
                        size_t *imported_size) {
    FT_Library library = NULL;
    FT_Face face = NULL;
    Stream out = {0};
    bool opens =
        !FT_Init_FreeType(&library) && !FT_New_Memory_Face(library, bytes, (FT_Long)size, 0, &face);
    bool has_only_bitmaps = opens && !FT_IS_SCALABLE(face) && FT_HAS_FIXED_SIZES(face);
    if (opens && !face->charmap && face->num_charmaps) { // As in a font of symbols.
        FT_Set_Charmap(face, face->charmaps[0]);
    }
    bool ok = opens && FT_IS_SCALABLE(face) && !has_lost_its_map(face) && write_font(face, &out);
    FT_Done_FreeType(library);
    *imported = out.written.items;
    *imported_size = out.written.count;
    return ok ? NULL
           : has_only_bitmaps
               ? "is a bitmap font, a format that is not supported; export it as TrueType or "
                 "OpenType"
               : "is damaged, or is not a whole TrueType, OpenType or WOFF font; export it again";
}
