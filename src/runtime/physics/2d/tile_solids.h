// The solid tiles of the scene's maps, as boxes in the world.
#pragma once

#include "runtime/world/world.h"

typedef struct {
    NodeIndex node; // The layer.
    Box box;
    bool one_way;
} TileBody;

typedef VEC(TileBody) TileBodies;

// Every one that overlaps or touches `area`. Good until the next call.
const TileBodies *tile_solids_near(Box area);
