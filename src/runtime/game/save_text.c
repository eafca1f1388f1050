#include "runtime/game/save_text.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/os/os.h"
#include "runtime/types/value_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char head[] = "lathe save ";
static const char bare_letters[] = // Of a name that needs no quotes.
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

// FNV-1a.
static uint32_t checksum(const char *text, size_t length) {
    uint32_t sum = 0x811c9dc5;
    for (size_t i = 0; i < length; i++) {
        bool is_blank_line = text[i] == '\n' && (!i || text[i - 1] == '\n');
        sum = is_blank_line ? sum : (sum ^ (uint8_t)text[i]) * 0x01000193;
    }
    return sum;
}

// Writing

static void add_bytes(SaveWriter *out, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        vec_push(*out, bytes[i]);
    }
}

LT_PRINTF(2) static void add_short(SaveWriter *out, const char *format, ...) {
    char text[64];
    WITH_ARGS(format, vsnprintf(text, sizeof text, format, args));
    add_bytes(out, text, strlen(text));
}

static void add_quoted(SaveWriter *out, const char *bytes, size_t length, bool is_bytes) {
    char *text = memcpy(or_die(calloc(length + 1, 1)), bytes, length);
    vec_push(*out, '"');
    for (const char *at = text, *next = text; at < text + length; at = next) {
        uint32_t character = *at ? text_next_char(&next) : 0;
        character = is_bytes && next == text + length ? 0 : character;
        if (character == '"' || character == '\\' || character == '\n') {
            add_short(out, "\\%c", character == '\n' ? 'n' : *at);
        } else if (character < ' ' || character == 0xfffd) {
            add_short(out, "\\x%02x", (uint8_t)*at);
            next = at + 1;
        } else {
            add_bytes(out, at, (size_t)(next - at));
        }
    }
    vec_push(*out, '"');
    free(text);
}

void save_add_value(SaveWriter *out, const LtField *field, const Value *value, bool is_first) {
    add_short(out, "%s", is_first ? "" : ", ");
    if (value->kind == VALUE_TEXT || value->kind == VALUE_BYTES) {
        add_quoted(out, value->text, value->count, value->kind == VALUE_BYTES);
    } else if (value->kind == VALUE_VECTOR) {
        for (size_t i = 0; i < field->size_ / sizeof(float); i++) {
            add_short(out, "%s%s", i ? ", " : "(", number_print(value->parts[i], true).text);
        }
        vec_push(*out, ')');
    } else {
        add_short(out, "%s",
                  value->kind == VALUE_NONE    ? "null"
                  : value->kind == VALUE_COLOR ? color_print(value->color, true).text
                                               : value_print(field, value).text);
    }
}

void save_begin_entry(SaveWriter *out, const char *name, bool is_list) {
    bool is_bare = *name && !name[strspn(name, bare_letters)];
    is_bare ? add_bytes(out, name, strlen(name)) : add_quoted(out, name, strlen(name), false);
    add_short(out, " = %s", is_list ? "[" : "");
}

void save_end_entry(SaveWriter *out, bool is_list) {
    add_short(out, "%s\n", is_list ? "]" : "");
}

void save_begin(SaveWriter *out) {
    add_short(out, "%s%d\n", head, SAVE_FORMAT);
}

const char *save_end(SaveWriter *out) {
    add_short(out, "end %08x\n", checksum(out->items, out->count));
    vec_push(*out, '\0');
    return out->items;
}

// Reading. Each function moves `at` past what it has read, which lies within one line.

static bool take(char **at, const char *word) {
    *at += strspn(*at, " \t\r");
    bool is_there = text_starts_with(*at, word);
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

static bool take_end_of_line(char **at) {
    return take(at, "") && !**at;
}

static bool take_hex(char **at, int digits, uint32_t *number) {
    static const char letters[] = "0123456789abcdef";
    *number = 0;
    for (; digits > 0; digits--, (*at)++) {
        const char *letter = **at >= '0' ? strchr(letters, **at | 0x20) : NULL;
        if (!letter) {
            return false;
        }
        *number = *number << 4 | (uint32_t)(letter - letters);
    }
    return true;
}

// An integer is kept apart, as a double cannot hold every one.
static bool take_number(char **at, Value *value) {
    char *start = *at, *whole_end = NULL;
    double number = os_parse_double(start, at);
    uint64_t bits = strtoull(start, &whole_end, 10);
    bool is_whole = whole_end == *at && number != 0 && number > -0x1p63 && number <= 0x1p64;
    *value = is_whole
                 ? (Value){number < 0 ? VALUE_INTEGER : VALUE_UNSIGNED, .integer = (int64_t)bits}
                 : (Value){VALUE_NUMBER, .number = number};
    return *at != start;
}

// After its opening quote. The text takes the place of its own spelling.
static bool take_quoted(char **at, Value *value) {
    char *to = *at;
    *value = (Value){VALUE_TEXT, .text = to};
    while (**at && **at != '"') {
        uint32_t byte = (uint8_t) * (*at)++;
        value->kind = byte == '\\' && **at == 'x' ? VALUE_BYTES : VALUE_TEXT;
        if (byte == '\\') {
            char escape = **at;
            *at += escape != '\0';
            byte = escape == 'n' ? '\n' : (uint8_t)escape;
            if (escape == 'x' ? !take_hex(at, 2, &byte) : !escape || !strchr("n\"\\", escape)) {
                return false;
            }
        }
        *to++ = (char)byte;
    }
    bool is_closed = take(at, "\"");
    *to = '\0';
    value->count = (uint32_t)(to - value->text);
    return is_closed;
}

static bool take_value(char **at, Value *value) {
    bool is_true = take(at, "true");
    if (is_true || take(at, "false")) {
        *value = (Value){VALUE_BOOL, .boolean = is_true};
        return true;
    }
    *value = (Value){0};
    if (take(at, "null")) {
        return true;
    }
    if (take(at, "\"")) {
        return take_quoted(at, value);
    }
    if (**at == '#') {
        size_t length = color_parse(*at, &value->color);
        value->kind = VALUE_COLOR;
        *at += length;
        return length;
    }
    if (!take(at, "(")) {
        return take_number(at, value);
    }
    value->kind = VALUE_VECTOR;
    for (bool goes_on = true; goes_on && value->count < 3; goes_on = take(at, ",")) {
        const char *start = *at;
        value->parts[value->count++] = (float)os_parse_double(start, at);
        if (*at == start) {
            return false;
        }
    }
    return take(at, ")");
}

static bool take_name(char **at, const char **name) {
    if (take(at, "\"")) {
        Value quoted = {0};
        bool ok = take_quoted(at, &quoted) && take(at, "=");
        *name = quoted.text;
        return ok;
    }
    *name = *at;
    char *end = *at += strspn(*at, bare_letters);
    bool ok = end != *name && take(at, "=");
    *end = '\0';
    return ok;
}

static bool read_entry(char *at, Save *save) {
    SaveEntry entry = {.first = save->values.count};
    if (!take_name(&at, &entry.name)) {
        return false;
    }
    bool is_list = take(&at, "[");
    for (; is_list ? !take(&at, "]") : !entry.count; entry.count++) {
        Value value;
        if ((entry.count && !take(&at, ",")) || !take_value(&at, &value)) {
            return false;
        }
        vec_push(save->values, value);
    }
    vec_push(save->entries, entry);
    return take_end_of_line(&at);
}

// Takes out what an editor, or a copy between systems, may have put in: a byte order mark, carriage
// returns, and spaces at the ends of lines. The game writes none of them.
static void tidy(char *text) {
    char *to = text;
    for (const char *at = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *at; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        while (ends_line && to > text && (to[-1] == ' ' || to[-1] == '\t')) {
            to--;
        }
        if (ends_line || *at != '\r') {
            *to++ = ends_line ? '\n' : *at;
        }
    }
    *to = '\0';
}

// Cuts the last line off. A save that has been edited on purpose ends with a bare "end".
static const char *check_end(char *text) {
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1])) {
        text[--length] = '\0';
    }
    char *last = strrchr(text, '\n'), *at = last ? last + 1 : text;
    if (!last || !take(&at, "end")) {
        return "it is cut short";
    }
    uint32_t sum = 0;
    if (!take_end_of_line(&at) && (!take_hex(&at, 8, &sum) || !take_end_of_line(&at) ||
                                   sum != checksum(text, (size_t)(last + 1 - text)))) {
        return "it is damaged: its checksum is wrong";
    }
    *last = '\0';
    return NULL;
}

SaveVerdict save_parse(char *text, Save *save) {
    tidy(text);
    int first = (int)strspn(text, "\n") + 1;
    char *at = text + first - 1;
    long format = take(&at, head) ? strtol(at, &at, 10) : 0;
    if (format > SAVE_FORMAT) {
        return (SaveVerdict){LT_SAVE_TOO_NEW,
                             lt_intern("its format, %ld, is too new; update the game", format)};
    }
    const char *fault = format >= 1 ? check_end(text)
                        : *text == '\xff' || *text == '\xfe'
                            ? "it has been saved as UTF-16; save it as UTF-8"
                            : "it is not a save";
    for (int number = first; !fault && at; number++) {
        char *line = text_cut_line(&at);
        if (!take_end_of_line(&line) && (number == first || !read_entry(line, save))) {
            fault = lt_intern("it is damaged at line %d", number);
        }
    }
    return (SaveVerdict){fault ? LT_SAVE_DAMAGED : LT_SAVE_OK, fault};
}

void save_free(Save *save) {
    vec_free(save->entries);
    vec_free(save->values);
}
