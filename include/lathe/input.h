// Input, as it stands for this step. However short a tap, exactly one step sees it as pressed.
#pragma once

// Actions are named in lathe.toml, and bound to keys, mouse buttons and gamepad controls.
bool lt_input_down(const char *action);
bool lt_input_pressed(const char *action);  // Down in this step, and not in the last.
bool lt_input_released(const char *action); // The reverse.

// From -1 to 1. A key gives all of it; a stick gives a share.
float lt_input_axis(const char *negative, const char *positive);

// Single controls, by the names that bindings use: "A", "Space", "MouseLeft", "PadA". Keys are
// named for their place on a US keyboard.
bool lt_key_down(const char *key);
bool lt_key_pressed(const char *key);
bool lt_key_released(const char *key);

const char *lt_input_text(void); // The UTF-8 text typed since the last step. Good for this step.
LtVec2 lt_pointer(void);         // On the screen, in logical pixels.
LtVec2 lt_pointer_world(void);   // The same place in the world.
LtVec2 lt_wheel(void);           // Notches since the last step; y is positive away from the user.
