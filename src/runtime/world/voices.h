// The sounds that are playing. The world counts their progress in steps, and the mixer follows it.
#pragma once

#include "runtime/world/world.h"

void voices_advance(void);
void voices_stop_loops(void); // Music plays on.

// Gives it its group, and brings numbers into range.
Voice voice_complete(Voice voice);

// Its volume as heard: with its group's and the master's.
float voice_loudness(const Voice *voice);
