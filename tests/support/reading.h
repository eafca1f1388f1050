// Reads text in each spelling, for the tests of the syntax readers.
#pragma once

#include "support/files.h"
#include "tools/syntax/syntax.h"

#define BOM "\xef\xbb\xbf"
#define XML SPELLING_XML
#define TOML SPELLING_TOML
#define SJSON SPELLING_SJSON

// The last tree read, kept until the next is, and its error as "line:column: message".
extern SyntaxTree *last_tree;
extern char last_error[1024];

// A small file in each spelling, with a little of everything.
extern const char *const samples[3];

// Each gives NULL after an error, and checks the form of that error.
const Syntax *try_bytes(Spelling spelling, const char *bytes, size_t size);
const Syntax *try_file(const char *path);

const Syntax *present(const Syntax *value); // Fails the test on NULL.
const Syntax *parse(Spelling spelling, const char *text);
const char *error_in(Spelling spelling, const char *text);

// Follows a path of keys and indexes, such as "walls/0/x".
const Syntax *item_at(const Syntax *value, const char *path);

// A tree on one line. A number that is not an integer ends in 'f'.
const char *show(const Syntax *value);

// The key's place, the value's place and the bytes of the span.
const char *where(const Syntax *value);

// `count` copies of `pattern`, each with its number in place of '#'.
const char *repeat(const char *pattern, int count);

#define assert_reads(spelling, text, shown) assert_string_equal(show(parse(spelling, text)), shown)
#define assert_refused(spelling, text, part) assert_contains(error_in(spelling, text), part)
