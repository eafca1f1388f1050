// Gamepads. Each keeps its own state, and for all players together a control is as strong as the
// pad that pushes it most. A pad goes by the platform's own `id`.
#pragma once

#include "runtime/world/input/buffer.h"

// It takes its old place if it has had one, or else that of one which is out, or else a new one.
void pad_plug_in(InputBuffer *buffer, int id, uint64_t identity, Device device);
void pad_unplug(InputBuffer *buffer, int id);

// `control` is any from CONTROL_PAD on. A stick's four each give their side of an axis, from 0 to 1
// and with no dead zone.
void pad_set(InputBuffer *buffer, int id, Control control, float strength);

float pad_analog(const Pad *pad, Control control); // Of a stick or a trigger, past its dead zone.
