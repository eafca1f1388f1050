// Bodies that touch or are linked form an island, which falls asleep and wakes as one.
//
// Scripts announce no change, so a sleeping body keeps fingerprints of itself and of the solids
// around it. It wakes when either no longer fits, or when its island has lost a body.
#pragma once

#include "runtime/physics/rigid/contacts.h"

// Before the broad phase: makes a body of each that is awake, or that a script has disturbed.
void sleep_wake_disturbed(void);

// After it: the same for those whose surroundings have changed, or that the awake ones reach.
void sleep_wake_reached(const TileLayers *layers);

// After the solver: puts islands to sleep that have been still for long enough, where they were.
void sleep_settle(const TileLayers *layers);
