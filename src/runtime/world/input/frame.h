// All that one step learns from outside. It is plain data, with no padding, and all zero is a
// machine that nobody touches.
#pragma once

#include "runtime/world/input/controls.h"

enum { MOST_NUMBERED_ACTIONS = 64, INPUT_TEXT_SIZE = 64, MOST_ANALOG_ACTIONS = 10 };

typedef enum {
    DEVICE_KEYBOARD,
    DEVICE_TOUCH,
    DEVICE_PAD, // With an Xbox's names.
    DEVICE_PLAYSTATION,
    DEVICE_NINTENDO,
    DEVICE_COUNT
} Device;

// What can be a player: each pad, by its place, and each share of the keyboard. Zero is nothing.
enum { MOST_PADS = 16, MOST_SHARES = LT_MAX_PLAYERS };
enum {
    SOURCE_PAD = 1,
    SOURCE_SHARE = SOURCE_PAD + MOST_PADS,
    SOURCES = SOURCE_SHARE + MOST_SHARES
};
enum { SOURCE_ELSEWHERE = SOURCES }; // Such as the console.

// One player's part, in 32 bytes. It is of actions, so it means the same on any machine, whatever
// the bindings there.
typedef struct {
    uint64_t down; // By the actions' numbers.
    struct {
        uint8_t action;   // Its number plus one, or zero.
        uint8_t strength; // Of 255. One that is not listed has all of it or none.
    } analog[MOST_ANALOG_ACTIONS];
    uint8_t device;
    uint8_t source; // While players are chosen by joining.
    uint8_t is_unplugged, unused;
} PlayerInput;

typedef struct {
    LtVec2 position;
    uint32_t id; // Zero for none.
} Touch;

typedef enum {
    WINDOW_UNFOCUSED = 1,
    WINDOW_FULL_SCREEN = 2,
    WINDOW_CLOSING = 4,
    WINDOW_IN_PAGE = 8
} WindowFlag;

// Among the text that is typed into a text box, these stand for its keys.
typedef enum {
    EDIT_SELECT_ALL = 1,
    EDIT_COPY,
    EDIT_CUT,
    EDIT_ENTER,
    EDIT_ESCAPE,
    EDIT_UP,
    EDIT_DOWN,
    EDIT_LEFT, // The moves. One of the next two may be added to each.
    EDIT_RIGHT,
    EDIT_WORD_LEFT,
    EDIT_WORD_RIGHT,
    EDIT_HOME,
    EDIT_END,
    EDIT_SELECTING = 6,
    EDIT_DELETING = 12,
} EditKey;

typedef struct {
    uint64_t actions; // Held down for player 0, by their numbers, whatever their controls do.
    PlayerInput players[LT_MAX_PLAYERS];
    float analog[ANALOG_COUNT]; // From 0 to 1. This and `down` are of all devices together.
    LtVec2 pointer, wheel;
    LtVec2 motion; // Of a captured pointer.
    LtVec2 screen; // In logical pixels, where the window's shape decides that; otherwise zero.
    Touch touches[LT_MAX_TOUCHES];
    uint16_t captured;              // The control that lt_key_capture has waited for.
    uint16_t letters[LETTER_COUNT]; // On those keys, where they are not a US keyboard's.
    uint8_t down[(CONTROL_COUNT + 7) / 8];
    uint8_t device, pad_device; // That were used last. The second may be zero.
    uint8_t window;
    char text[INPUT_TEXT_SIZE];
    char composition[INPUT_TEXT_SIZE]; // That an input method has not finished.
    char language[12];                 // The system's, if the game has translations.
    const char *clipboard;             // Interned, in the step that gets it.
} InputFrame;

_Static_assert(offsetof(InputFrame, clipboard) == offsetof(InputFrame, language) + 12,
               "no padding");

static inline bool input_frames_equal(const InputFrame *a, const InputFrame *b) {
    return __builtin_memcmp((const char *)a, (const char *)b,
                            offsetof(InputFrame, clipboard) + sizeof a->clipboard) == 0;
}

static inline bool frame_has(const InputFrame *frame, Control control) {
    return frame->down[control / 8] >> control % 8 & 1;
}
