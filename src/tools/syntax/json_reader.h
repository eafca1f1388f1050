// Strict reading of the JSON that Lathe itself has written. After the first error every call gives
// something harmless, so a reader need check only before it relies on what it has read.
#pragma once

#include "tools/syntax/syntax.h"

typedef struct {
    const char *what; // "snapshot" or "recording".
    int first_line;   // Lines before the text's own first, in its file.
    Problems problems;
} JsonReader;

static inline bool json_ok(const JsonReader *reader) {
    return !reader->problems.errors;
}

// `at` may be NULL.
void json_refuse(JsonReader *reader, const Syntax *at, const char *format, ...) LT_PRINTF(3);

// Checks that the table has `"lathe": what`, and a format that is no newer than this.
bool json_check_head(JsonReader *reader, const Syntax *table, int newest);

const Syntax *json_get(JsonReader *reader, const Syntax *table, const char *key);
const Syntax *json_first(JsonReader *reader, const Syntax *value, SyntaxKind kind);
const char *json_text(JsonReader *reader, const Syntax *value); // Good while its tree is.
double json_number(JsonReader *reader, const Syntax *value);
bool json_bool(JsonReader *reader, const Syntax *value);
uint64_t json_whole(JsonReader *reader, const Syntax *value, uint64_t most);

// The same, for a key of a table. The second gives interned text, or NULL if the key is absent.
const char *json_get_text(JsonReader *reader, const Syntax *table, const char *key);
const char *json_get_optional(JsonReader *reader, const Syntax *table, const char *key);
uint64_t json_get_whole(JsonReader *reader, const Syntax *table, const char *key, uint64_t most);
bool json_get_flag(JsonReader *reader, const Syntax *table, const char *key); // False if absent.
const Syntax *json_find(const Syntax *table, const char *key);                // NULL if absent.

// The position of a text among `names`, which end at a NULL.
int json_choice(JsonReader *reader, const Syntax *value, const char *const *names);

#define JSON_EACH(reader, list, item)                                                              \
    for (const Syntax *item = json_first(reader, list, SYNTAX_ARRAY); item && json_ok(reader);     \
         item = item->next)
