// Writing numbers.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Adds the fewest digits that read back as the same float or double, under any locale. The number
// must be finite.
void number_add(GString *out, double number, bool is_float);
