// The part of `lathe check` that looks across scenes.
#pragma once

#include "project/shelf.h"

// Warns of each door whose scene or pair does not exist, or whose pair does not lead back to it.
void check_doors(Shelf *shelf, const Blueprint *scene, Problems *problems);
