// A real `lathe run --headless --live --json`, running in real time.
#pragma once

#include <gio/gio.h>

typedef struct {
    GSubprocess *process;
    GDataInputStream *output;
    char *log; // The file that holds its standard error.
} LiveGame;

LiveGame live_game_start(const char *folder); // Returns once it is ready.
void live_game_stop(LiveGame *game);

// Reads up to a line that holds `text`, and gives it for the caller to free.
void live_game_wait_until_optimised(const LiveGame *game); // So that no compiler is running.

char *live_game_wait_for(const LiveGame *game, const char *text);

double live_game_megabytes(const LiveGame *game); // Resident.

double number_after(const char *text, const char *label);
