// The base of creatures that patrol. Their x is the left of a frame that is wider than they look.
#pragma once

#include "hazard.h"

typedef struct {
    Hazard hazard;
    float vx, patrol_x0, patrol_x1;
    float frame_width; // The frame stays between the patrol's ends.
    LtRect body;       // The hitbox, within the frame. The picture is centred on it.
    float frame_seconds;
    int frame_index; // Where its animation starts.
} Enemy;
