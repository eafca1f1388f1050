// The texts that built-in kinds show, for `lathe strings`. Each list ends at a NULL.
#pragma once

// Four rows of ten. A translation may have other letters, and more of them.
#define ON_SCREEN_LETTERS "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-"
#define ON_SCREEN_CAPITALS "1234567890QWERTYUIOPASDFGHJKL\"ZXCVBNM!?_"

#define TEXT_BOX_TEXTS ON_SCREEN_LETTERS, ON_SCREEN_CAPITALS, "Shift", "Space", "Delete", "Done"
#define KEY_BINDING_TEXTS "Press a key", "Press a button"
#define OPTIONS_MENU_TEXTS                                                                         \
    "Options", "Volume", "Music", "Effects", "Full screen", "Window size", "Vsync", "Language",    \
        "Keyboard", "Keys %d", "Pad", "Reset the controls", "Back", KEY_BINDING_TEXTS

// What the options menu calls an action or a group: "Move left" for "move_left". Interned.
const char *title_of_name(const char *name);
