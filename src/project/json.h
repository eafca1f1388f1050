// Writing JSON.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Adds a string in quotes, or null. Bytes that are not UTF-8 become U+FFFD.
void json_add_string(GString *out, const char *text);

// Adds the shortest text that reads back as the same float or double, or null if it is not finite.
void json_add_number(GString *out, double number, bool is_float);
