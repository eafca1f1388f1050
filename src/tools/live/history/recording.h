// Recordings: JSON, an object a line. The first names the scene. Each of the rest is a run of steps
// with one input, an answer that the game was given from outside, or a snapshot where something
// other than a step changed the game.
#pragma once

#include "runtime/game/playback.h"
#include "tools/live/live_host.h"

// Every function here takes NULL for no recorder or replay.

// NULL after logging why. With `from_state`, the recording starts with a snapshot.
Recorder *recorder_open(const char *path, const LiveHost *live, bool from_state);
bool recorder_close(Recorder *recorder, const LiveHost *live); // False after logging why.
void recorder_note_change(Recorder *recorder);
void recorder_add_step(Recorder *recorder, const LiveHost *live, const InputFrame *input);
void recorder_add_answer(Recorder *recorder,
                         const LoggedAnswer *logged); // Of the step that was last added.

// Drops what came after a step, so that the recording is of the play that was kept.
void recorder_go_back(Recorder *recorder, uint64_t step);

// NULL after logging why. Unless `project_folder` is NULL, it refuses snapshots that do not have
// that project's seal.
Replay *replay_open(const char *path, const char *project_folder);
void replay_free(Replay *replay);
const char *replay_scene(const Replay *replay);

const char *replay_ending(const Replay *replay); // Why a player's game wrote it, or NULL.

// These give NULL where there is none: the input of the next step, and a state due before it.
const InputFrame *replay_input(const Replay *replay);
const SyntaxTree *replay_take_state(Replay *replay, int *lines_before);

// What was told in the next step, or as the game started. NULL if it was never asked.
const Answer *replay_answer(const Replay *replay, const LoggedAnswer *asked);

// Logs which steps were recorded with other code than the build with this digest.
void replay_warn_of_other_code(const Replay *replay, const char *digest);

// If the state that was last taken was of other code, goes on to the next one that is not. Gives
// the steps that it has passed, in words, for the caller to free; or else NULL.
char *replay_skip_other_code(Replay *replay, const char *digest);

void replay_advance(Replay *replay); // By one step.

// Follows the history, which lands after any states of its step.
void replay_jump(Replay *replay, int64_t steps);
