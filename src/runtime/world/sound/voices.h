// The sounds that are playing. The world counts their progress in steps, and the mixer follows it.
#pragma once

#include "runtime/world/sound/sound_state.h"

void voices_advance(void);
void voices_stop_loops(void); // Music plays on.

// Gives it its group, and brings numbers into range.
Voice voice_complete(Voice voice);

Voice *voice_of(LtSound sound);       // NULL if it has ended.
void voice_follow_node(Voice *voice); // Notes where its node is, if it has one.

// Its volume as heard: with its group's, the master's and its place's.
float voice_loudness(const Voice *voice);
