// How finely 3D is drawn. With no graphics card it gives way, step by step, to keep a game
// playable.
#pragma once

#include <stdbool.h>

// All zero is the finest.
typedef struct {
    int level;
    int run; // Of frames in a row that were slow, or below zero that were quick.
} Quality;

void quality_note_frame(Quality *quality, double seconds); // That drawing it took.

bool quality_is_antialiased(Quality quality);
int quality_pixels(Quality quality, int pixels); // To draw, along a side that has so many.
