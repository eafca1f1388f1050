// SJSON as Bitsquid, Stingray, Crown and Odin write it, which takes in plain JSON.
#include "tools/syntax/syntax_reader.h"

#include <errno.h>

#define SPACE " \t\r\n," // A comma separates no more than a space does.

enum { LONGEST_QUOTED = 60 }; // Characters of the file that a message repeats.

typedef struct {
    Reader *reader;
    const char *at;
    GString *string; // The last one read, unescaped.
} Sjson;

static bool read_value(Sjson *in);

// Moves past the next `closer`, or to the end of the file if there is none.
static bool skip_past(Sjson *in, const char *closer, const char *opening) {
    for (; *in->at; in->at++) {
        if (starts_with(in->at, closer)) {
            in->at += strlen(closer);
            return true;
        }
    }
    return reader_fail_unclosed(in->reader, opening);
}

static bool is_comment(const char *at) {
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

static const char *past_space(const char *at) {
    while (is_one_of(*at, SPACE)) {
        at++;
    }
    return at;
}

static void skip_space(Sjson *in) {
    for (in->at = past_space(in->at); is_comment(in->at); in->at = past_space(in->at)) {
        const char *opening = in->at;
        in->at += 2;
        if (opening[1] == '/') {
            in->at += strcspn(in->at, "\r\n");
        } else {
            skip_past(in, "*/", opening);
        }
    }
}

// Fails with "'<the text from start to end>' <complaint>", unless a common mistake explains it.
static bool fail_about(Sjson *in, const char *start, const char *end, const char *complaint) {
    const char *cut = start;
    for (int i = 0; i < LONGEST_QUOTED && cut < end && !is_one_of(*cut, "\r\n"); i++) {
        cut = g_utf8_next_char(cut);
    }
    reader_check_damage(in->reader, start);
    for (const char *at = start; !is_one_of(*start, "\"'") && at < cut; at = g_utf8_next_char(at)) {
        reader_check_character(in->reader, at);
    }
    return reader_fail(in->reader, start, "'%.*s%s' %s", (int)(cut - start), start,
                       cut < end ? "..." : "", complaint);
}

// Reads `\uXXXX`, or gives -1 and stays put.
static int read_code_unit(Sjson *in) {
    if (!starts_with(in->at, "\\u")) {
        return -1;
    }
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(in->at[i])) {
            return -1;
        }
        unit = unit << 4 | g_ascii_xdigit_value(in->at[i]);
    }
    in->at += 6;
    return unit;
}

static bool read_escape(Sjson *in) {
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    const char *start = in->at;
    if (is_one_of(start[1], letters)) {
        g_string_append_c(in->string, meanings[strchr(letters, start[1]) - letters]);
        in->at += 2;
        return true;
    }
    int character = read_code_unit(in);
    if (character < 0) {
        return reader_fail(in->reader, start,
                           "this is not an escape such as \\n or \\u00e9; write \\\\ for a "
                           "backslash, or / in a path");
    }
    if (character >= 0xd800 && character <= 0xdfff) {
        int low = read_code_unit(in);
        if (character >= 0xdc00 || low < 0xdc00 || low > 0xdfff) {
            return fail_about(in, start, start + 6,
                              "is half of a surrogate pair; write the character itself");
        }
        character = 0x10000 + ((character - 0xd800) << 10) + (low - 0xdc00);
    }
    g_string_append_unichar(in->string, character);
    return true;
}

static bool read_raw_string(Sjson *in) {
    const char *opening = in->at;
    in->at += 3;
    if (!skip_past(in, "\"\"\"", opening)) {
        return false;
    }
    for (const char *at = opening + 3; at < in->at - 3; at++) {
        if (!starts_with(at, "\r\n")) {
            g_string_append_c(in->string, *at);
        }
    }
    return true;
}

static bool read_string(Sjson *in) {
    g_string_truncate(in->string, 0);
    if (starts_with(in->at, "\"\"\"")) {
        return read_raw_string(in);
    }
    const char *opening = in->at++;
    while (*in->at != *opening) {
        if (*in->at == '\0' || *in->at == '\r' || *in->at == '\n') {
            return reader_fail_unclosed(in->reader, opening);
        }
        if (*in->at != '\\') {
            size_t plain = 1 + strcspn(in->at + 1, "\"'\\\r\n");
            g_string_append_len(in->string, in->at, (gssize)plain);
            in->at += plain;
        } else if (!read_escape(in)) {
            return false;
        }
    }
    in->at++;
    return true;
}

static const char *end_of_word(const char *at) {
    while (*at && !is_one_of(*at, SPACE "=:[]{}\"'") && !is_comment(at)) {
        at++;
    }
    return at;
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && starts_with(start, word);
}

static bool is_word_in_any_case(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && !g_ascii_strncasecmp(start, word, end - start);
}

static bool add_number(Reader *reader, const char *start, const char *end) {
    const char *digits = start + is_one_of(*start, "+-");
    if (!g_ascii_isdigit(*digits) && *digits != '.' && !is_word(digits, end, "Infinity") &&
        !is_word(digits, end, "NaN")) {
        return false;
    }
    int64_t small = 0; // Most are a few digits, for which the C library is slow.
    const char *at = start;
    for (; at < end && at < start + 18 && g_ascii_isdigit(*at); at++) {
        small = small * 10 + (*at - '0');
    }
    if (at == end) {
        reader_integer(reader, start, end, small);
        return true;
    }
    char *stop;
    errno = 0;
    int64_t integer =
        g_ascii_strtoll(start, &stop, *digits == '0' && is_one_of(digits[1], "xX") ? 16 : 10);
    if (stop == end && errno == 0) {
        reader_integer(reader, start, end, integer);
        return true;
    }
    double number = g_ascii_strtod(start, &stop);
    if (stop == end) {
        reader_number(reader, start, end, number);
    }
    return stop == end;
}

// Adds the word if it is a number, true, false or null.
static bool add_literal(Reader *reader, const char *start, const char *end) {
    if (is_word_in_any_case(start, end, "true") || is_word_in_any_case(start, end, "false")) {
        reader_bool(reader, start, end, g_ascii_tolower(*start) == 't');
        return true;
    }
    if (is_word(start, end, "null")) {
        reader_null(reader, start, end);
        return true;
    }
    return add_number(reader, start, end);
}

static bool read_word(Sjson *in) {
    const char *start = in->at, *end = in->at = end_of_word(start);
    if (add_literal(in->reader, start, end)) {
        return true;
    }
    if (*start == '_' || g_unichar_isalpha(g_utf8_get_char(start))) {
        return reader_string(in->reader, start, end, start, end - start);
    }
    return fail_about(in, start, end,
                      is_one_of(*start, "+-.0123456789")
                          ? "is not a number; correct it, or put it in quotes if it is text"
                          : "is not a value; put it in quotes if it is text");
}

static bool read_key(Sjson *in) {
    const char *start = in->at;
    if (is_one_of(*start, "\"'")) {
        return read_string(in) && reader_key(in->reader, start, in->string->str, in->string->len);
    }
    if ((uint8_t)*start >= 0x80 && (is_curly_quote(start) || starts_with(start, "\u00a0"))) {
        return reader_check_damage(in->reader, start);
    }
    in->at += strcspn(start, SPACE "=:");
    return reader_key(in->reader, start, start, in->at - start);
}

static bool read_pair(Sjson *in) {
    const char *key = in->at;
    if (is_one_of(*key, "=:[]{}")) {
        return fail_about(in, key, key + 1,
                          is_one_of(*key, "]}") ? "closes nothing; remove it"
                                                : "has no key before it; write key = value");
    }
    if (!read_key(in)) {
        return false;
    }
    const char *key_end = in->at;
    skip_space(in);
    if (!is_one_of(*in->at, "=:")) {
        return fail_about(in, key, key_end,
                          *key == '#' ? "does not start a comment; write //"
                                      : "has no '=' or ':' after it; write key = value");
    }
    in->at++;
    skip_space(in);
    if (*in->at && !is_one_of(*in->at, "=:]}")) {
        bool is_scalar = !is_one_of(*in->at, "[{");
        const char *value = in->at;
        if (!read_value(in)) {
            return false;
        }
        // What was taken for the value is the next line's key if a separator follows it.
        if (!is_scalar || !memchr(key_end, '\n', value - key_end) ||
            !is_one_of(in->at[strspn(in->at, " \t")], "=:")) {
            return true;
        }
    }
    return fail_about(in, key, key_end, "has no value; give it one, or remove it");
}

// Reads the items and closing bracket of an array or table. Any of `strays` shows that the bracket
// is missing.
static bool read_items(Sjson *in, char closer, const char *strays, bool (*read_item)(Sjson *)) {
    const char *opening = in->at++;
    for (skip_space(in); *in->at != closer; skip_space(in)) {
        if (*in->at == '\0') {
            return reader_fail_unclosed(in->reader, opening);
        }
        if (is_one_of(*in->at, strays)) {
            return reader_check_damage(in->reader, in->at) &&
                   reader_fail(in->reader, opening,
                               "this '%c' is not closed before the '%c' on line %d; add the "
                               "missing '%c', or correct that line",
                               *opening, *in->at, reader_line(in->reader, in->at), closer);
        }
        if (!read_item(in) || reader_failed(in->reader)) {
            return false;
        }
    }
    return reader_close(in->reader, ++in->at);
}

static bool read_value(Sjson *in) {
    const char *start = in->at;
    switch (*start) {
    case '[':
        return reader_open_array(in->reader, start) && read_items(in, ']', "=:}", read_value);
    case '{':
        return reader_open_table(in->reader, start) && read_items(in, '}', "{]", read_pair);
    case '"':
    case '\'':
        return read_string(in) &&
               reader_string(in->reader, start, in->at, in->string->str, in->string->len);
    default:
        return read_word(in);
    }
}

// Reads the file if it is one string, number, true, false or null, as plain JSON may be.
static bool read_lone_scalar(Sjson in) {
    const char *start = in.at;
    bool is_quoted = is_one_of(*start, "\"'");
    if (!is_quoted) {
        in.at = end_of_word(start);
    } else if (!read_string(&in)) {
        return false;
    }
    const char *end = in.at;
    skip_space(&in);
    if (*in.at) {
        return false;
    }
    return is_quoted ? reader_string(in.reader, start, end, in.string->str, in.string->len)
                     : add_literal(in.reader, start, end);
}

void syntax_read_sjson(Reader *reader, const char *text, const char *end) {
    g_autoptr(GString) string = g_string_new(NULL);
    Sjson in = {reader, text, string};
    skip_space(&in);
    if (is_one_of(*in.at, "[{")) {
        if (!read_value(&in)) {
            return;
        }
        skip_space(&in);
        if (*in.at) {
            fail_about(&in, in.at, g_utf8_next_char(in.at),
                       "comes after the last closing bracket; remove it, or move it inside");
        }
    } else if (!read_lone_scalar(in) && reader_open_table(reader, text)) {
        for (; *in.at; skip_space(&in)) {
            if (!read_pair(&in) || reader_failed(reader)) {
                return;
            }
        }
        reader_close(reader, end);
    }
}
