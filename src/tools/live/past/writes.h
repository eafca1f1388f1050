// What changed a value in one step, or in one change from outside: found by running that again
// with the value's memory watched.
#pragma once

#include "tools/link/source_lines.h"
#include "tools/live/history/rerun.h"
#include "tools/live/reflect/state_path.h"

typedef struct {
    char *json, *text; // Both are NULL where there was no such value.
} Shown;

// What is asked about: a value; or, with a path that leads to a node, whether that exists.
typedef struct {
    StatePath path;
    Shown (*show)(void *user, const Library *library, const Cursor *cursor);
    void *user;
} Subject;

static inline bool subject_is_node(const Subject *subject) {
    return !subject->path.variable && !subject->path.keys.count;
}

enum { MOST_WRITE_FRAMES = 48 };

// Its texts are interned, apart from the values.
typedef struct {
    uint64_t step;
    Shown from, to;
    const char *by;   // Where no script's line made it: "console", "scene", "Tween" and so on.
    const char *hook; // That was running, or else the engine's phase, or NULL.
    const char *node; // Whose hook that was, or else that has the value. NULL if there is none.
    Place place;      // Of that node in its scene.
    bool is_inexact;  // Only the hook is known, and not the line.
    Library *library;
    void *at, *frames[MOST_WRITE_FRAMES];
} Write;

typedef VEC(Write) Writes;

// Where the value lies after a step.
typedef struct {
    Extent memory;
    PathLink link; // The first pointer on the way there that the step has changed, if any.
} Whereabouts;

void writes_find(Writes *writes, const Subject *subject, Rerun *rerun,
                 Whereabouts whereabouts); // Runs it.

Extent extent_of_value(const Cursor *cursor);
StackFrames write_calls(const Write *write); // The innermost first. The caller frees it.
void write_free(Write *write);
void writes_free(Writes *writes);
