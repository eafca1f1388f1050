#include "runtime/base/json.h"

#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

void json_free(Json *json) {
    for (Json *item = json ? json->first : NULL, *next = NULL; item; item = next) {
        next = item->next;
        json_free(item);
    }
    free(json);
}

static void add_quoted(TextBuffer *out, const char *text) {
    text_add(out, "\"");
    while (*text) {
        uint32_t character = text_next_char(&text);
        if (character == '"' || character == '\\' || character == '\n') {
            text_add(out, "\\%c", character == '\n' ? 'n' : (char)character);
        } else if (character < ' ') {
            text_add(out, "\\u%04x", (unsigned)character);
        } else {
            text_add_char(out, character);
        }
    }
    text_add(out, "\"");
}

void json_begin(TextBuffer *out, const char *key, const char *bracket) {
    if (out->count && !strchr("[{\n", out->items[out->count - 1])) {
        text_add(out, ",");
    }
    if (key) {
        add_quoted(out, key);
    }
    text_add(out, "%s%s", key ? ":" : "", bracket);
}

void json_text_member(TextBuffer *out, const char *key, const char *text) {
    json_begin(out, key, "");
    add_quoted(out, text);
}

void json_number_member(TextBuffer *out, const char *key, int64_t number) {
    json_begin(out, key, lt_format("%lld", (long long)number));
}

void json_end_unless_empty(TextBuffer *out, uint32_t mark, const char *bracket) {
    if (strchr("[{", out->items[out->count - 1])) {
        out->items[out->count = mark] = '\0';
    } else {
        text_add(out, "%s", bracket);
    }
}
