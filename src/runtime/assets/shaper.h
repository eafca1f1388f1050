// HarfBuzz: which glyphs a text needs and where they go, and what Unicode says of a character.
#pragma once

#include "runtime/assets/font.h"

#include <hb.h>

typedef struct {
    hb_font_t *(*open)(FontBytes file, int units_per_em);
    void (*close)(hb_font_t *font); // Takes NULL.
    bool (*has)(hb_font_t *font, uint32_t character);
    void (*shape)(hb_font_t *font, TextRun run, bool has_ligatures, ShapedGlyphs *glyphs);
    hb_script_t (*script_of)(uint32_t character);
    hb_unicode_general_category_t (*category_of)(uint32_t character);
    uint32_t (*mirror_of)(uint32_t character);
} Shaper;

// NULL in a game whose every character is plain, and in the built-in font.
extern const Shaper *shaper;

void shaper_add(void);

// Whether it is one glyph of the built-in font, whatever stands beside it. That holds for Latin up
// to the combining accents, apart from the soft hyphen.
static inline bool character_is_plain(uint32_t character) {
    return character < 0x300 && character != 0xad;
}

static inline hb_script_t character_script(uint32_t character) {
    return shaper ? shaper->script_of(character) : HB_SCRIPT_COMMON;
}

static inline hb_unicode_general_category_t character_category(uint32_t character) {
    return shaper ? shaper->category_of(character) : HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER;
}

static inline uint32_t character_mirror(uint32_t character) {
    return shaper ? shaper->mirror_of(character) : character;
}
