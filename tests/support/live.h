// Plays one script file in a real `lathe run`, and saves it again as the game goes on.
//
// The code is written once for all versions: `OLD(...)` stands only in the first, `NEW(...)` only
// in the later ones, and `VERSION` counts from 1. It defines `start()`, called in the first step,
// and `report()`, which calls `say` like printf in the first step of each version.
#pragma once

#include "support/process.h"

#define CODE(...) #__VA_ARGS__

// `nodes` is the inside of the scene's XML. Gives the project's folder; the game is not started.
const char *live_project(const char *code, const char *nodes);

// The text of scripts/game.c in some version.
const char *live_source(int version);

// Each of these gives what `report` said.
const char *live_start(const char *code, const char *nodes);
const char *live_save(int version);
const char *live_wait(int version);

void live_write(int version); // Saves, and waits for nothing.
const char *live_folder(void);
