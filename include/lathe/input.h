// Input, as it stands for this step. However short a tap, exactly one step sees it as pressed.
#pragma once

// Actions are named in lathe.toml, and bound to keys, mouse buttons and gamepad controls. These
// calls hear every player.
bool lt_input_down(const char *action);
bool lt_input_pressed(const char *action);  // Down in this step, and not in the last.
bool lt_input_released(const char *action); // The reverse.

// From -1 to 1. A key gives all of it; a stick gives a share.
float lt_input_axis(const char *negative, const char *positive);

// Two axes at once, no longer than 1. y is down.
LtVec2 lt_input_vector(const char *left, const char *right, const char *up, const char *down);

// Single controls, by the names that bindings use: "A", "Space", "MouseLeft", "PadA". Keys are
// named for their place on a US keyboard.
bool lt_key_down(const char *key);
bool lt_key_pressed(const char *key);
bool lt_key_released(const char *key);

const char *lt_input_text(void); // The UTF-8 text typed since the last step. Good for this step.
LtVec2 lt_pointer(void);         // On the screen, in logical pixels.
LtVec2 lt_pointer_world(void);   // The same place in the world.
LtVec2
lt_pointer_motion(void); // Since the last step. While it is captured, in the mouse's own units.
LtVec2 lt_wheel(void);   // Notches since the last step; y is positive away from the user.

enum { LT_MAX_TOUCHES = 10 };

// A finger on the screen. The first also acts as the pointer and its left button.
typedef struct {
    int id;          // The same for as long as it is down.
    LtVec2 position; // On the screen, in logical pixels.
    bool pressed;    // It came down in this step.
    bool released;   // It was lifted in this step.
} LtTouch;

// Stores up to `capacity` in `out`, and gives how many it stored.
int lt_touches(LtTouch *out, int capacity);

// For "press a key": call it in every step while you wait. It gives the name of the next key or
// button to be pressed, and until then NULL. No action and no menu sees that press.
const char *lt_key_capture(void);

typedef enum { LT_DEVICE_KEYBOARD, LT_DEVICE_PAD, LT_DEVICE_TOUCH } LtDevice;

LtDevice lt_input_device(void); // The one that was used last. The mouse counts as the keyboard.

// What a player would call a control: "Z" for "W" on a French keyboard, or "Cross" for "PadA" on a
// PlayStation's pad. It is translated.
const char *lt_key_label(const char *key);

// The label of an action's first control on the device that was used last, or "" if it has none.
// Where shares of the keyboard have the action, it names each one's key: "Q / P".
const char *lt_input_hint(const char *action);

// The names of the project's actions, from 0, and then NULL.
const char *lt_input_action(int index);

// The name of an action's first control on the keyboard or on pads, or NULL. `share` is a share of
// the keyboard, from 1; zero is the [input] table.
const char *lt_input_binding(const char *action, LtDevice device, int share);

// Puts `key` in the place of that control. If another action has the key, and did not share it with
// this one in lathe.toml, the two swap. "accept" and "cancel" never lose a key that way. An action
// that has none to swap cannot take another's last.
void lt_input_rebind(const char *action, const char *key, int share);
void lt_input_reset_bindings(void);

int lt_input_share_count(void); // Of the keyboard: the project's [[keyboard]] tables.
