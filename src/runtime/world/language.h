// The language in use, and its texts.
#pragma once

#include <stdbool.h>

bool language_is_known(const char *code); // Whether the game has it, or one near it.
