// The low-pass filter and the reverb of one group of sounds.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { REVERB_LINES = 8 };

// All zero is one that changes nothing. Each setting is reached gradually.
typedef struct {
    float low_pass, reverb, reverb_seconds; // As a SoundGroup's.

    float cutoff, filter[2][2];
    float wet, *lines, damped[REVERB_LINES];
    unsigned time;
} Effects;

bool effects_are_on(const Effects *effects);
void effects_apply(Effects *effects, float *samples, size_t frames); // For a few milliseconds.
void effects_free(Effects *effects);
