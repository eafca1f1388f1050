// Gamepads. Each keeps its own state, and a control is as strong as the pad that pushes it most.
#pragma once

#include "runtime/world/input.h"

// `control` is any from CONTROL_PAD on. A stick's four each give their side of an axis, from 0 to 1
// and with no dead zone.
void pad_set(InputBuffer *buffer, int pad, Control control, float strength);
void pad_release_all(InputBuffer *buffer, int pad); // As when it is unplugged.
