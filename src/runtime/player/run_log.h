// All that an exported game has been given since its start, as the text of a recording.
#pragma once

#include "runtime/game/playback.h"

#include <stdio.h>

void run_log_open(const char *scene, const char *build, FILE *copy); // The file is optional.
bool run_log_close(void); // False if the copy is not whole.

void run_log_add_step(const InputFrame *input); // Before it runs.

Asking run_log_take_turn(const char *question);
void run_log_add_answer(const char *question, Asking asking, const OutsideAnswer *answer);

// The recording so far, with a last line that says how it `ended`, in plain words with no quotes.
// It allocates nothing, so a signal's handler may call it. The text lasts until the next step.
const char *run_log_text(const char *ended, size_t *size);

void run_log_flush(void); // Completes the copy, for a game that is about to die.
