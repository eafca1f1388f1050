// Has the engine's own questions go through answers.h: those about scenes, components and save
// slots. The slots lie outside the game's state, so going back in time leaves them as they are.
#pragma once

// The game's source of blueprints must be in place.
void engine_answers_open(void);
void engine_answers_close(void);
