#include "runtime/base/text_buffer.h"

#include "runtime/base/text.h"

#include <stdio.h>
#include <string.h>

void text_add(TextBuffer *text, const char *format, ...) {
    int length = 0;
    WITH_ARGS(format, length = vsnprintf(NULL, 0, format, args));
    size_t size = length > 0 ? (size_t)length : 0;
    vec_reserve(*text, text->count + size + 1);
    text->items[text->count] = '\0';
    WITH_ARGS(format, vsnprintf(text->items + text->count, size + 1, format, args));
    text->count += (uint32_t)size;
}

void text_add_bytes(TextBuffer *text, const char *bytes, size_t size) {
    vec_reserve(*text, text->count + size + 1);
    memcpy(text->items + text->count, bytes, size);
    text->count += (uint32_t)size;
    text->items[text->count] = '\0';
}

void text_add_char(TextBuffer *text, uint32_t character) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char bytes[4] = {(char)(leads[more] | character >> 6 * more)};
    for (int i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80 | (character >> 6 * (more - i) & 0x3f));
    }
    text_add_bytes(text, bytes, (size_t)more + 1);
}
