// The frame loop: real time in, steps and pictures out.
#pragma once

#include <lathe.h>

typedef struct {
    bool headless, paused, debug, no_vsync;
    int64_t steps;          // Runs this many as fast as it can, then stops. Negative: no limit.
    const char *screenshot; // Where to save the last frame. Optional.
    void (*between_steps)(void *user); // Optional. Called once a frame, frozen or not.
    void *user;
} LoopOptions;

// Plays the current world until it quits, its window closes or a signal asks it to stop. False,
// after logging why, if the window or the screenshot failed.
bool loop_run(const LoopOptions *options);
