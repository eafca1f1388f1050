// The base of things that hurt: touching the hitbox costs the player a heart.
#pragma once

#include "world.h"

typedef struct {
    LtSprite sprite;
    bool blocks_respawn; // Automatic checkpoints keep clear of it.
} Hazard;

// The Game calls this each step, after everything has moved and before anything is picked up.
void hazards_hurt_player(void);
