// Reads a sound between its frames, through a windowed sinc, so that nothing above half the
// mixer's rate folds back into what is heard.
#pragma once

#include "runtime/assets/assets.h"

void resample_prepare(void); // Once, before any thread reads.

// Left and right, from -1 to 1. `stride` is the frames that go by for each that is played.
void resample(const Sound *sound, double position, double stride, bool loops, float out[2]);
