// Small sights and sounds that change nothing in the game.
#pragma once

#include <lathe.h>

void effect_sparkle(LtVec2 center);
void effect_dust(const LtNode *feet);

// Plays assets/sounds/NAME.wav.
void sound_play(const char *name);
