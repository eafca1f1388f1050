// Running exported games.
#pragma once

#include "support/process.h"

void skip_under_sanitizers(void); // They cannot see into Wine or a browser.

// Exports with one more option, or NULL, and gives the new folder.
const char *export_for(const char *target, const char *project, const char *option);

// Makes a Windows of this test program's own, which ends with it. Gives the user's AppData/Roaming.
const char *wine_start(void);
#define wine(with_display, ...)                                                                    \
    run_program(WORDS("timeout", "300", "wine", __VA_ARGS__), with_display)

// A project of tests/fixtures/reported_game.c, and a recording in which that key is pressed in
// step 41.
const char *reported_project(void);
const char *recording_of_key(const char *key);

// The path of the recording that a game has told of on its standard error.
const char *report_named_in(const char *log);
