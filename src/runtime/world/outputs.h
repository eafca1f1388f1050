// What the last step has asked of the devices. It is no game state: the frame loop acts on it after
// a step that it has run itself, so a step that runs again shakes no pad and copies no text.
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>

typedef struct {
    bool is_asked;
    float strength, seconds;
} Rumble;

typedef struct {
    Rumble rumbles[LT_MAX_PLAYERS];
    const char *copied; // For the clipboard. Interned.
    bool wants_clipboard, wants_report, delays_quit;
    bool captures_key, reads_text;
    bool is_editing; // A text box has the keyboard.
    LtRect caret;    // Of that box, on the screen.
} Outputs;

extern Outputs outputs;

// The samples that scripts have written to their streams, until the mixer takes them.
typedef struct {
    uint64_t voice;
    float left, right;
} StreamFrame;

typedef VEC(StreamFrame) StreamFrames;
extern StreamFrames stream_frames;

void outputs_clear(void); // As a step begins.
