// Plays a script in a paused `lathe run`, through the console, and reloads other versions of it.
//
// In the code, `V(a, b)` is `a` in the first version and `b` in the later ones, and VERSION counts
// from 1. It defines `start()`, which runs in the first step, and `step()`, which runs in every
// one. `COMMAND(name, statements)` makes a console command.
#pragma once

#include "support/console.h"
#include "support/live.h"

// Writes the project, and gives its folder. `table` is the inside of [build].
const char *versions_project(const char *code, const char *table);

void versions_play(const char *option, const char *value); // Both are optional.
#define versions_start(code) (versions_project(code, ""), versions_play(NULL, NULL))

void versions_save(int version);
const char *versions_reload(int version); // Saves it too. Gives the reply's value.

const char *versions_path(const char *name); // In the project.
