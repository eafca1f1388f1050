// What the files of the history share.
#pragma once

#include "runtime/world/input/input_log.h"
#include "tools/live/history/changed_words.h"
#include "tools/live/history/history.h"
#include "tools/live/history/keyframe.h"

typedef struct {
    Moment moment;
    GameChange change;
} LoggedChange;

// A keyframe, and its place in the history.
typedef struct {
    Keyframe keyframe;
    uint64_t step;
    uint32_t changes; // That came before it.
    gint64 work;      // To run on to it from the one before.
    Blueprints blueprints;
    ChangedWords changed; // Since the one before.
} Mark;

typedef VEC(Mark) Marks;

struct History {
    uint64_t last;
    InputLog inputs;
    VEC(LoggedChange) changes; // The first starts the game.
    AnswerLog *answers;
    uint64_t version, edits;
    bool tracks_words;
    WordTracker tracker; // Since the last keyframe.
    Marks marks, rebuilt;
    struct {
        uint64_t start, end;
    } gap;
    gint64 spacing;    // The least work between keyframes that the budget has room for.
    bool has_gap;      // Even one of no steps, whose end is a keyframe that cannot be run on to.
    uint32_t given_up; // Changes, whose code and blueprints have been let go.
    Moment moment;     // Of the step or change that was last begun.
    gint64 began, work, mark_time; // The work is that since the last keyframe.
};
