// Where the time of some steps goes, measured by running them again.
#pragma once

#include "tools/live/history/rerun.h"

// A phase of the engine, or a hook. Its time leaves out the hooks that it calls.
typedef struct {
    const char *name; // Interned.
    double milliseconds;
    uint64_t calls;
} ProfileRow;

typedef struct {
    VEC(ProfileRow) rows; // The costliest first.
    uint64_t steps;       // That could be run.
    bool is_trace_cut;
} Profile;

enum { MOST_TRACE_BYTES = 128 << 20 };

typedef struct {
    uint64_t after, last; // The steps.
    bool draws;           // A frame after each, without showing it.
    GString *trace;       // Optional. It gets the items of a list of Chrome's trace events.
} ProfileOptions;

Profile profile_steps(History *history, ProfileOptions options); // While the present is saved.
