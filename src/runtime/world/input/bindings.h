// The controls of each action: the project's, unless the player has chosen others.
#pragma once

#include "runtime/world/world.h"

// With a warning, one that is bound to nothing if there is no such action.
const Action *action_named(const char *name);
Control control_named_or_warn(const char *name);

// `share` is one of the keyboard's, from 1, or zero for the [input] table.
const Controls *controls_of(const Action *action, int share);

Control first_control(const Action *action, int share, bool on_pad); // CONTROL_NONE if it has none.

void bindings_set(const char *action, int share, Controls controls); // The action need not exist.
