// Where a line may end.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Between two characters that are not spaces: after a zero-width space, and around those of Chinese
// and Japanese, but never so that a line starts with a comma or ends with an opening bracket.
bool line_may_break(uint32_t before, uint32_t after);

// Whether it belongs to the character before it, as an accent or a joiner does.
bool character_extends(uint32_t character);
