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

// 16 bits a sample, with one channel of several holding a tone at half of full scale.
void wav_write_tone(const char *folder, const char *name, int rate, int channels, int channel,
                    double hertz);

void wav_write(const char *folder, const char *name, Wav wav);
