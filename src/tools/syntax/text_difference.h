// Where two texts differ.
#pragma once

#include <glib.h>

// All before `start` is the same in both, and so is all from the two ends on.
typedef struct {
    size_t start, old_end, new_end;
} TextDifference;

TextDifference text_difference(GBytes *before, GBytes *after);
