// Small helpers for UTF-8 text and names.
#pragma once

#include <lathe.h>
#include <stdarg.h>

// The one lasting copy of a text: equal texts give equal pointers.
const char *text_intern(const char *text);

bool text_is_interned(const void *address); // Reads nothing there.

// As printf, into memory from malloc. NULL if there is none.
char *text_format(const char *format, ...) LT_PRINTF(1);
char *text_vformat(const char *format, va_list args);

// Ends the first line of `*rest` and gives it. `*rest` becomes the next, or NULL after the last.
char *text_cut_line(char **rest);

bool text_starts_with(const char *text, const char *start); // In any case of ASCII letters.

// Reads one character and moves past it. A malformed byte gives U+FFFD.
uint32_t text_next_char(const char **text);

// The length of the longest start of `text` that fits `most` bytes and ends between characters.
size_t text_fit(const char *text, size_t most);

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

// In a function that takes `...` after `last`: runs a statement that uses them as `args`.
#define WITH_ARGS(last, ...)                                                                       \
    do {                                                                                           \
        va_list args;                                                                              \
        va_start(args, last);                                                                      \
        __VA_ARGS__;                                                                               \
        va_end(args);                                                                              \
    } while (0)
