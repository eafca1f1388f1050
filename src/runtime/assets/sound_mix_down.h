// Surround sound as stereo.
#pragma once

#include "runtime/assets/sound.h"

void sound_mix_down_by_mask(Sound *sound, uint32_t speakers); // A WAV file's mask, or zero.
