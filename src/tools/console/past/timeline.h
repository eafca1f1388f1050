// What a tool shows of a run: how long each step took, and what happened when.
#pragma once

#include "tools/live/live_host.h"

typedef enum { NOTE_PRINT, NOTE_SCENE, NOTE_RELOAD, NOTE_FAULT, NOTE_KINDS } NoteKind;

typedef struct Timeline Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);

void timeline_begin_step(Timeline *timeline);
void timeline_end_step(Timeline *timeline, const LiveHost *live); // Of one that did not crash.
void timeline_note(Timeline *timeline, NoteKind kind, const char *text); // From any thread.

double timeline_milliseconds(const Timeline *timeline, uint64_t step); // Zero if it is not known.

size_t timeline_bytes(const Timeline *timeline);

// Some steps, in columns of as nearly equal numbers as may be.
typedef struct {
    uint64_t first, steps, count;
} Columns;

static inline uint64_t column_start(Columns columns, uint64_t column) {
    return columns.first + (column * columns.steps + columns.count - 1) / columns.count;
}

// Adds the members "ms", "peaks" and "marks".
void timeline_write(Timeline *timeline, Columns columns, GString *out);
