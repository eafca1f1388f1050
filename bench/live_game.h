// A real `lathe run --live --json`, running in real time. It is headless unless it gets another
// option.
#pragma once

#include <gio/gio.h>

typedef struct {
    GSubprocess *process;
    GDataInputStream *output;
    char *log; // The file that holds its standard error.
} LiveGame;

LiveGame live_game_start(const char *folder); // Returns once it is ready.
LiveGame live_game_start_with(const char *folder, const char *option, const char *variable);
void live_game_stop(LiveGame *game);

void live_game_wait_until_optimised(const LiveGame *game); // So that no compiler is running.

// Reads up to a line that holds `text`, and gives it for the caller to free.
char *live_game_wait_for(const LiveGame *game, const char *text);

double live_game_megabytes(const LiveGame *game); // Resident.

double number_after(const char *text, const char *label);
