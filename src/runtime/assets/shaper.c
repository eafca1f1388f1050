#include "runtime/assets/shaper.h"

const Shaper *shaper;

static hb_font_t *open_font(FontBytes file, int units_per_em) {
    hb_blob_t *blob = hb_blob_create((const char *)file.bytes, (unsigned)file.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(face);
    hb_font_set_scale(font, units_per_em, units_per_em);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

static bool has(hb_font_t *font, uint32_t character) {
    return hb_font_get_nominal_glyph(font, character, &(hb_codepoint_t){0});
}

static void shape(hb_font_t *font, TextRun run, bool has_ligatures, ShapedGlyphs *glyphs) {
    static hb_buffer_t *buffer;
    buffer = buffer ? buffer : hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, run.text, (int)run.length, run.first, (int)run.count);
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)run.script); // With no language: no locale decides.
    const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
    hb_shape(font, buffer, &no_ligatures, !has_ligatures);

    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    int scale = 0;
    hb_font_get_scale(font, &scale, NULL);
    float units = (float)scale;
    for (unsigned i = 0; places && i < count; i++) {
        vec_push(*glyphs, (ShapedGlyph){infos[i].codepoint,
                                        infos[i].cluster,
                                        (float)places[i].x_advance / units,
                                        {(float)places[i].x_offset / units,
                                         (float)-places[i].y_offset / units}});
    }
}

static hb_script_t script_of(uint32_t character) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), character);
}

static hb_unicode_general_category_t category_of(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static uint32_t mirror_of(uint32_t character) {
    return hb_unicode_mirroring(hb_unicode_funcs_get_default(), character);
}

void shaper_add(void) {
    static const Shaper own = {open_font, hb_font_destroy, has,      shape,
                               script_of, category_of,     mirror_of};
    shaper = &own;
}
