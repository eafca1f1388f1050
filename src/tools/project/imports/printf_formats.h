// What printf would take for a format.
#pragma once

#include <stdbool.h>

bool printf_has_conversions(const char *format); // "50% off" has none.

// Whether it is safe with the arguments of `original`. It may leave out the last of them.
bool printf_can_stand_for(const char *format, const char *original);
