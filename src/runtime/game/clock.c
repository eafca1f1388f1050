#include "runtime/game/clock.h"

#include <lathe.h>

int clock_advance(Clock *clock, double seconds) {
    clock->owed += fmin(fmax(seconds, 0) * LT_STEPS_PER_SECOND, CLOCK_MOST_STEPS);
    int steps = (int)clock->owed;
    clock->owed -= steps;
    return steps;
}
