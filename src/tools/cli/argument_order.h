// Finding calls whose result hangs on the order in which their arguments are worked out, which is
// not the same with gcc as with clang.
#pragma once

#include "tools/live/live_host.h"

// Adds a warning for each. It reads the scripts' words, and does not expand macros.
void argument_order_check(const LiveHost *live, Problems *problems);
