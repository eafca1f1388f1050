// The sounds that are playing. The world counts their progress in steps, and the mixer follows it.
#pragma once

void voices_advance(void);
void voices_stop_loops(void); // Music plays on.
