#include "runtime/base/base64.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_add(TextBuffer *out, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 3) {
        uint8_t three[3] = {0};
        size_t count = size - at < 3 ? size - at : 3;
        memcpy(three, (const char *)bytes + at, count);
        uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        char four[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        text_add_bytes(out, four, 4);
    }
}

char *base64_read(const char *text, size_t *size) {
    size_t length = strspn(text, digits);
    char *bytes = or_die(calloc(length + 1, 1));
    uint32_t bits = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4) {
            bytes[(*size)++] = (char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return bytes;
}
