// Plays a project inside the test's own process, one step at a time, with no window. Between steps
// a test may use the public API to look at the game. Any failure here fails the test.
#pragma once

#include "support/files.h"
#include "world/input.h"

#include <lathe.h>

// Builds the project and starts it at `scene` (a name, a file, or NULL for the main one). Closes
// the game before it, if there is one.
void play_open(const char *project, const char *scene);
void play_close(void);

void play_steps(int count);

// Holds or releases the first control that is bound to an action.
void play_set(const char *action, bool down);
void play_tap(const char *action); // Down for one step, then up for one.

InputBuffer *play_input(void); // For anything else that a device can do.

// Everything logged since play_open, debug lines included.
const char *play_log(void);
