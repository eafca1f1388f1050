// What a reload must know of tweens.
#pragma once

#include <stdbool.h>

// Whether this struct's pointers to numbers are weak: when such a number goes or changes its type,
// the pointer is to become NULL, and the struct's owner copes.
bool tweens_point_weakly_from(const char *struct_name);
