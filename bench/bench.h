// What workloads share: samples, and the table of figures. A workload is a file that ends in
// WORKLOAD.
#pragma once

#include "runtime/base/vec.h"

#include <glib.h>
#include <lathe.h>

typedef struct {
    const char *name, *title;
    void (*run)(void);
} Workload;

void workload_add(Workload workload);

#define WORKLOAD(name, title, run)                                                                 \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        workload_add((Workload){#name, title, run});                                               \
    }

typedef VEC(double) Samples;

// These sort the samples.
double samples_median(Samples *samples);
double samples_most(Samples *samples);

double samples_mean(const Samples *samples);

double milliseconds_now(void);
double milliseconds_worked(void); // By this thread.

void report_figure(const char *what, double value, const char *unit);
void report_target(const char *what, double value, const char *unit, double most);

// The median, and the range of the samples without the best and the worst tenth. The target counts
// as met only if all of that range meets it; zero is none.
void report_spread(const char *what, Samples *samples, const char *unit, double most);

void report_range(const char *what, double median, double low, double high, const char *unit,
                  double most);

typedef struct {
    double median, least, most;
} Spread;

Spread samples_spread(Samples *samples); // As report_spread has it. Zero if there are none.

// One figure divided by another. The range is from the least favourable pair to the most.
void report_ratio(const char *what, Spread figure, Spread against, const char *unit, double most);

typedef enum { PEER_GODOT, PEER_LOVE, PEER_COUNT } Peer;

// Lathe's time beside the peers'. It should be `times` as fast as `rival`.
typedef struct {
    const char *what;
    Spread own; // In milliseconds.
    Peer rival;
    double times; // It is met only if Lathe's slowest run meets it against the rival's quickest.
    Spread peers[PEER_COUNT]; // Zero for one that did not run.
} Race;

void report_race(Race race);

void bench_write(const char *folder, const char *name, const void *bytes, size_t size);

// For a workload that cannot be measured.
_Noreturn void bench_fail(const char *format, ...) LT_PRINTF(1);
