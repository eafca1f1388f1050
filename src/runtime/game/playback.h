// Playing a recording in an exported game, which takes plain input and nothing else. The text may
// come from anyone. docs/live/time-travel.md gives the format.
#pragma once

#include "runtime/base/host.h"
#include "runtime/world/input/frame.h"

enum { RECORDING_FORMAT = 2 };

// The how-manieth time that something is asked in a step. Step 0 is the game's start.
typedef struct {
    uint64_t step;
    uint32_t turn;
} Asking;

typedef struct Playback Playback;

// The text must outlast it. NULL after logging what is wrong, and on which line of `path`. The
// saves that the recording began with are put into the store in memory.
Playback *playback_open(const char *text, size_t size, const char *path);
void playback_free(Playback *playback);

const char *playback_scene(const Playback *playback);
const char *playback_build(const Playback *playback); // "" if it does not say.

bool playback_next(Playback *playback, InputFrame *input); // False, and no change, after its end.

// What the game was told then, or false. It must be asked in order.
bool playback_answer(Playback *playback, const char *question, Asking asking,
                     OutsideAnswer *answer);
