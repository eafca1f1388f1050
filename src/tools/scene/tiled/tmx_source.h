// One of Tiled's files as it is written, in XML or in JSON, for those who rewrite it.
#pragma once

#include "tools/syntax/syntax.h"

// By the file's extension. NULL after adding an error.
SyntaxTree *tmx_parse(const char *file, GBytes *source, Problems *problems);

// The child after `last`, or for NULL the first: a <tag> in XML, or an item of the list `key` in
// JSON. `parent` may be NULL.
const Syntax *tmx_source_next(const Syntax *parent, const Syntax *last, const char *tag,
                              const char *key);
#define TMX_SOURCE_EACH(parent, each, tag, key)                                                    \
    for (const Syntax *each = tmx_source_next(parent, NULL, tag, key); each;                       \
         each = tmx_source_next(parent, each, tag, key))

// An attribute, or a member that is no list or table; or NULL.
const Syntax *tmx_source_value(const Syntax *holder, const char *key);
const char *tmx_source_text(const Syntax *holder, const char *key); // "" if there is none.
double tmx_source_number(const Syntax *holder, const char *key, double otherwise);
