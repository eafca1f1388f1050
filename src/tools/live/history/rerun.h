// Running the past again in order to look at it. The history is left as it is.
//
// A position counts the steps and the changes that have been made. A stretch is all that lies
// between two keyframes; the first starts from nothing.
#pragma once

#include "tools/live/history/history.h"
#include "tools/live/history/keyframe.h"

// Reruns lie between these two calls. They print nothing, and leave the game as it was.
typedef struct {
    Keyframe keyframe;
    bool was_muted;
} Present;

Present present_save(Library *library);
void present_restore(Present *present);

uint64_t history_position_at(const History *history, uint64_t step); // After that step's changes.

typedef struct {
    History *history;
    Library *library;
    uint32_t stretch, changes;
    uint64_t position, end; // The second is the stretch's.

    // What was last run: a step, unless there is a change.
    const GameChange *change;
    bool has_jumped; // It could not be run, so the next keyframe was taken instead.
} Rerun;

// Goes to the start of the stretch in which a position is reached.
Rerun rerun_start(History *history, uint64_t position);
Rerun rerun_start_at_step(History *history, uint64_t step); // At the keyframe at or before it.

// Runs one step or change, on into later stretches. False at the history's end, or if the last
// stretch cannot be run. `watch` is optional.
bool rerun_next(Rerun *rerun, const Watch *watch);
bool rerun_to_step(Rerun *rerun, uint64_t step); // With its changes. False if it is not had.

const GameChange *rerun_next_change(const Rerun *rerun); // NULL if a step comes next.

// False if that memory is known to be the same at every position of the stretch.
bool rerun_may_change(const Rerun *rerun, Extent memory);

// A step that the history does not have, from whatever state the game is in. False if it crashed.
bool rerun_imagine_step(History *history, const Library *library, const InputFrame *input);
