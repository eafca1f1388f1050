// Mixes the world's voices into stereo samples. It holds no game state: it follows the voices.
#pragma once

#include "runtime/assets/assets.h"

enum { MIXER_RATE = 48000 };

typedef struct {
    uint64_t id;
    const char *path;
    const Sound *sound;
    double position; // In the sound's frames.
    float pitch;
    float gain[2], volume[2]; // Left and right. A gain slides to its volume, so no change clicks.
    bool loops;
    bool in_world;
    uint32_t played; // When the world last had it.
    double steps_left;
} Track;

typedef struct {
    VEC(Track) tracks;
    bool silent;
} Mixer;

// Starts, stops and adjusts tracks to match the world. Never call it during mixer_fill.
void mixer_follow(Mixer *mixer);

// Writes `frames` pairs of samples. It touches only the mixer and its sounds, so any thread may.
void mixer_fill(Mixer *mixer, float *samples, size_t frames);
void mixer_free(Mixer *mixer);
