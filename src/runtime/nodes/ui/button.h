// Buttons, and the controls that some kinds of button have beside their text.
#pragma once

#include "runtime/nodes/ui/widget.h"

// `area` is the control's own, in the button's coordinates. All but the first three are optional.
typedef struct {
    const char *kind;
    float (*width)(const LtButton *self, const LtStyle *style);
    void (*draw)(const LtButton *self, const LtStyle *style, LtRect area, LtColor ink);
    float (*value)(const LtButton *self); // For LtPressed.
    void (*nudge)(LtButton *self, int way);

    // In place of a plain press. `across` is where the pointer let go, from 0 to 1 over the
    // control, or else 1.
    void (*accept)(LtButton *self, float across);

    // For one that is dragged: follows the pointer from when it is pressed. Gives whether it holds
    // on.
    bool (*drag)(LtButton *self, const LtStyle *style, LtRect area, float x, bool begins);
    bool ticks; // A change sounds as a move does.
} ButtonControl;

#define BUTTON_CONTROL(Kind, ...)                                                                  \
    void declare_control_of_##Kind(void) {                                                         \
        static const ButtonControl control = {.kind = #Kind, __VA_ARGS__};                         \
        button_declare_control(&control);                                                          \
    }
void button_declare_control(const ButtonControl *control);
void declare_control_of_LtCheckBox(void), declare_control_of_LtChoice(void),
    declare_control_of_LtKeyBinding(void), declare_control_of_LtSlider(void),
    declare_control_of_LtTextBox(void);

const ButtonControl *button_control(const LtButton *button); // Its `kind` is NULL for a plain one.
LtRect button_control_area(const LtButton *button, const LtStyle *style);
LtVec2 button_content_size(const LtButton *button, const LtStyle *style);

void button_accept(LtButton *button, float across);
void button_press(LtButton *button);
void button_play(const char *sound);

// Keeps `hovered` and `held`, and acts on a click. It only lets go unless `is_live`.
void button_follow_pointer(LtButton *button, bool is_live);

// Draws one line in the middle of an area's height, on that side.
void button_draw_text(const char *text, const LtStyle *style, LtRect area, LtColor ink,
                      LtAlign align);

static inline bool button_was_pressed(const LtButton *button) {
    return button && button->pressed_step_ && button->pressed_step_ == lt_step();
}
