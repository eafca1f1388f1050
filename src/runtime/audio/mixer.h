// Mixes the world's voices into stereo samples. It holds no game state: it follows the voices.
#pragma once

#include "runtime/audio/effects.h"
#include "runtime/audio/track.h"

typedef struct {
    const char *group;
    Effects effects;
} Bus;

typedef struct {
    VEC(Track) tracks;
    VEC(Bus) buses;    // Of the groups that have effects.
    VEC(Sound *) made; // Copies of those that scripts have made, as the world's may go at any time.
    bool silent;
} Mixer;

// Starts, stops and adjusts tracks to match the world. Never call it during mixer_fill.
void mixer_follow(Mixer *mixer);

// Writes `frames` pairs of samples. It touches only the mixer and its sounds, so any thread may.
void mixer_fill(Mixer *mixer, float *samples, size_t frames);
void mixer_free(Mixer *mixer);
