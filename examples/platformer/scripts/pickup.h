// The base of things that the player collects: 16 by 16, placed by the top left corner.
#pragma once

#include "world.h"

typedef struct {
    LtSprite sprite;
    float frame_seconds; // Of its animation. Zero keeps one frame.
    const char *sound;   // Optional: a name for sound_play.
} Pickup;

// For `enter` hooks. If `other` is the player, the pickup goes with a sparkle and this gives true.
bool pickup_take(Pickup *pickup, const LtNode *other);
