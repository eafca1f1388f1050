// Plays a project inside the test's own process, one step at a time, with no window. Between steps
// a test may use the public API to look at the game. Any failure here fails the test.
#pragma once

#include "runtime/world/input/buffer.h"
#include "support/files.h"

#include <lathe.h>

// Builds the project and starts it at `scene` (a name, a file, or NULL for the main one). Closes
// the game before it, if there is one.
void play_open(const char *project, const char *scene);
void play_close(void);

// A scratch project with no scripts and a 256 x 192 window, for types that are compiled into the
// test. Gives its folder, where a test may write scenes, components and assets.
const char *play_project(void);

// Gives that project these lines of lathe.toml, from its next game on.
void play_settings(const char *lines);

// Starts a new game of that project, in a scene of these XML nodes.
void play_nodes(const char *pattern, ...) G_GNUC_PRINTF(1, 2);

// The node of that name or path, which must exist.
LtNode *play_node(const char *path);

void play_steps(int count);

// Holds or releases the first control that is bound to an action.
void play_set(const char *action, bool down);
void play_tap(const char *action); // Down for one step, then up for one.

InputBuffer *play_input(void); // For anything else that a device can do.

// Lets this process open windows, on the Xvfb that lathe_in_window uses.
void play_use_display(void);

// Everything logged since the game started, debug lines included.
const char *play_log(void);
