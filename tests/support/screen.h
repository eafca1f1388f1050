// A 256 x 192 OpenGL window in the test's own process, which shows the game of play.h.
#pragma once

#include "support/picture.h"

#include "runtime/game/game.h"

int screen_open(void **state); // For cmocka to call before and after a group of tests.
int screen_close(void **state);

Picture shoot_with(FrameStyle style);
Picture shoot(void);

extern int shot_draw_calls; // Of the last picture.
