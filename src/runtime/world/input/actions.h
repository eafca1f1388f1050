// What the engine asks about actions, beyond the public calls.
#pragma once

#include <stdbool.h>

// Whether a key that types a character holds it down, in a step in which the game reads that text.
bool action_is_typed(const char *action);
