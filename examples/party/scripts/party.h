// What the scripts of Thin Ice share.
#pragma once

#include <lathe.h>
#include <string.h>

enum { SEATS = 4 };

typedef struct {
    const char *name;
    LtColor color;
    int wins;
} Seat;

// The match outlives each round's scene.
typedef struct {
    Seat seats[SEATS];
    int round, wins_needed;
    float skill; // Of the computer's penguins, from 0 to 1.
} Match;

extern Match match;

void match_start(void);

// One piece of the floe.
typedef struct {
    LtSprite sprite;
    float wear;  // From 0 to 1, at which it sinks. ice.glsl draws it as cracks.
    float lasts; // Seconds until it starts to crack.
} Slab;

Slab *slab_at(LtVec2 place); // Or NULL, over water.
bool slab_is_firm(const Slab *slab);
LtVec2 floe_random_place(void);

typedef struct {
    LtRigidBody body;
    int seat;
    bool is_computer;
    LtVec2 heading;
    float since_dash, big_for;
    float flash; // For flash.glsl.
    LtRef hat, face, lantern;
} Penguin;

// What a player or the computer asks of a penguin.
typedef struct {
    LtVec2 way;
    bool dash;
} Wish;

Penguin *penguin_spawn(int seat, bool is_computer);
Wish computer_wish(const Penguin *self);

// An event: something has gone into the water.
typedef struct {
    LtRef node;
} Sank;

static inline LtVec2 place_of(const void *thing) {
    return lt_xy(((const LtNode *)thing)->position);
}

static inline LtNode *spawn_at(const char *component, LtVec2 place) {
    LtNode *node = lt_node_spawn(NULL, component);
    lt_node_teleport(node, place);
    return node;
}
