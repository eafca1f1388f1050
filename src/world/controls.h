// Every key, mouse button and gamepad control has one number and one name.
#pragma once

#include "core/text.h"

// Keys come first, numbered by their USB usage codes.
typedef enum {
    CONTROL_NONE,
    CONTROL_F2 = 59,
    CONTROL_F3 = 60,
    CONTROL_MOUSE = 256,               // Left, middle, right, back, forward.
    CONTROL_PAD = CONTROL_MOUSE + 8,   // In the order of controls.c.
    CONTROL_ANALOG = CONTROL_PAD + 16, // Each stick left, right, up, down; then the triggers.
    CONTROL_COUNT = CONTROL_ANALOG + 10,
} Control;

Control control_named(const char *name); // In any letter case.
void controls_offer(Nearest *nearest);
