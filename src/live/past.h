// The past: keyframes, each with the input of the steps after it. Any step since the first keyframe
// can be had again, by running the code of that time.
#pragma once

#include "live/keyframe.h"

enum { PAST_MOST_BYTES = 64 << 20 };

typedef struct Past Past;

// It stands between the game and its source of blueprints, which must be in place.
Past *past_new(void);
void past_free(Past *past);
void past_clear(Past *past);

// Takes a keyframe, as it must after any change that is not a step. It and past_step forget
// whatever lay ahead of the world's step.
void past_mark(Past *past, Library *library);

// Runs a step and remembers it. A step that does not return is not remembered.
void past_step(Past *past, const InputFrame *input);

uint64_t past_first(const Past *past);
uint64_t past_last(const Past *past);

// The input that led to a step after the first.
InputFrame past_input(const Past *past, uint64_t step);

// Makes the game what it was at a step, printing nothing, and gives the library that it then needs.
// Scripts that depend on more than state and input may crash on the way; it then stops short.
Library *past_go_to(Past *past, uint64_t step);
