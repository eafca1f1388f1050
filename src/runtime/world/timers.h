// Timers, counted in steps.
#pragma once

void timers_run(void);
