// As much of JSON as a game needs for its input and its recordings. The tools have more.
#pragma once

#include "runtime/base/text_buffer.h"

typedef struct Json Json;
struct Json {
    enum { JSON_OTHER, JSON_NUMBER, JSON_TEXT, JSON_LIST, JSON_OBJECT } kind;
    const char *key;  // In an object.
    const char *text; // "" for any other kind.
    double number;
    int64_t integer; // The same, where json_parse has read a whole one.
    Json *first, *next;
    const void *origin; // For whoever made it, to say where a fault lies.
};

// NULL if it is not JSON. The result's texts lie in `text`, which it writes over.
Json *json_parse(char *text);

const Json *json_member(const Json *object, const char *key); // One with no `key` if there is none.

void json_free(Json *json); // It and its items, but not their texts.

#define JSON_ITEMS(json, item) for (const Json *item = (json)->first; item; item = item->next)

// Each adds the comma that is due before it. `key` is NULL in a list.
void json_begin(TextBuffer *out, const char *key, const char *bracket);
void json_text_member(TextBuffer *out, const char *key, const char *text);
void json_number_member(TextBuffer *out, const char *key, int64_t number);

// Closes what began when the text was `mark` long, or takes it back if it has stayed empty.
void json_end_unless_empty(TextBuffer *out, uint32_t mark, const char *bracket);
