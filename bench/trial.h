// Runs the projects in bench/games, each time in a fresh process.
#pragma once

#include "bench.h"

typedef struct {
    const char *workload; // One of those in games/crowd/scripts/crowd.c, or "load".
    int count;            // Of nodes.
    int steps;            // Default: 60. The first ten are not timed.
    int runs;             // Default: 5.
    bool with_tools;      // By `lathe run`, not exported. "load" always is.
    bool without_driver;  // Mesa takes the drawing calls, and does nothing with them.
    double mean_x;        // That it must end with, to 0.01. Default: any.
    long enters;          // That it must count.
    bool any_enters;
    bool is_sjson;     // The scene of "load", which is otherwise XML.
    bool is_unchanged; // That scene, since the run before. Otherwise it has just been edited.
} Trial;

// Each figure is over the runs. Times are of a step, in milliseconds.
typedef struct {
    Spread time, mean; // The median and the mean step, by the clock.
    Spread worked;     // The median, by the processor time of the game's thread.
    Spread spike;      // The longest step over the median one, also by processor time.
    Spread peak_bytes;
} Outcome;

Outcome trial_run(Trial trial);

const char *trial_peer_runner(void); // The program that runs a peer. It may be missing.
const char *trial_display(void);     // The NAME=VALUE that names a display like the peers'.

// Copies the projects to build/bench/games and exports them, once. Gives a path in that folder.
const char *trial_games(const char *path);

// The calls for memory that an exported crowd makes in its steps 301 to 600.
double trial_count_allocations(const char *workload, int count);

// From the start of the exported empty game to its end, in milliseconds.
double trial_start_empty(void);

// Gives what the program printed, for the caller to free. It must succeed. `variables` is optional:
// NAME=VALUE texts to add to its environment.
char *trial_capture(const char *const *words, const char *const *variables);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
