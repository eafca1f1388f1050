// The table of services that the tools hand to the runtime. What a game asks through it, about
// scenes, files and save slots, is recorded as input, so a step that runs again is told the same.
// The slots lie outside the game's state: going back in time leaves them as they are.
#pragma once

#include "tools/live/live_host.h"

void services_hand_over(const LiveHost *live); // Its scene index must be open.
