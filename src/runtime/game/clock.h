// Turns real time into whole steps.
#pragma once

// After a stall the game goes on from where it was, instead of racing to catch up.
enum { CLOCK_MOST_STEPS = 6 };

typedef struct {
    double owed; // In steps. Below 1 between frames, when it is how far to blend the picture.
} Clock;

// The number of steps to run for a frame that took `seconds`.
int clock_advance(Clock *clock, double seconds);
