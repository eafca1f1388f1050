// Reads uncompressed WAV files: integer samples of 8 to 32 bits, and floats.
#pragma once

#include "assets/assets.h"

// Leaves `sound->frames` zero if the bytes are anything else.
void wav_decode(const uint8_t *bytes, size_t size, Sound *sound);
