#pragma once

#include <lathe.h>

typedef struct {
    LtScript script;
    LtVec2 velocity;
} Mover;

extern LtVec2 field; // The size of what movers bounce around in.
extern long enters;  // That all movers have had.
