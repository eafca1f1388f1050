// Small helpers for UTF-8 text and names.
#pragma once

#include <lathe.h>

// The one lasting copy of a text: equal texts give equal pointers.
const char *text_intern(const char *text);

bool text_is_interned(const void *address); // Reads nothing there.

// Reads one character and moves past it. A malformed byte gives U+FFFD.
uint32_t text_next_char(const char **text);

// The length of the longest start of `text` that fits `most` bytes and ends between characters.
size_t text_fit(const char *text, size_t most);

// As strtod, under any locale.
double text_to_number(const char *text, char **end);

bool text_same_letters_(const char *a, const char *b);

// Equality that ignores the case of ASCII letters, under any locale. The first test is a quick no
// for searches: the letters of the two cases differ in this one bit.
static inline bool text_same_name(const char *a, const char *b) {
    return (*a | 0x20) == (*b | 0x20) && text_same_letters_(a, b);
}

// Finds the known name nearest to a misspelt one: set `wanted`, then offer every candidate.
typedef struct {
    const char *wanted;
    const char *best;
    int distance;
    char hint[160];
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

// "did you mean 'x'?" if a candidate was near enough, or else `otherwise`.
const char *nearest_hint(Nearest *nearest, const char *otherwise);
