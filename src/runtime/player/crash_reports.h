// On Linux and Windows: writes the run as a file when the game crashes, hangs or asks, and tells
// the player where that is.
#pragma once

#include <stdbool.h>

void crash_reports_open(bool shows_dialogs); // Once the player is open.
void crash_reports_write_asked(void);

// The game runs itself again to show a dialog, since a crashed process cannot be trusted to. This
// gives that process's exit status, or -1 if the arguments are not those.
int crash_reports_tell(int count, char **words);
