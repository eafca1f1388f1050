// Keeps fast bodies from passing through things. After the solver, each that has gone farther than
// its contacts reached is swept along its way, and gets only as far as its first impact. It keeps
// its velocity, so the next step's contact does the rest.
#pragma once

#include "runtime/physics/rigid/contacts.h"

void continuous_sweep(const TileLayers *layers);
