// An entity's part in a battle.
#pragma once

#include "entity.h"

typedef struct {
    LtScript script;
    bool is_hero;
    int hp;         // What is left of the entity's.
    bool guarding;  // Blows do half as much, until its next turn.
    bool wound_up;  // Its next blow does half as much again.
    bool has_acted; // In this round.
    float shown_hp; // The bar glides.
} Fighter;

// Spawns the entity of that name. Gives NULL if there is none.
Fighter *fighter_spawn(const char *entity, LtVec3 place, bool is_hero);

Entity *fighter_entity(const Fighter *self);
const char *fighter_name(const Fighter *self);

// The fastest that can still act in this round, or NULL. The hero wins a tie.
Fighter *fighter_next(void);

void fighter_guard(Fighter *self);
void fighter_lunge(Fighter *self, const Fighter *target); // Only the look of a blow.
int fighter_hit(Fighter *self, Fighter *target);          // Gives the damage.
