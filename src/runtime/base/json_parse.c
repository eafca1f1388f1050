#include "runtime/base/json.h"

#include "runtime/base/log.h"
#include "runtime/os/os.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 16 };

static bool take(char **at, const char *word) {
    *at += strspn(*at, " \t\r\n");
    bool is_there = strncmp(*at, word, strlen(word)) == 0;
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

// Zero if there are not four digits.
static uint32_t take_hex(char **at) {
    char digits[5] = "";
    if (strspn(strncpy(digits, *at, 4), "0123456789abcdefABCDEF") != 4) {
        return 0;
    }
    *at += 4;
    return (uint32_t)strtoul(digits, NULL, 16);
}

// After its backslash. Zero for a bad one.
static uint32_t take_escape(char **at) {
    static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
    const char *found = **at ? strchr(written, **at) : NULL;
    if (found || **at != 'u') {
        *at += found != NULL;
        return found ? (uint32_t)meant[found - written] : 0;
    }
    ++*at;
    uint32_t first = take_hex(at);
    if (first >> 10 != 0xd800 >> 10 || strncmp(*at, "\\u", 2) != 0) {
        return first >> 11 == 0xd800 >> 11 ? 0 : first;
    }
    *at += 2;
    uint32_t second = take_hex(at);
    return second >> 10 == 0xdc00 >> 10 ? 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff)) : 0;
}

// After its opening quote. An escape is never shorter than what it stands for.
static const char *take_text(char **at) {
    char *start = *at, *to = start;
    while (**at != '"') {
        char byte = *(*at)++;
        uint32_t character = byte == '\\' ? take_escape(at) : (uint8_t)byte;
        if (!character) {
            return NULL;
        }
        SCOPED_VEC TextBuffer spelt = {0};
        if (byte == '\\') {
            text_add_char(&spelt, character);
        }
        size_t size = spelt.count ? spelt.count : 1;
        to = (char *)memcpy(to, spelt.count ? spelt.items : &byte, size) + size;
    }
    ++*at;
    *to = '\0';
    return start;
}

static bool take_value(char **at, Json *json, int depth);

static bool take_items(char **at, Json *json, const char *end, int depth) {
    if (take(at, end)) {
        return true;
    }
    for (Json **link = &json->first; depth < DEEPEST; link = &(*link)->next) {
        *link = or_die(calloc(1, sizeof(Json)));
        bool has_key = json->kind == JSON_LIST ||
                       (take(at, "\"") && ((*link)->key = take_text(at)) && take(at, ":"));
        if (!has_key || !take_value(at, *link, depth + 1)) {
            break;
        }
        if (!take(at, ",")) {
            return take(at, end);
        }
    }
    return false;
}

static bool take_value(char **at, Json *json, int depth) {
    json->text = "";
    if (take(at, "{") || take(at, "[")) {
        json->kind = (*at)[-1] == '{' ? JSON_OBJECT : JSON_LIST;
        return take_items(at, json, json->kind == JSON_OBJECT ? "}" : "]", depth);
    }
    if (take(at, "\"")) {
        json->kind = JSON_TEXT;
        return (json->text = take_text(at)) != NULL;
    }
    if (take(at, "true") || take(at, "false") || take(at, "null")) {
        return true;
    }
    const char *start = *at;
    json->kind = JSON_NUMBER;
    json->integer = strtoll(start, NULL, 10);
    json->number = os_parse_double(start, at);
    json->integer = fabs(json->number) < 0x1p53 ? (int64_t)json->number : json->integer;
    return *at != start && isfinite(json->number);
}

Json *json_parse(char *text) {
    Json *json = or_die(calloc(1, sizeof *json));
    if (take_value(&text, json, 0) && take(&text, "") && !*text) {
        return json;
    }
    json_free(json);
    return NULL;
}

const Json *json_member(const Json *object, const char *key) {
    static const Json none = {.text = ""};
    JSON_ITEMS (object, item) {
        if (item->key && strcmp(item->key, key) == 0) {
            return item;
        }
    }
    return &none;
}
