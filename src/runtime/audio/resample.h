// Reads a sound between its frames, through a windowed sinc, so that nothing above half the
// mixer's rate folds back into what is heard.
#pragma once

#include <stdint.h>

enum { RESAMPLE_REACH = 320 }; // The frames on each side that it may read.

void resample_prepare(void); // Once, before any thread reads.

// Left and right, from -1 to 1, at `fraction` of the way past a mono or stereo frame. `stride` is
// the frames that go by for each that is played.
void resample(const int16_t *frame, int channels, float fraction, double stride, float out[2]);
