// What the game wants of its window is game state, and the platform follows it.
#pragma once

#include <stdbool.h>

bool window_begin_step(void); // Gives whether the player has toggled full screen, as with F11.
