// The history of a run: all its input, all the answers that it was given, every change that was not
// a step, and keyframes. Any step can be had again by running on from a keyframe, with the code of
// that time. The whole run can also be made again under new code.
//
// Keyframes are thinned to fit a budget, the oldest most. Only if old code and old versions of
// scenes fill half of it are the steps that need them given up, which leaves a gap.
#pragma once

#include "tools/live/guard/guard.h"
#include "tools/live/history/answer_log.h"
#include "tools/live/history/keyframe.h"

enum { HISTORY_BUDGET = 64 << 20 }; // Or four times the game's state, if that is more.

typedef struct History History;
typedef VEC(const Blueprint *) Blueprints;

// Something other than a step that changed the game, such as a console write. The history keeps it,
// and makes it again whenever it runs the steps around it again.
typedef struct GameChange GameChange;
struct GameChange {
    // Optional. Makes the change. The code may be newer than it was the first time, so `user` must
    // name types and fields by name, and nodes by a NodeKey (node_key.h). Gives false if its target
    // is gone; the game must still be able to go on. A crash in it is caught.
    bool (*repeat)(const GameChange *change, Library *library);
    void *user;
    void (*free_user)(void *user); // Optional.

    // What it keeps alive. The history lets go of both when it is short of room.
    size_t bytes; // That `user` holds, if they are many.
    Blueprints blueprints;

    Library *library;     // For a reload, in place of all the rest.
    bool applies_pending; // game_apply_pending is to follow it.
    bool is_inexact;      // Repeating it may not give the very same state.
    const char *cause;    // "scene" or "snapshot", unless it comes from the console.
};

bool game_change_repeat(const GameChange *change, Library *library);
void game_change_free(GameChange *change);

void game_step_repeatably(const InputFrame *input); // Under the guard.

History *history_new(void);
void history_free(History *history);
void history_clear(History *history);

// Anything that runs scripts and is to be remembered lies between one of these two and history_end,
// or else history_abandon. They forget whatever lay ahead of the world's step. A step that is
// `looped` gets the answers that it got before.
void history_begin_step(History *history, bool looped);
void history_begin_change(History *history);
void history_end_step(History *history, const InputFrame *input, Library *library);
void history_end_change(History *history, GameChange change, Library *library); // Takes it.
Moment history_abandon(History *history);
double history_milliseconds_worked(const History *history); // By the processor, since it began.

// Gives the same answers again, for a step or change that was abandoned. End or abandon it.
void history_begin_repeat(History *history, Moment moment);
void history_end_repeat(void);

void history_add_keyframe(History *history, Library *library); // At its last step.

size_t history_bytes(History *history); // Its input too, which is kept whatever the budget.
// From now on it notes which words of a small game's state change, so that a search for a write
// can pass over most of the past.
void history_track_words(History *history);

uint64_t history_version(const History *history); // Goes up when its past becomes another.
uint64_t history_edits(const History *history);   // The same, and at every change.
uint64_t history_last_change(const History *history, uint64_t step); // Its step, up to that one.
uint64_t history_first(const History *history);
uint64_t history_last(const History *history);
InputFrame history_input(const History *history, uint64_t step); // That led to one after the first.

// The step itself, unless it lies in a gap; and then the nearest before or after that.
uint64_t history_nearest(const History *history, uint64_t step, bool forwards);

// Makes the game what it was at a step, printing nothing, and gives the library that it then has.
// Scripts that depend on more than state and input may crash on the way; it then stops short.
Library *history_go_to(History *history, uint64_t step);

// Runs everything up to a step again, from the start and under another library. False, with a
// fault, if that crashed, or if it `is_strict` and a change could not be repeated in full. The
// history is as it was until one of the next two is called.
bool history_rebuild(History *history, Library *library, uint64_t step, bool is_strict,
                     Fault *fault);
void history_keep_rebuilt(History *history);
void history_drop_rebuilt(History *history);

AnswerLog *history_answers(History *history);
void history_list_blueprints(History *history, GHashTable *set); // That it or the world needs.
