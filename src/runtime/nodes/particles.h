// What the 2D and 3D emitters share. Their particles are memory of the kind that scripts allocate,
// so reloads and snapshots carry them.
#pragma once

#include "runtime/world/world.h"

// An emitter has random numbers of its own.
void particles_seed(uint32_t *random, const LtNode *emitter); // Unless it has been.
float particles_roll(uint32_t *random);                       // In [0, 1).
float particles_vary(uint32_t *random, float variation);      // From 1 down by at most that.

// `count` is there for scripts to read, so it is not taken on trust.
int particles_living(const void *particles, int count, size_t size);

int particles_total(int living, int more); // Within the limit.
void *particles_reserve(void *particles, int *capacity, int total, size_t size);

// Adds to the share of a particle that an emitter owes. False, and clears that, if there is none.
bool particles_owe(float *owed, float more);

// The first was due `since` steps ago, and each of the rest `interval` steps after the last.
typedef struct {
    int count;
    float since, interval;
} ParticlesDue;

ParticlesDue particles_take_due(float *owed, float rate, NodeIndex emitter);

LtColor particles_color(LtColor from, LtColor to, float share);
