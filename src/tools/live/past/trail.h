// Where a node has been, and where the recorded input will take it.
#pragma once

#include "tools/live/past/series.h"

enum { TRAIL_STEPS = 4 * LT_STEPS_PER_SECOND }; // Each way.

typedef struct {
    LtRef node;
    const char *name; // Interned. A node of this name takes its place, if it was the only one.
    Series past;
    VEC(Sample) future; // From `future_start` on.
    uint64_t future_start;
    uint64_t seen_step, seen_edits; // For which that holds.
} Trail;

Trail *trail_new(const LtNode *node);
void trail_free(Trail *trail);

void trail_note_step(Trail *trail, const LiveHost *live);
void trail_update(Trail *trail, LiveHost *live); // Between steps: works out whatever is missing.

const Sample *trail_at(const Trail *trail, uint64_t step); // NULL where it has no place.
void trail_draw(const Trail *trail, float pixel);          // As debug shapes.
