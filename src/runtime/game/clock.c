#include "runtime/game/clock.h"

#include "runtime/world/world.h"

void clock_add(Clock *clock, double seconds) {
    clock->owed += fmin(fmax(seconds, 0) * LT_STEPS_PER_SECOND, CLOCK_MOST_STEPS);
}

bool clock_take_step(Clock *clock) {
    bool is_due = clock->owed >= step_length() - 1e-6; // A wait may be too short to measure.
    clock->owed -= is_due ? step_length() : 0;
    // A rewind may have ended a long step early.
    clock->owed = is_due ? fmin(clock->owed, CLOCK_MOST_STEPS) : clock->owed;
    return is_due;
}

double clock_blend(const Clock *clock) {
    return fmax(fmin(clock->owed * (world->paused ? 1 : world->time_scale), 1), 0);
}

double clock_seconds_to_step(const Clock *clock) {
    return fmin(step_length() - clock->owed, 1) / LT_STEPS_PER_SECOND;
}

void lt_time_set_scale(float scale) {
    if (world_may_change("lt_time_set_scale")) {
        world->time_scale = isnan(scale) ? 1 : lt_clamp(scale, 0.05f, 4);
    }
}

float lt_time_scale(void) {
    return world->time_scale;
}

void lt_hit_stop(float seconds) {
    if (world_may_change("lt_hit_stop")) {
        world->hit_stop = seconds > 0 ? fmaxf(world->hit_stop, fminf(seconds, 1)) : world->hit_stop;
    }
}
