// The solid tiles of the scene's layers. Those of a chunk are worked out when they are first
// needed, and again once its cells differ, so they are no game state.
#pragma once

#include "runtime/physics/2d/solids.h"
#include "runtime/world/tile_cells.h"

typedef struct {
    NodeIndex node;
    TileCells cells;
    Transform transform;
    bool one_way;
} PlacedLayer;

typedef VEC(PlacedLayer) TileLayers;

// Those that are solid. Good until the next call, or until a layer changes.
const TileLayers *tile_layers_now(void);
void tile_layers_list(TileLayers *layers, bool solid_only);

Box tile_layers_bounds(const TileLayers *layers);    // Around all of their solids, in the world.
double tile_layers_stride(const TileLayers *layers); // The least width of a chunk.
uint64_t tile_layers_fingerprint(const TileLayers *layers);

// Adds those that overlap or touch `area`. Boxes that share a whole side are one within a chunk,
// and with `joins` across chunks too.
void tile_solids_add_layer(Solids *solids, const PlacedLayer *layer, const Box *area, bool joins);
void tile_solids_add(Solids *solids, const TileLayers *layers, const Box *area);
