// What the game wants of its window is game state, and the platform follows it.
#pragma once

void window_begin_step(void); // Tells the game what has become of the window.
