#include "runtime/world/input/controls.h"

#include "runtime/base/vec.h"

// Runs of controls with numbers in a row. Each list of names ends at a NULL.
static const struct {
    int first;
    const char *names[48];
} runs[] = {
    {4, {"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
         "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0"}},
    {40,
     {"Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "LeftBracket",
      "RightBracket", "Backslash"}},
    {51, {"Semicolon", "Apostrophe", "Backtick", "Comma", "Period", "Slash", "CapsLock"}},
    {58, {"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12"}},
    {73, {"Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Right", "Left", "Down", "Up"}},
    {84,
     {"KeypadDivide", "KeypadMultiply", "KeypadMinus", "KeypadPlus", "KeypadEnter", "Keypad1",
      "Keypad2", "Keypad3", "Keypad4", "Keypad5", "Keypad6", "Keypad7", "Keypad8", "Keypad9",
      "Keypad0", "KeypadPeriod"}},
    {224, {"LeftCtrl", "LeftShift", "LeftAlt", "LeftSuper", "RightCtrl", "RightShift", "RightAlt"}},
    {CONTROL_MOUSE, {"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"}},
    {CONTROL_PAD,
     {"PadA", "PadB", "PadX", "PadY", "PadBack", "PadGuide", "PadStart", "PadStickPress",
      "PadRightStickPress", "PadLeftShoulder", "PadRightShoulder", "PadUp", "PadDown", "PadLeft",
      "PadRight"}},
    {CONTROL_ANALOG,
     {"PadStickLeft", "PadStickRight", "PadStickUp", "PadStickDown", "PadRightStickLeft",
      "PadRightStickRight", "PadRightStickUp", "PadRightStickDown", "PadLeftTrigger",
      "PadRightTrigger"}},
    {40, {"Return", "Esc"}},
};

Control control_named(const char *name) {
    for (size_t run = 0; name && run < COUNT_OF(runs); run++) {
        for (int i = 0; runs[run].names[i]; i++) {
            if (text_same_name(runs[run].names[i], name)) {
                return (Control)(runs[run].first + i);
            }
        }
    }
    return CONTROL_NONE;
}

const char *control_name(Control control) {
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        size_t at = (size_t)control - (size_t)runs[run].first;
        if (at < COUNT_OF(runs[run].names) && runs[run].names[at]) {
            return runs[run].names[at];
        }
    }
    return NULL;
}

void controls_offer(Nearest *nearest) {
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        for (int i = 0; runs[run].names[i]; i++) {
            nearest_offer(nearest, runs[run].names[i]);
        }
    }
}

int control_us_letter(Control control) {
    static const char letters[LETTER_COUNT + 1] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890\0\0\0\0\0-=[]\\\0;'`,./";
    return control >= CONTROL_A && control - CONTROL_A < LETTER_COUNT ? letters[control - CONTROL_A]
                                                                      : 0;
}
