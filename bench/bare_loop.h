// The scripted nodes' work with no engine, on objects that are as large as nodes: what the
// machine's memory allows.
#pragma once

#include "bench.h"

// The milliseconds of a step. With `looks_again` it then reads one more field of every object, as
// an engine must to learn which of them a script has given a hitbox.
Spread bare_loop_time(int count, size_t bytes_each, bool looks_again);
