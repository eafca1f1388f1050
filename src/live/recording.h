// Recordings: JSON, an object a line. The first names the scene. Each of the rest is a run of steps
// with one input, or a snapshot where something other than a step changed the game.
#pragma once

#include "document/syntax.h"
#include "live/workshop.h"

enum { RECORDING_FORMAT = 1 };

// Every function here takes NULL for no recorder or replay.

// NULL after logging why. With `from_state`, the recording starts with a snapshot.
Recorder *recorder_open(const char *path, const Workshop *workshop, bool from_state);
bool recorder_close(Recorder *recorder, const Workshop *workshop); // False after logging why.
void recorder_note_change(Recorder *recorder);
void recorder_add_step(Recorder *recorder, const Workshop *workshop, const InputFrame *input);

// Drops what came after a step, so that the recording is of the play that was kept.
void recorder_go_back(Recorder *recorder, uint64_t step);

Replay *replay_open(const char *path); // NULL after logging why.
void replay_free(Replay *replay);
const char *replay_scene(const Replay *replay);

// These give NULL where there is none: the input of the next step, and a state due before it.
const InputFrame *replay_input(const Replay *replay);
const SyntaxTree *replay_take_state(Replay *replay, int *lines_before);

void replay_advance(Replay *replay); // By one step.

// Follows the history, which lands after any states of its step.
void replay_jump(Replay *replay, int64_t steps);
