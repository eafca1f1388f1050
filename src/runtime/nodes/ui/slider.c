#include "runtime/nodes/ui/button.h"
#include "runtime/types/optional_kind.h"

enum { TRACK_EMS = 5 };

static float slider_width(const LtButton *self, const LtStyle *style) {
    (void)self;
    return TRACK_EMS * style->text_size;
}

static float slider_value(const LtButton *self) {
    return ((const LtSlider *)self)->value;
}

static float step_of(const LtButton *self) {
    return ((const LtSlider *)self)->step > 0 ? ((const LtSlider *)self)->step : 0.1f;
}

static void slide_to(LtButton *self, float value) {
    float step = step_of(self);
    value = value >= 1 ? 1 : value > 0 ? fminf(roundf(value / step) * step, 1) : 0;
    if (value != slider_value(self)) {
        ((LtSlider *)self)->value = value;
        button_press(self);
    }
}

static void slider_nudge(LtButton *self, int way) {
    slide_to(self, slider_value(self) + (float)way * step_of(self));
}

static void slider_accept(LtButton *self, float across) {
    (void)self, (void)across;
}

// A click on its text must not throw the value to zero.
static bool slider_drag(LtButton *self, const LtStyle *style, LtRect area, float x, bool begins) {
    bool holds = !begins || x >= area.x - style->text_size / 2;
    if (holds) {
        slide_to(self, (x - area.x) / area.width);
    }
    return holds;
}

static void slider_draw(const LtButton *self, const LtStyle *style, LtRect area, LtColor ink) {
    float side = fmaxf(2, 2 * roundf(style->text_size / 8));
    float value = slider_value(self) > 0 ? fminf(slider_value(self), 1) : 0;
    LtRect track = {area.x, area.y + floorf((area.height - side) / 2), area.width, side};
    lt_draw_rect(track, lt_color_fade(ink, 0.3f));
    track.width = roundf((track.width - side) * value);
    lt_draw_rect(track, ink);
    lt_draw_rect((LtRect){track.x + track.width, track.y - side, side, 3 * side}, ink);
}

BUTTON_CONTROL(LtSlider, slider_width, slider_draw, slider_value, slider_nudge, slider_accept,
               slider_drag, true)

LT_NODE_TYPE(LtSlider, LtButton,
    .list = "sliders",
    .help = "A button with a value from 0 to 1.",
    .defaults = {.step = 0.1f},
    .exports = {
        LT_FIELD(LtSlider, value, .min = 0, .max = 1),
        LT_FIELD(LtSlider, step, .min = 0, .max = 1),
    });
