// Silences what a game prints, while it runs something that has been seen already.
#pragma once

#include <stdbool.h>

bool mute_set(bool muted); // Gives what it was.

// "stdout" and so on, for a standard stream or what stood in for it while it was muted; else NULL.
const char *mute_stream_name(const void *stream);
