// What is kept from one run of the game to the next: best scores.
#pragma once

#include <lathe.h>

// Reads the saves, the first time that it is called.
void progress_load(void);

// The best score in the scene of that name, or -1 if it has never been finished.
int progress_best(const char *level);

// It saves at once.
void progress_finish_level(const char *level, int score);
