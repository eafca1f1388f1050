// Input. Devices feed a buffer at their own pace, and each step takes one frame out of it.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/world/controls.h"

enum { MOST_FORCED_ACTIONS = 63 };
enum { INPUT_TEXT_SIZE = 64, ANALOG_COUNT = CONTROL_COUNT - CONTROL_ANALOG };

// All that a step learns from outside. Plain data.
typedef struct {
    uint64_t actions; // Bit n holds the settings' action n down, whatever its controls do.
    uint8_t down[(CONTROL_COUNT + 7) / 8];
    float analog[ANALOG_COUNT]; // From 0 to 1.
    LtVec2 pointer, wheel;
    LtVec2 screen; // In logical pixels, where the window's shape decides that; otherwise zero.
    char text[INPUT_TEXT_SIZE];
} InputFrame;

bool input_frames_equal(const InputFrame *a, const InputFrame *b);

enum { MOST_PADS = 16 }; // That are not at rest.

typedef struct {
    int id;
    float strengths[CONTROL_COUNT - CONTROL_PAD];
} Pad;

typedef struct {
    InputFrame frame; // `down` is as the last step saw it.
    bool held[CONTROL_COUNT];
    uint8_t presses[CONTROL_COUNT]; // That no step has seen yet.
    char typed[1024];               // The same. What one step cannot hold waits for the next.
    Pad pads[MOST_PADS];
} InputBuffer;

void input_buffer_set(InputBuffer *buffer, Control control, bool down);
void input_buffer_type(InputBuffer *buffer, const char *text);
InputFrame input_buffer_take(InputBuffer *buffer);

// Forgets taps, text and wheel turns, as when the game is frozen. What is held stays held.
void input_buffer_skip(InputBuffer *buffer);

// Whether a script has called lt_input_text since this was last asked. It is no game state.
bool input_text_was_read(void);
