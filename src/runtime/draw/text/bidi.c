// The rules are named as in the standard. A character's class follows from its block and its
// general category, which HarfBuzz knows.
#include "runtime/draw/text/bidi.h"

#include "runtime/assets/shaper.h"
#include "runtime/base/vec.h"

#include <stdbool.h>
#include <string.h>

typedef enum { L, R, AL, EN, AN, ES, ET, CS, NSM, ON } Class;

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static Class class_of_letter(uint32_t c) {
    return is_within(c, 0x600, 0x7bf) || is_within(c, 0x860, 0x8ff) ||
                   is_within(c, 0xfb50, 0xfdff) || is_within(c, 0xfe70, 0xfefe) ||
                   is_within(c, 0x1ec70, 0x1eeff)
               ? AL
           : is_within(c, 0x590, 0x85f) || is_within(c, 0xfb1d, 0xfb4f) ||
                   is_within(c, 0x10800, 0x10fff) || is_within(c, 0x1e800, 0x1efff)
               ? R
               : L;
}

static Class class_of(uint32_t c) {
    if (is_within(c, '0', '9') || is_within(c, 0x6f0, 0x6f9) || is_within(c, 0xff10, 0xff19)) {
        return EN;
    }
    if (is_within(c, 0x660, 0x669) || c == 0x66b || c == 0x66c) {
        return AN;
    }
    if (c == 0x200e || c == 0x200f) {
        return c == 0x200e ? L : R;
    }
    if (c == '+' || c == '-' || c == 0x2212) {
        return ES;
    }
    if (c == ',' || c == '.' || c == ':' || c == '/' || c == 0xa0 || c == 0x60c) {
        return CS;
    }
    hb_unicode_general_category_t category = character_category(c);
    if (c == '#' || c == '%' || c == 0xb0 || c == 0x66a ||
        category == HB_UNICODE_GENERAL_CATEGORY_CURRENCY_SYMBOL) {
        return ET;
    }
    if (category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
        category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
        category == HB_UNICODE_GENERAL_CATEGORY_FORMAT) {
        return NSM;
    }
    bool is_letter = is_within(category, HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER,
                               HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER);
    return is_letter || class_of_letter(c) != L ? class_of_letter(c) : ON;
}

// W1 to W7.
static void resolve_weak(uint8_t *classes, uint32_t length, Class base) {
    Class strong = base;
    for (uint32_t i = 0; i < length; i++) {
        classes[i] = classes[i] != NSM ? classes[i] : i ? classes[i - 1] : base;
        strong = classes[i] <= AL ? classes[i] : strong;
        classes[i] = classes[i] == EN && strong == AL ? AN : classes[i];
    }
    for (uint32_t i = 1; i + 1 < length; i++) {
        bool joins = classes[i - 1] == classes[i + 1] &&
                     (classes[i] == CS ? classes[i - 1] == EN || classes[i - 1] == AN
                                       : classes[i] == ES && classes[i - 1] == EN);
        classes[i] = joins ? classes[i - 1] : classes[i];
    }
    for (uint32_t i = 0, end = 0; i<length; i = end> i ? end : i + 1) {
        for (end = i; end < length && classes[end] == ET; end++) {
        }
        if ((i && classes[i - 1] == EN) || (end < length && classes[end] == EN)) {
            memset(classes + i, EN, end - i);
        }
    }
    strong = base;
    for (uint32_t i = 0; i < length; i++) {
        classes[i] = classes[i] == AL ? R : classes[i] >= ES ? ON : classes[i];
        strong = classes[i] <= R ? classes[i] : strong;
        classes[i] = classes[i] == EN && strong == L ? L : classes[i];
    }
}

// Numbers count as right to left for what is around them.
static Class direction_of(uint8_t class) {
    return class == L || class == ON ? class : R;
}

typedef struct {
    uint32_t open, close;
} Brackets;

static int compare_brackets(const void *left, const void *right) {
    return COMPARE(((const Brackets *)left)->open, ((const Brackets *)right)->open);
}

// N0: both of a pair go the same way.
static void resolve_pair(uint8_t *classes, Brackets pair, Class base, Class before) {
    bool has[2] = {false, false};
    for (uint32_t i = pair.open + 1; i < pair.close && !has[base]; i++) {
        has[L] |= direction_of(classes[i]) == L;
        has[R] |= direction_of(classes[i]) == R;
    }
    if (has[L] || has[R]) {
        classes[pair.open] = classes[pair.close] = has[base] ? base : before;
    }
}

static void resolve_brackets(const uint32_t *text, uint8_t *classes, uint32_t length, Class base) {
    enum { DEEPEST = 63 };
    static VEC(Brackets) pairs;
    uint32_t open[DEEPEST], depth = 0;
    pairs.count = 0;
    for (uint32_t i = 0; i < length && depth < DEEPEST; i++) {
        hb_unicode_general_category_t category = character_category(text[i]);
        if (classes[i] == ON && category == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION) {
            open[depth++] = i;
        }
        for (uint32_t k = category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION ? depth : 0;
             k--;) {
            if (character_mirror(text[open[k]]) == text[i]) {
                vec_push(pairs, (Brackets){open[k], i});
                depth = k;
                break;
            }
        }
    }
    vec_sort(pairs, compare_brackets);
    Class before = base;
    uint32_t at = 0;
    VEC_EACH (pairs, pair) {
        for (; at < pair->open; at++) {
            before = classes[at] == ON ? before : direction_of(classes[at]);
        }
        resolve_pair(classes, *pair, base, before);
    }
}

// N1 and N2.
static void resolve_neutral(uint8_t *classes, uint32_t length, Class base) {
    for (uint32_t i = 0, end = 0; i<length; i = end> i ? end : i + 1) {
        for (end = i; end < length && classes[end] == ON; end++) {
        }
        Class before = i ? direction_of(classes[i - 1]) : base;
        Class after = end < length ? direction_of(classes[end]) : base;
        memset(classes + i, (int)(before == after ? before : base), end - i);
    }
}

int bidi_find_levels(const uint32_t *text, uint32_t length, uint8_t *levels) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < length; i++) {
        highest = text[i] > highest ? text[i] : highest;
        levels[i] = 0;
    }
    if (highest < 0x590) { // Where the first script that runs from the right begins.
        return 0;
    }
    Class base = ON;
    for (uint32_t i = 0; i < length; i++) {
        levels[i] = class_of(text[i]);
        base = base == ON && levels[i] <= AL ? direction_of(levels[i]) : base;
    }
    base = base == R ? R : L;
    resolve_weak(levels, length, base);
    resolve_brackets(text, levels, length, base);
    resolve_neutral(levels, length, base);
    for (uint32_t i = 0; i < length; i++) { // I1 and I2.
        levels[i] = levels[i] == R ? 1 : levels[i] == L && base == L ? 0 : 2;
    }
    return base == R;
}

// L2.
void bidi_order(const uint8_t *levels, uint32_t count, uint32_t *order) {
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
    }
    for (int level = 2; level >= 1; level--) {
        for (uint32_t i = 0, end = 0; i < count; i = end + 1) {
            for (end = i; end < count && levels[order[end]] >= level; end++) {
            }
            for (uint32_t low = i, high = end; low + 1 < high; low++, high--) {
                uint32_t swapped = order[low];
                order[low] = order[high - 1];
                order[high - 1] = swapped;
            }
        }
    }
}
