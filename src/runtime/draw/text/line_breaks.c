#include "runtime/draw/text/line_breaks.h"

#include "runtime/assets/shaper.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"

bool character_extends(uint32_t character) {
    if (character < 0x300) {
        return false;
    }
    hb_unicode_general_category_t category = character_category(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == 0x200c ||
           character == 0x200d;
}

// Korean has spaces between its words, and breaks there.
static bool is_written_without_spaces(uint32_t character) {
    static const uint32_t blocks[][2] = {{0x2e80, 0x312f}, {0x3190, 0x9fff}, {0xf900, 0xfaff},
                                         {0xfe30, 0xfe4f}, {0xff00, 0xff9f}, {0x20000, 0x3ffff}};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        found |= character >= blocks[i][0] && character <= blocks[i][1];
    }
    return found;
}

static bool is_among(uint32_t character, const char *characters) {
    bool found = false;
    while (*characters && !found) {
        found = text_next_char(&characters) == character;
    }
    return found;
}

static bool may_start_line(uint32_t character) {
    hb_unicode_general_category_t category = character_category(character);
    return category != HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION &&
           category != HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION &&
           !character_extends(character) &&
           !is_among(character,
                     "!%,.:;?\u00a0\u2060\u3000、。，．・：；！？％‥…‼⁇⁈⁉゠〜～ー々〻ゝゞヽヾ｡､･ｰﾞﾟ"
                     "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ");
}

static bool may_end_line(uint32_t character) {
    hb_unicode_general_category_t category = character_category(character);
    return category != HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION &&
           category != HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION &&
           category != HB_UNICODE_GENERAL_CATEGORY_CURRENCY_SYMBOL &&
           !is_among(character, "\u00a0\u2060");
}

bool line_may_break(uint32_t before, uint32_t after) {
    return before == 0x200b ||
           ((is_written_without_spaces(before) || is_written_without_spaces(after)) &&
            may_end_line(before) && may_start_line(after));
}
