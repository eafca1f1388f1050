// What players call their controls.
#include "runtime/base/text_buffer.h"
#include "runtime/world/input/bindings.h"

#include <string.h>

enum { PAD_BUTTONS = 11 };

static const char *const pad_labels[][PAD_BUTTONS + 2] = {
    [DEVICE_TOUCH] = {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "LT",
                      "RT"},
    [DEVICE_PAD] = {"A", "B", "X", "Y", "View", "Guide", "Menu", "LS", "RS", "LB", "RB", "LT",
                    "RT"},
    [DEVICE_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3",
                            "R3", "L1", "R1", "L2", "R2"},
    [DEVICE_NINTENDO] = {"B", "A", "Y", "X", "-", "Home", "+", "LS", "RS", "L", "R", "ZL", "ZR"},
};

// "LeftShift" becomes "Left Shift", and "Keypad1" becomes "Keypad 1".
static const char *in_words(const char *start, const char *name) {
    SCOPED_VEC TextBuffer words = {0};
    text_add(&words, "%s", start);
    for (const char *at = name; *at; at++) {
        text_add(&words, "%s%c", at > name && at[-1] >= 'a' && *at < 'a' ? " " : "", *at);
    }
    return lt_translate(text_intern(words.items));
}

static const char *pad_label(Control control, Device device) {
    int triggers = CONTROL_COUNT - 2, at = (int)control - CONTROL_PAD;
    const char *name = control_name(control) + strlen("Pad");
    device = device && device < DEVICE_COUNT ? device : DEVICE_PAD;
    return at >= 0 && at < PAD_BUTTONS ? lt_translate(pad_labels[device][at])
           : control < CONTROL_ANALOG  ? in_words("D-pad ", name)
           : (int)control < triggers   ? in_words("", name)
                                       : pad_labels[device][PAD_BUTTONS + control - triggers];
}

static const char *label_of(Control control, Device device) {
    if (!control_name(control) || control >= CONTROL_PAD) {
        return control_name(control) ? pad_label(control, device) : "";
    }
    if (!control_us_letter(control)) {
        return control == CONTROL_MOUSE && device == DEVICE_TOUCH ? lt_translate("Tap")
               : control == CONTROL_MOUSE                         ? lt_translate("Click")
               : control == CONTROL_MOUSE + 2                     ? lt_translate("Right Click")
                                              : in_words("", control_name(control));
    }
    SCOPED_VEC TextBuffer letter = {0};
    uint32_t own = world->input.letters[control - CONTROL_A];
    text_add_char(&letter, own ? own : (uint32_t)control_us_letter(control));
    return text_intern(letter.items);
}

// The controls on a touch screen are a stick and a few buttons.
static Control touch_control(const Action *action) {
    const Controls *bound = controls_of(action, 0);
    for (int i = 0; i < bound->count; i++) {
        int at = bound->items[i] - CONTROL_PAD;
        if (bound->items[i] == CONTROL_MOUSE || (at >= 0 && at < 4) || at == 6 ||
            (bound->items[i] >= CONTROL_ANALOG && bound->items[i] < CONTROL_ANALOG + 4)) {
            return bound->items[i];
        }
    }
    return CONTROL_NONE;
}

static const char *hint_of(const char *name, Device device, int share) {
    const Action *action = action_named(name);
    Control control = device == DEVICE_TOUCH
                          ? touch_control(action)
                          : first_control(action, share, device != DEVICE_KEYBOARD);
    return label_of(control, device);
}

static LtDevice public_device(Device device) {
    return device == DEVICE_KEYBOARD ? LT_DEVICE_KEYBOARD
           : device == DEVICE_TOUCH  ? LT_DEVICE_TOUCH
                                     : LT_DEVICE_PAD;
}

static PlayerInput part_of(int player) {
    return player >= 0 && player < LT_MAX_PLAYERS ? world->input.players[player] : (PlayerInput){0};
}

LtDevice lt_input_device(void) {
    return public_device(world->input.device);
}

LtDevice lt_input_device_for(int player) {
    return public_device(part_of(player).device);
}

const char *lt_key_label(const char *key) {
    return key ? label_of(control_named_or_warn(key), world->input.pad_device) : "";
}

const char *lt_input_hint(const char *action) {
    const char *shared = NULL;
    for (int share = 1; world->input.device == DEVICE_KEYBOARD && share <= settings->share_count;
         share++) {
        const char *own = first_control(action_named(action), share, false)
                              ? hint_of(action, DEVICE_KEYBOARD, share)
                              : NULL;
        shared = shared && own ? lt_intern("%s / %s", shared, own) : own ? own : shared;
    }
    return shared ? shared : hint_of(action, world->input.device, 0);
}

const char *lt_input_hint_for(int player, const char *action) {
    PlayerInput own = part_of(player);
    int share = 1 + (own.source >= SOURCE_SHARE ? own.source - SOURCE_SHARE : player);
    return hint_of(action, own.device, share >= 1 && share <= settings->share_count ? share : 0);
}
