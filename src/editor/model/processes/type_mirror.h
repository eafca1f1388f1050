// The scripts' types in a process that has not loaded them: their fields and defaults, and no
// hooks.
#pragma once

#include "runtime/types/type.h"

#include <glib.h>

// Makes `types` a table of the built-in kinds and of those in a preview's description, which may be
// NULL. Earlier tables stay good, as widgets may still hold their fields.
void type_mirror_take(GVariant *description);
