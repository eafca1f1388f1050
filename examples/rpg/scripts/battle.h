// The root of a battle's scene: it takes turns, in order of speed.
#pragma once

#include "fighter.h"

typedef struct {
    LtNode node;
    const char *music;
    LtStateMachine phase;
    LtRef hero, actor, target; // Each has a Fighter.
    const char *news;          // What has just happened.
} Battle;

// Leaves the field, to fight the monster's `_battle_entities`.
void battle_start(const Entity *monster);

// Whether the hero has just fled from this one. It says so once.
bool battle_take_escape(const Entity *monster);

// The hero's three moves.
void battle_attack(Battle *self, const Fighter *target);
void battle_defend(Battle *self);
void battle_flee(void);

// In battle_menu.c: asks the player for one of them.
void battle_menu_open(void);
