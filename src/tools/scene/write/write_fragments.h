// Splices that put fragments into a file. They must be in its language. `before` may be NULL.
#pragma once

#include "tools/scene/write/fragment.h"

// Before an element of `parent`, or else after its last one with that tag or of any.
void write_elements(Rewriter *rewriter, const Syntax *parent, const Syntax *before, const char *tag,
                    const Fragment *const *fragments, uint32_t count);

// Into a list in brackets, before one of its items.
void write_items(Rewriter *rewriter, const Syntax *list, const Syntax *before,
                 const Fragment *const *fragments, uint32_t count);

// Into a TOML table that may have [headers] inside it, before one such.
void write_section(Rewriter *rewriter, const Syntax *table, const Syntax *before,
                   const Fragment *fragment, bool is_alone);
