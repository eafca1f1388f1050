// The console: lines from the overlay, from standard input, from keys and from files all wait in
// one queue, and run between steps.
#pragma once

#include "runtime/platform/loop.h"
#include "tools/live/live_host.h"

typedef struct Console Console;

typedef struct {
    bool live;        // Read lines from standard input.
    const char *test; // Run this file instead, as fast as possible, and end the game.
    bool unattended;  // Nobody can mend a fault, so one ends the game.
    bool replays;     // The recording holds what the start-up file did.
} ConsoleOptions;

Console *console_new(LiveHost *live, ConsoleOptions options);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)

const LoopTools *console_tools(Console *console);

// Whether the game is to end with a failure, as when its test has failed.
bool console_has_failed(const Console *console);
