// Reads UTF-8 text a line at a time, and takes the tags out of it: [color=#rrggbb] and [/color].
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>

typedef struct {
    LtColor color;
    bool is_given;
} MarkedColor;

typedef struct {
    VEC(uint32_t) characters; // Of the last line.
    VEC(MarkedColor) colors;  // For each of those.
    VEC(LtColor) open;        // The tags that have not been closed.
} MarkedText;

void marked_text_begin(MarkedText *marked);

// Gives the start of the next line, or NULL. A bracket that starts no tag is text.
const char *marked_text_read_line(MarkedText *marked, const char *text, bool has_markup);
