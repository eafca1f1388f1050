// Making a game for players out of a project that has been checked.
#pragma once

#include "tools/live/live_host.h"

typedef struct {
    const char *target; // One of export_targets.
    const char *out;    // A folder, which need not exist.
    const char *replay; // Optional: a recording whose input the game is to play first.
    bool zip;
    bool system_libraries; // For Linux.
} ExportOptions;

extern const char *const export_targets[]; // Ends at a NULL.

// Quick. False after logging what to install.
bool export_has_tools(const ExportOptions *options);

// Logs a line `[3/44] what` as each step begins. False after logging why it failed, with the folder
// as it was. SIGINT and SIGTERM end the process only once its temporary files are gone.
bool export_game(LiveHost *live, const ExportOptions *options);
