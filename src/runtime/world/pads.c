#include "runtime/world/pads.h"

enum { STICK_CONTROLS = 4, TRIGGERS = CONTROL_ANALOG + 2 * STICK_CONTROLS };
static const float dead_zone = 0.2f;

static bool is_resting(const Pad *pad) {
    bool rests = true;
    for (size_t i = 0; i < COUNT_OF(pad->strengths); i++) {
        rests &= pad->strengths[i] == 0;
    }
    return rests;
}

static Pad *pad_of(InputBuffer *buffer, int id) {
    Pad *spare = NULL;
    for (Pad *pad = buffer->pads; pad < buffer->pads + MOST_PADS; pad++) {
        if (pad->id == id) {
            return pad;
        }
        spare = !spare && is_resting(pad) ? pad : spare;
    }
    if (spare) {
        spare->id = id;
    }
    return spare;
}

// A stick's dead zone is a circle, so it keeps its direction.
static float live_share(const Pad *pad, Control control) {
    const float *own = &pad->strengths[control - CONTROL_PAD];
    const float *stick = own - (control - CONTROL_ANALOG) % STICK_CONTROLS;
    float length =
        (int)control < TRIGGERS ? hypotf(stick[1] - stick[0], stick[3] - stick[2]) : *own;
    return length > dead_zone ? *own / length * fminf((length - dead_zone) / (1 - dead_zone), 1)
                              : 0;
}

static void combine(InputBuffer *buffer, Control control) {
    float most = 0, most_live = 0;
    for (const Pad *pad = buffer->pads; pad < buffer->pads + MOST_PADS; pad++) {
        most = fmaxf(most, pad->strengths[control - CONTROL_PAD]);
        most_live = control >= CONTROL_ANALOG ? fmaxf(most_live, live_share(pad, control)) : 0;
    }
    if (control >= CONTROL_ANALOG) {
        buffer->frame.analog[control - CONTROL_ANALOG] = fminf(most_live, 1);
    }
    // Letting go at less than it took to press keeps a trembling stick from tapping.
    input_buffer_set(buffer, control, most > (buffer->held[control] ? 0.4f : 0.5f));
}

void pad_set(InputBuffer *buffer, int pad, Control control, float strength) {
    Pad *own = pad_of(buffer, pad);
    if (!own) {
        return;
    }
    own->strengths[control - CONTROL_PAD] = strength > 0 ? fminf(strength, 1) : 0;
    bool is_stick = control >= CONTROL_ANALOG && (int)control < TRIGGERS;
    Control first = is_stick ? control - (control - CONTROL_ANALOG) % STICK_CONTROLS : control;
    for (Control each = first; each < first + (is_stick ? STICK_CONTROLS : 1); each++) {
        combine(buffer, each);
    }
}

void pad_release_all(InputBuffer *buffer, int pad) {
    for (Control control = CONTROL_PAD; control < CONTROL_COUNT; control++) {
        pad_set(buffer, pad, control, 0);
    }
}
