// Turning what a signal handler saw into words, with the scripts' files and lines.
#pragma once

#include "tools/link/source_lines.h"
#include "tools/live/guard/guard.h"

enum { MOST_FRAMES = 128 };

typedef struct Crash {
    int signal;
    double stalled_for; // The hook_timeout, if the watchdog ended it.
    bool is_one_hook;   // That stalled, and not many in turn.
    bool overflowed, was_loading;
    char message[512];   // If the engine or an `assert` did.
    const void *address; // That could not be used.
    void *at, *stack;
    void *caller; // If it was a call that led nowhere.
    void *frames[MOST_FRAMES];
    const void *self; // Of the hook that was running.
    const Type *type; // This and the next follow from that.
    char node[256];
} Crash;

// Looks `self` up in the world, which must be as the crash left it.
void crash_name_culprit(Crash *crash);

StackFrames crash_list_calls(const Crash *crash, const Library *library); // The innermost first.
Fault fault_report(const Crash *crash, const Library *library);
