// The memory of a syntax tree.
#pragma once

#include "tools/syntax/arena.h"
#include "tools/syntax/syntax.h"

struct SyntaxStore {
    Arena arena;
    size_t value_count;      // Of all that have been read into it, some of which may be gone.
    VEC(SyntaxTree *) parts; // That have been read again since.
};
