#pragma once

#include "pickup.h"

typedef struct {
    Pickup pickup;
    char next_phase[256];
} LastStar;
