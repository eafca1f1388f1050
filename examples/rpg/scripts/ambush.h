// Starts a battle when the hero touches an entity that has `_battle_entities`.
#pragma once

#include <lathe.h>

typedef struct {
    LtScript script;
    float truce; // Seconds for which it leaves the hero alone. They pass only while they are apart.
} Ambush;
