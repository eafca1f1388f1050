// What the three readers share. A reader walks a file's text and reports what it finds, in file
// order; the Reader builds the tree and works out lines and columns. Every `at`, `start` and `end`
// points into that text. C++ includes this header too, so it needs nothing else of Lathe.
#pragma once

#include "tools/syntax/encoding.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

G_BEGIN_DECLS

typedef struct Reader Reader;
typedef struct Syntax Syntax;

// There is a NUL at `end`. TOML and SJSON get valid UTF-8 with no other NUL, and without its BOM.
void syntax_read_xml(Reader *reader, const char *text, const char *end);
void syntax_read_toml(Reader *reader, const char *text, const char *end);
void syntax_read_sjson(Reader *reader, const char *text, const char *end);

// Building. A value goes into the innermost open one, under the key given just before it. Texts are
// copied. Here and below, false means that an error has been reported.
bool reader_key(Reader *reader, const char *at, const char *key, size_t length);
void reader_null(Reader *reader, const char *start, const char *end);
void reader_bool(Reader *reader, const char *start, const char *end, bool value);
void reader_integer(Reader *reader, const char *start, const char *end, int64_t value);
void reader_number(Reader *reader, const char *start, const char *end, double value);
bool reader_string(Reader *reader, const char *start, const char *end, const char *value,
                   size_t length);
void reader_attribute(Reader *reader, const char *start, const char *end, const char *value);
bool reader_open_array(Reader *reader, const char *start);
bool reader_open_table(Reader *reader, const char *start);
bool reader_open_element(Reader *reader, const char *start);
bool reader_close(Reader *reader, const char *end);   // Fails if a table has a key twice.
const Syntax *reader_innermost(const Reader *reader); // NULL if nothing is open.

// XML text. The second gives it to the innermost element.
bool reader_keeps_content(const Reader *reader);
void reader_content(Reader *reader, const char *text, size_t length);

// Places. The encoding decides what a column is; set it before the first value or error.
Encoding reader_encoding(const Reader *reader);
void reader_set_encoding(Reader *reader, Encoding encoding);
int reader_line(Reader *reader, const char *at);
const char *reader_locate(Reader *reader, int line, int column); // For UTF-8 only.

// Errors. Only a file's first is kept, so try the most telling explanation first.
bool reader_failed(const Reader *reader);
bool reader_fail(Reader *reader, const char *at, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool reader_fail_twice(Reader *reader, const char *at, const char *key, int first_line);
bool reader_fail_unclosed(Reader *reader, const char *opening); // A quote, a bracket or a comment.
bool reader_check_depth(Reader *reader, const char *at, size_t depth);
bool reader_check_count(Reader *reader, const char *at, size_t values);

// Given where reading went wrong, looks there for a mistake that people make in any language: a
// merge-conflict marker, a curly quote, a decimal comma, a byte that is not text.
bool reader_check_damage(Reader *reader, const char *at);
bool reader_check_character(Reader *reader, const char *at); // Only that one, in valid UTF-8.

// Unlike g_str_has_prefix, this does not measure all of `text`.
static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// For a literal `set` this compiles to a few comparisons, where strchr would be a call.
static inline bool is_one_of(char byte, const char *set) {
    bool found = false;
#pragma GCC unroll 16
    for (size_t i = 0, count = strlen(set); i < count; i++) {
        found |= byte == set[i];
    }
    return found;
}

// Moves `at` back over the bytes in `set`, no further than `text`.
static inline const char *back_over(const char *text, const char *at, const char *set) {
    while (at > text && is_one_of(at[-1], set)) {
        at--;
    }
    return at;
}

static inline bool is_curly_quote(const char *at) {
    return starts_with(at, "\xe2\x80") && is_one_of(at[2], "\x98\x99\x9a\x9c\x9d\x9e");
}

G_END_DECLS
