// Every key, mouse button and gamepad control has one number and one name.
#pragma once

#include "runtime/base/text.h"

// Keys come first, numbered by their USB usage codes.
typedef enum {
    CONTROL_NONE,
    CONTROL_A = 4,
    CONTROL_ENTER = 40,
    CONTROL_ESCAPE,
    CONTROL_BACKSPACE,
    CONTROL_TAB,
    CONTROL_SPACE,
    CONTROL_BACKTICK = 53,
    CONTROL_F1 = 58,
    CONTROL_F2,
    CONTROL_F3,
    CONTROL_F7 = 64,
    CONTROL_F8,
    CONTROL_F12 = 69,
    CONTROL_INSERT = 73,
    CONTROL_HOME,
    CONTROL_PAGE_UP,
    CONTROL_DELETE,
    CONTROL_END,
    CONTROL_PAGE_DOWN,
    CONTROL_RIGHT,
    CONTROL_LEFT,
    CONTROL_DOWN,
    CONTROL_UP,
    CONTROL_KEYPAD_ENTER = 88,
    CONTROL_MOUSE = 256,               // Left, middle, right, back, forward.
    CONTROL_PAD = CONTROL_MOUSE + 8,   // In the order of controls.c.
    CONTROL_ANALOG = CONTROL_PAD + 16, // Each stick left, right, up, down; then the triggers.
    CONTROL_COUNT = CONTROL_ANALOG + 10,
} Control;

enum { ANALOG_COUNT = CONTROL_COUNT - CONTROL_ANALOG };
enum { LETTER_COUNT = 53 }; // The keys from CONTROL_A on, among which are those that type.

int control_us_letter(Control control);  // What is written on it there, or zero if that is a word.
Control control_named(const char *name); // In any letter case.
const char *control_name(Control control); // NULL if it has none.
void controls_offer(Nearest *nearest);
