// What is drawn over the game: debug shapes, and with F3 the hitboxes and frame times.
#pragma once

#include "runtime/game/game.h"

// The painter must be open on the overlay's list.
void overlay_draw(const FrameStyle *style, const Frame *frame, const Views *views);

void overlay_add_tools(void); // The hitboxes and the doors' names, which no exported game shows.
