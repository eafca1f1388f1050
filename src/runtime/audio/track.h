// One sound as it is being heard: where it is in its samples, and how loud on each side.
#pragma once

#include "runtime/assets/sound.h"
#include "runtime/base/vec.h"

enum { MIXER_RATE = 48000 };

// In a sound's frames. All zero is a sound that does not loop.
typedef struct {
    uint32_t start, end;
} LoopPoints;

typedef struct {
    uint64_t id;
    const char *path, *group;
    const Sound *sound;
    LoopPoints loop;
    double position; // In frames, with the loop written out again and again.
    float pitch;
    float gain[2], volume[2]; // Left and right. A gain slides to its volume, so no change clicks.
    bool loops, is_paused;

    // The frames around its position.
    SoundReader reader;
    int16_t *window;
    int64_t window_start, window_end;
    uint64_t window_id; // Of the sound that they are from.

    // Of one that a script writes.
    VEC(float) queue;
    bool is_flowing;

    // As the world last had it.
    bool in_world;
    uint32_t played, seeks;
    double steps_left;
} Track;

void track_set_loop(Track *track, LoopPoints loop);
bool track_is_audible(const Track *track);
void track_mix(Track *track, float *samples, size_t frames); // Adds to them.
void track_free(Track *track);
