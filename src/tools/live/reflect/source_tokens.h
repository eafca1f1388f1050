// A C file as a list of tokens, without its comments and with nothing expanded.
#pragma once

#include "runtime/base/vec.h"

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_MARK, TOKEN_WORD, TOKEN_NUMBER, TOKEN_TEXT } TokenKind;

typedef struct {
    const char *text; // Interned by name_intern. That of any string is "".
    TokenKind kind;
    bool follows_space;
    uint32_t start, end; // Bytes of the source.
} Token;

typedef VEC(Token) Tokens;

// A directive starts with "#" and ends with "\n". `#include` is left out. The caller frees them.
Tokens source_tokens(GBytes *source);

// For a save that changes only names, comments, spaces and strings in every file that it touches:
// the new name for each old one that was replaced throughout. NULL for any other save. Both arrays
// are of ObjectFile.
GHashTable *source_renames(const GPtrArray *old_objects, const GPtrArray *new_objects);
