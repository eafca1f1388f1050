// A sample for each step of the history. Those of new steps are taken as they happen, and the rest
// by running the past again.
#pragma once

#include "tools/live/live_host.h"

typedef struct {
    enum { SAMPLE_UNKNOWN, SAMPLE_NONE, SAMPLE_TAKEN } state;
    LtVec3 value;
    uint32_t scene, node; // Hashes, for whoever must tell one from another.
} Sample;

typedef struct {
    Sample (*take)(void *user, const Library *library); // Of the world as it is.
    void *user;

    uint64_t first, version; // Of the history.
    VEC(Sample) samples;
    uint32_t unknown; // How many are.
} Series;

void series_note_present(Series *series, const LiveHost *live);

// Runs stretches again, the latest first, until all from `first` to `last` are known or the time
// is past the deadline. It runs at least one.
void series_fill(Series *series, LiveHost *live, uint64_t first, uint64_t last, gint64 deadline);

const Sample *series_at(const Series *series, uint64_t step); // NULL unless there is a value.

// The least and the greatest x in the steps from `first` up to `end`. NaNs if there is none.
LtVec2 series_range(const Series *series, uint64_t first, uint64_t end);
