#include "runtime/world/input/buffer.h"

enum { MOST_WAITING_PRESSES = 4 };

void latch_set(Latch *latch, bool down) {
    latch->presses += down && !latch->is_held && latch->presses < MOST_WAITING_PRESSES;
    latch->is_held = down;
}

// A press shows only against a step in which the control was up.
bool latch_take(Latch *latch) {
    latch->is_down = latch->presses ? !latch->is_down : latch->is_held;
    latch->presses -= latch->presses && latch->is_down;
    latch->is_muted &= latch->is_down;
    return latch->is_down;
}

void input_buffer_set(InputBuffer *buffer, Control control, bool down) {
    latch_set(&buffer->controls[control], down);
}
