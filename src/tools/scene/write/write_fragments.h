// Splices that put clippings into a file. They must be in its spelling. `before` may be NULL.
#pragma once

#include "tools/scene/write/fragment.h"

// Before an element of `parent`, or else after its last one with that tag or of any.
void write_elements(Page *page, const Syntax *parent, const Syntax *before, const char *tag,
                    const Clipping *const *clippings, uint32_t count);

// Into a list in brackets, before one of its items.
void write_items(Page *page, const Syntax *list, const Syntax *before,
                 const Clipping *const *clippings, uint32_t count);

// Into a TOML table that may have [headers] inside it, before one such.
void write_section(Page *page, const Syntax *table, const Syntax *before, const Clipping *clipping,
                   bool is_alone);
