// Splices for a TOML or SJSON file, in its own style.
#pragma once

#include "tools/scene/write/flat_layout.h"

// Adds drafts, from `first` on, to the end of a table or array.
void flat_add(Rewriter *rewriter, const Syntax *container, const Draft *first);

// Makes a value say what the draft does, leaving alone the items that already do. A vector keeps
// the parts that the draft lacks. The value must be in one piece, or be a vector's table.
void flat_update(Rewriter *rewriter, const Syntax *value, Draft *draft);

void flat_remove(Rewriter *rewriter, const Syntax *value);
void flat_remove_all(Rewriter *rewriter, const Syntax *const *values,
                     uint32_t count); // None in another.

// The dotted keys that lead from a table to a value inside it.
const char *flat_path_text(Rewriter *rewriter, const Syntax *from, const Syntax *value);

// The end of the last line that holds any of a TOML value.
const char *flat_last_line_end(const Rewriter *rewriter, const Syntax *value);

// The start of the blank lines just above the line that `at` is in.
const char *flat_blank_lines_above(const Rewriter *rewriter, const char *at);

// Makes a value the one item of a list. False if the way in which it is written does not allow it.
bool flat_make_list(Rewriter *rewriter, const Syntax *value);
