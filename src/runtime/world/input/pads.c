#include "runtime/world/input/pads.h"

#include "runtime/world/world.h"

enum { STICK_CONTROLS = 4, TRIGGERS = CONTROL_ANALOG + 2 * STICK_CONTROLS };
static const float dead_zone = 0.2f;

#define EACH_PAD(buffer, pad)                                                                      \
    for (Pad *pad = (buffer)->pads; pad < (buffer)->pads + MOST_PADS; pad++)

static Pad *pad_of(InputBuffer *buffer, int id) {
    EACH_PAD (buffer, pad) {
        if (pad->is_plugged_in && pad->id == id) {
            return pad;
        }
    }
    return NULL;
}

static int claim_on(const InputBuffer *buffer, const Pad *place, uint64_t identity, Device device) {
    bool is_waited_for = false;
    for (int player = 0; world && player < LT_MAX_PLAYERS; player++) {
        is_waited_for |= world->players.sources[player] == SOURCE_PAD + (place - buffer->pads);
    }
    return place->is_plugged_in                      ? 0
           : !place->device                          ? 1
           : device == DEVICE_TOUCH                  ? 0
           : place->identity == identity && identity ? 4 + is_waited_for
                                                     : 2 + is_waited_for;
}

void pad_plug_in(InputBuffer *buffer, int id, uint64_t identity, Device device) {
    Pad *best = NULL;
    int strongest = 0;
    EACH_PAD (buffer, place) {
        int claim = claim_on(buffer, place, identity, device);
        best = claim > strongest ? place : best;
        strongest = claim > strongest ? claim : strongest;
    }
    if (best && !pad_of(buffer, id)) {
        *best = (Pad){id, identity, device, .is_plugged_in = true};
    }
}

// A stick's dead zone is a circle, so it keeps its direction.
float pad_analog(const Pad *pad, Control control) {
    const float *own = &pad->strengths[control - CONTROL_PAD];
    const float *stick = own - (control - CONTROL_ANALOG) % STICK_CONTROLS;
    float length =
        (int)control < TRIGGERS ? hypotf(stick[1] - stick[0], stick[3] - stick[2]) : *own;
    return length > dead_zone
               ? fminf(*own / length * fminf((length - dead_zone) / (1 - dead_zone), 1), 1)
               : 0;
}

static void combine(InputBuffer *buffer, Control control) {
    float most = 0;
    bool is_held = false;
    EACH_PAD (buffer, pad) {
        is_held |= pad->controls[control - CONTROL_PAD].is_held;
        most = control >= CONTROL_ANALOG ? fmaxf(most, pad_analog(pad, control)) : 0;
    }
    if (control >= CONTROL_ANALOG) {
        buffer->frame.analog[control - CONTROL_ANALOG] = most;
    }
    input_buffer_set(buffer, control, is_held);
}

void pad_set(InputBuffer *buffer, int id, Control control, float strength) {
    if (strength > 0) {
        pad_plug_in(buffer, id, 0, DEVICE_PAD);
    }
    Pad *own = pad_of(buffer, id);
    if (!own) {
        return;
    }
    own->strengths[control - CONTROL_PAD] = strength > 0 ? fminf(strength, 1) : 0;
    // Letting go at less than it took to press keeps a trembling stick from tapping.
    Latch *latch = &own->controls[control - CONTROL_PAD];
    if (!latch->is_held && strength > 0.5f) {
        buffer->frame.device = (uint8_t)own->device;
        buffer->frame.pad_device = own->device > DEVICE_PAD ? (uint8_t)own->device : 0;
    }
    latch_set(latch, strength > (latch->is_held ? 0.4f : 0.5f));
    bool is_stick = control >= CONTROL_ANALOG && (int)control < TRIGGERS;
    Control first = is_stick ? control - (control - CONTROL_ANALOG) % STICK_CONTROLS : control;
    for (Control each = first; each < first + (is_stick ? STICK_CONTROLS : 1); each++) {
        combine(buffer, each);
    }
}

void pad_unplug(InputBuffer *buffer, int id) {
    Pad *own = pad_of(buffer, id);
    for (Control control = CONTROL_PAD; own && control < CONTROL_COUNT; control++) {
        pad_set(buffer, id, control, 0);
    }
    if (own) {
        own->is_plugged_in = false;
    }
}
