// What each step was told about save slots. A step that runs again is told the same, and reaches
// no slot: the slots lie outside the game's state, so going back in time leaves them as they are.
#pragma once

#include <stdbool.h>

// Around the step after the world's. One that is not run `again` forgets what lay ahead. What is
// asked between steps goes straight to the store, since it is never run again.
void save_history_begin_step(bool again);
void save_history_end_step(void);

void save_history_clear(void);
