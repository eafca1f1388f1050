#include "runtime/world/input/buffer.h"

#include "runtime/base/text_buffer.h"
#include "runtime/world/input/players.h"
#include "runtime/world/language.h"
#include "runtime/world/outputs.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { LONGEST_CLIPBOARD = 64 << 10 };

static void add_typed(InputBuffer *buffer, const char *text) {
    size_t used = strlen(buffer->typed), size = text_fit(text, sizeof buffer->typed - 1 - used);
    memcpy(buffer->typed + used, text, size);
    buffer->typed[used + size] = '\0';
}

// Line ends and tabs within a text that is pasted become one space, and those at its end nothing.
void input_buffer_type(InputBuffer *buffer, const char *text) {
    char *start = buffer->typed + strlen(buffer->typed), *to = start;
    add_typed(buffer, text);
    for (const char *at = start; *at; at++) {
        if ((uint8_t)*at >= ' ' || (uint8_t)at[1] >= ' ') {
            *to++ = (uint8_t)*at < ' ' ? ' ' : *at;
        }
    }
    *to = '\0';
}

void input_buffer_compose(InputBuffer *buffer, const char *unfinished) {
    char *own = memset(buffer->frame.composition, 0, INPUT_TEXT_SIZE);
    memcpy(own, unfinished, text_fit(unfinished, INPUT_TEXT_SIZE - 1));
}

void input_buffer_offer_language(InputBuffer *buffer, const char *code) {
    char *own = buffer->frame.language;
    if (!*own && settings->languages.count > 1 && language_is_known(code)) {
        memcpy(own, code, text_fit(code, sizeof buffer->frame.language - 1));
    }
}

static int edit_key_of(KeyPress key) {
    int back = key.ctrl ? EDIT_WORD_LEFT : EDIT_LEFT, selecting = key.shift ? EDIT_SELECTING : 0;
    switch ((int)key.control) {
    case CONTROL_ENTER:
    case CONTROL_KEYPAD_ENTER:
        return key.repeats ? 0 : EDIT_ENTER;
    case CONTROL_ESCAPE:
        return key.repeats ? 0 : EDIT_ESCAPE;
    case CONTROL_TAB:
        return key.shift ? EDIT_UP : EDIT_DOWN;
    case CONTROL_UP:
    case CONTROL_DOWN:
        return key.control == CONTROL_UP ? EDIT_UP : EDIT_DOWN;
    case CONTROL_LEFT:
    case CONTROL_RIGHT:
        return back + (key.control == CONTROL_RIGHT) + selecting;
    case CONTROL_HOME:
    case CONTROL_END:
        return (key.control == CONTROL_HOME ? EDIT_HOME : EDIT_END) + selecting;
    case CONTROL_BACKSPACE:
    case CONTROL_DELETE:
        return back + (key.control == CONTROL_DELETE) + EDIT_DELETING;
    default:
        return !key.ctrl           ? 0
               : key.symbol == 'a' ? EDIT_SELECT_ALL
               : key.symbol == 'c' ? EDIT_COPY
               : key.symbol == 'x' ? EDIT_CUT
                                   : 0;
    }
}

bool input_buffer_press_key(InputBuffer *buffer, KeyPress key) {
    buffer->frame.device = DEVICE_KEYBOARD;
    if (outputs.is_editing && buffer->frame.composition[0]) { // It is the input method's.
        return false;
    }
    if (!outputs.is_editing || (key.control >= CONTROL_F1 && key.control <= CONTROL_F12)) {
        if (!key.repeats) {
            input_buffer_set(buffer, key.control, true);
        }
        return false;
    }
    // On a layout with other letters, shortcuts go by the key's place.
    key.symbol = key.symbol >= 0x80 ? control_us_letter(key.control) | 0x20 : key.symbol;
    add_typed(buffer, (char[]){(char)edit_key_of(key), '\0'});
    return (key.ctrl && key.symbol == 'v') || (key.shift && key.control == CONTROL_INSERT);
}

// Of Latin, Greek and Cyrillic.
static uint32_t capital_of(uint32_t letter) {
    bool is_plain = (letter >= 'a' && letter <= 'z') ||
                    (letter >= 0xe0 && letter <= 0xfe && letter != 0xf7) ||
                    (letter >= 0x3b1 && letter <= 0x3c9 && letter != 0x3c2) ||
                    (letter >= 0x430 && letter <= 0x44f);
    return is_plain ? letter - 0x20 : letter >= 0x450 && letter <= 0x45f ? letter - 0x50 : letter;
}

void input_buffer_label(InputBuffer *buffer, Control key, uint32_t letter) {
    uint32_t usual = (uint32_t)control_us_letter(key);
    letter = capital_of(letter);
    if (usual) {
        bool is_own = letter != usual && letter > ' ' && letter < 0xd800;
        buffer->frame.letters[key - CONTROL_A] = is_own ? (uint16_t)letter : 0;
    }
}

void input_buffer_touch(InputBuffer *buffer, int64_t finger, LtVec2 position, bool down) {
    Finger *own = NULL;
    for (Finger *each = buffer->fingers; each < buffer->fingers + LT_MAX_TOUCHES; each++) {
        bool is_it = each->touch.id && each->finger == finger && !each->is_lifted;
        own = is_it || (!own && !each->touch.id && down) ? each : own;
    }
    if (own) {
        own->touch = (Touch){position, own->touch.id ? own->touch.id : ++buffer->last_touch};
        own->finger = finger;
        own->is_lifted = !down;
    }
    buffer->frame.device = DEVICE_TOUCH;
}

void input_buffer_paste(InputBuffer *buffer, const char *text) {
    SCOPED_VEC TextBuffer valid = {0};
    for (text_add(&valid, "%s", ""); *text && valid.count + 4 <= LONGEST_CLIPBOARD;) {
        text_add_char(&valid, text_next_char(&text));
    }
    buffer->frame.clipboard = text_intern(valid.items);
}

static void take_text(InputBuffer *buffer, InputFrame *frame) {
    size_t size = text_fit(buffer->typed, sizeof frame->text - 1);
    memcpy(frame->text, buffer->typed, size);
    memmove(buffer->typed, buffer->typed + size, strlen(buffer->typed + size) + 1);
}

static void take_controls(InputBuffer *buffer, InputFrame *frame) {
    for (Control control = 1; control < CONTROL_COUNT; control++) {
        Latch *latch = &buffer->controls[control];
        bool was_down = latch->is_down;
        if (latch_take(latch) && !was_down && outputs.captures_key && control_name(control)) {
            frame->captured = frame->captured ? frame->captured : (uint16_t)control;
            latch->is_muted = true;
        }
        frame->down[control / 8] |= (latch->is_down && !latch->is_muted) << control % 8;
        if (control >= CONTROL_ANALOG && latch->is_muted) {
            frame->analog[control - CONTROL_ANALOG] = 0;
        }
    }
}

static void take_touches(InputBuffer *buffer, InputFrame *frame) {
    for (int i = 0; i < LT_MAX_TOUCHES; i++) {
        Finger *finger = &buffer->fingers[i];
        *finger = finger->is_lifted && finger->was_seen ? (Finger){0} : *finger;
        finger->was_seen = finger->touch.id;
        frame->touches[i] = finger->touch;
    }
}

InputFrame input_buffer_take(InputBuffer *buffer) {
    InputFrame frame = buffer->frame;
    take_controls(buffer, &frame);
    take_text(buffer, &frame);
    take_touches(buffer, &frame);
    players_take(buffer, &frame);
    frame.window |= latch_take(&buffer->unfocused) ? WINDOW_UNFOCUSED : 0;
    buffer->frame.window &= ~WINDOW_CLOSING;
    buffer->frame.wheel = buffer->frame.motion = (LtVec2){0};
    buffer->frame.clipboard = NULL;
    return frame;
}

void input_buffer_skip(InputBuffer *buffer) {
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        buffer->controls[control].presses = 0;
    }
    for (int i = 0; i < MOST_PADS * PAD_CONTROLS; i++) {
        buffer->pads[i / PAD_CONTROLS].controls[i % PAD_CONTROLS].presses = 0;
    }
    for (int i = 0; i < LT_MAX_TOUCHES; i++) {
        buffer->fingers[i].was_seen |= buffer->fingers[i].is_lifted;
    }
    buffer->unfocused.presses = 0;
    buffer->typed[0] = '\0';
    buffer->frame.wheel = buffer->frame.motion = (LtVec2){0};
}
