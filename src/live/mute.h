// Silences what a game prints, while it runs something that has been seen already.
#pragma once

#include <stdbool.h>

bool mute_set(bool muted); // Gives what it was.
