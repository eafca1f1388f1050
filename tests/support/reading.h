// Reads text in each syntax, for the tests of the syntax readers.
#pragma once

#include "support/files.h"
#include "tools/syntax/syntax.h"

#define BOM "\xef\xbb\xbf"
#define XML LANGUAGE_XML
#define TOML LANGUAGE_TOML
#define SJSON LANGUAGE_SJSON

// The last tree read, kept until the next is, and its error as "line:column: message".
extern SyntaxTree *last_tree;
extern char last_error[1024];

// A small file in each syntax, with a little of everything.
extern const char *const samples[3];

// Each gives NULL after an error, and checks the form of that error.
const Syntax *try_bytes(Language language, const char *bytes, size_t size);
const Syntax *try_file(const char *path);

const Syntax *present(const Syntax *value); // Fails the test on NULL.
const Syntax *parse(Language language, const char *text);
const char *error_in(Language language, const char *text);

// Follows a path of keys and indexes, such as "walls/0/x".
const Syntax *item_at(const Syntax *value, const char *path);

// A tree on one line. A number that is not an integer ends in 'f'.
const char *show(const Syntax *value);

// The key's place, the value's place and the bytes of the span.
const char *where(const Syntax *value);

// `count` copies of `pattern`, each with its number in place of '#'.
const char *repeat(const char *pattern, int count);

#define assert_reads(language, text, shown) assert_string_equal(show(parse(language, text)), shown)
#define assert_refused(language, text, part) assert_contains(error_in(language, text), part)
