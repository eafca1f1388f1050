// Which devices are whose.
#pragma once

#include "runtime/world/input/buffer.h"

// Before a step: gives each player's devices to that player's part of the frame, whose `down` is
// filled in. One that is joining goes in the part that it is to have.
void players_take(InputBuffer *buffer, InputFrame *frame);

// As the step begins: lets those join, and tells of pads that have gone or come.
void players_begin_step(void);

// The player that a source belongs to, or -1.
int player_of(const InputBuffer *buffer, int source);
