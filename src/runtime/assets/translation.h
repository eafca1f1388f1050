// One language's texts, as the tools make them from a gettext file.
#pragma once

#include "runtime/base/stream.h"

enum { MOST_PLURAL_FORMS = 8 };

// Its texts are interned, and NULL where there is none.
typedef struct {
    const char *context, *original;
    const char *forms[MOST_PLURAL_FORMS];
} Message;

typedef struct Translation {
    const char *name;        // Of the language, in that language. Optional.
    const char *plural_rule; // A C expression of `n`. Optional.
    VEC(Message) messages;   // Sorted.
} Translation;

void translation_sort(Translation *translation);
void translation_carry(Stream *stream, Translation *translation); // Reads or writes.

Translation *translation_read(const uint8_t *bytes, size_t size); // NULL if they are damaged.
void translation_free(Translation *translation);

const Message *translation_find(const Translation *translation, const char *context,
                                const char *original);

// The form that a count takes, or -1 for a rule that makes no sense.
int plural_form(const char *rule, uint64_t count);
