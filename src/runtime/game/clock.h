// Turns real time into whole steps. Slow motion and a hit-stop make a step last longer, and change
// nothing within it.
#pragma once

#include <stdbool.h>

// After a stall the game goes on from where it was, instead of racing to catch up.
enum { CLOCK_MOST_STEPS = 6 };

typedef struct {
    double owed; // The time since the last step was due, in sixtieths of a second.
} Clock;

void clock_add(Clock *clock, double seconds);
bool clock_take_step(Clock *clock); // False if none is due.

double clock_blend(const Clock *clock); // How far through the last step to show the world.
double clock_seconds_to_step(const Clock *clock);
