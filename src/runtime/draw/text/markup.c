#include "runtime/draw/text/markup.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/types/value_text.h"

#include <string.h>

void marked_text_begin(MarkedText *marked) {
    marked->open.count = 0;
}

// Gives what follows the tag, or NULL if there is none here.
static const char *read_tag(MarkedText *marked, const char *text) {
    static const char opening[] = "[color=", closing[] = "[/color]";
    if (text_starts_with(text, closing) && marked->open.count) {
        marked->open.count--;
        return text + strlen(closing);
    }
    if (!text_starts_with(text, opening)) {
        return NULL;
    }
    LtColor color = {0};
    text += strlen(opening);
    size_t length = color_parse(text, &color);
    if (!length || text[length] != ']') {
        log_warn_once(
            "a [color=...] tag needs a colour such as #ff8000, and is shown as text without one");
        return NULL;
    }
    vec_push(marked->open, color);
    return text + length + 1;
}

const char *marked_text_read_line(MarkedText *marked, const char *text, bool has_markup) {
    marked->characters.count = marked->colors.count = 0;
    while (*text && *text != '\n') {
        bool is_bracket = has_markup && *text == '[';
        const char *after_tag = is_bracket ? read_tag(marked, text) : NULL;
        if (after_tag) {
            text = after_tag;
            continue;
        }
        text += is_bracket && text[1] == '[';
        uint32_t depth = marked->open.count;
        vec_push(marked->characters, text_next_char(&text));
        vec_push(marked->colors,
                 depth ? (MarkedColor){marked->open.items[depth - 1], true} : (MarkedColor){0});
    }
    return *text ? text + 1 : NULL;
}
