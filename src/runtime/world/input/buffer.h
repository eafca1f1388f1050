// Devices feed a buffer at their own pace, and each step takes one frame out of it.
#pragma once

#include "runtime/world/input/frame.h"

// Lets a step see every press, however short.
typedef struct {
    bool is_held;
    bool is_down;    // As the last step saw it.
    bool is_muted;   // Until it is let go.
    uint8_t presses; // That no step has seen yet.
} Latch;

void latch_set(Latch *latch, bool down);
bool latch_take(Latch *latch);

enum { PAD_CONTROLS = CONTROL_COUNT - CONTROL_PAD };

// A place for a pad. It is kept while the pad is out.
typedef struct {
    int id;
    uint64_t identity; // Tells the same pad when it comes back.
    Device device;     // Zero if the place has never been used.
    bool is_plugged_in;
    float strengths[PAD_CONTROLS];
    Latch controls[PAD_CONTROLS];
} Pad;

typedef struct {
    Touch touch;
    int64_t finger;
    bool was_seen, is_lifted;
} Finger;

typedef struct {
    InputFrame frame; // What devices write directly.
    Latch controls[CONTROL_COUNT];
    Latch unfocused;
    char typed[1024]; // What one step cannot hold waits for the next.
    Pad pads[MOST_PADS];
    Finger fingers[LT_MAX_TOUCHES];
    uint32_t last_touch;
    uint64_t were_down[SOURCES];     // Actions, in the last frame.
    uint8_t devices[LT_MAX_PLAYERS]; // That each used last, of those that have several.
} InputBuffer;

void input_buffer_set(InputBuffer *buffer, Control control, bool down);
void input_buffer_type(InputBuffer *buffer, const char *text);
void input_buffer_compose(InputBuffer *buffer, const char *unfinished);

// Call it with each of the system's languages, best first. It keeps the first that the game has.
void input_buffer_offer_language(InputBuffer *buffer, const char *code);

typedef struct {
    Control control;
    int32_t symbol; // What it types on this layout.
    bool repeats, ctrl, shift;
} KeyPress;

// A key goes to the text box that is being edited, if there is one. Gives whether it asks to paste.
bool input_buffer_press_key(InputBuffer *buffer, KeyPress key);

// Notes what is written on a key.
void input_buffer_label(InputBuffer *buffer, Control key, uint32_t letter);

void input_buffer_touch(InputBuffer *buffer, int64_t finger, LtVec2 position, bool down);
void input_buffer_paste(InputBuffer *buffer, const char *text); // For lt_clipboard_request.

InputFrame input_buffer_take(InputBuffer *buffer);

// Forgets taps, text and wheel turns, as when the game is frozen. What is held stays held.
void input_buffer_skip(InputBuffer *buffer);
