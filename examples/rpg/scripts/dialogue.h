// Branching dialogue. An entity's file lists its `lines`, and a line may list `choices`.
#pragma once

#include "entity.h"
#include "story.h"

typedef enum { EFFECT_HEAL, EFFECT_SAVE, EFFECT_TRAIN, EFFECT_VANISH, EFFECT_ENDING } Effect;

// Something that is said: by the entity, or as a choice by the hero.
typedef struct {
    LtNode node;
    const char *text;
    Conditions when;
    LtRef next; // The line that follows. With none, the talk is over.
    // These two apply once the player has read it, or chosen it.
    const char *remember;
    LT_LIST(Effect, 4) effects;
} Line;

// The first of a node's lines whose conditions hold, or NULL. Takes NULL.
const Line *dialogue_opening(const LtNode *speaker);

void dialogue_start(Entity *speaker, Entity *hero);
