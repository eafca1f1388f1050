// Writing sounds for tests.
#pragma once

#include "support/files.h"

#include <stdbool.h>

// Every frame holds the same levels, from -1 to 1.
typedef struct {
    int frames;
    double left, right;
    bool stereo, is_float;
    int rate, bits; // Default: 48,000 and 16.
} Wav;

void wav_write(const char *folder, const char *name, Wav wav);
