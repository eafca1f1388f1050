// Breaks scenery into what is drawn with one call each: posed, culled and put in order.
#pragma once

#include "runtime/render/lighting.h"

// One part of one prop.
typedef struct {
    const Prop *prop;
    const ModelPart *part;
    uint32_t first_matrix; // To the world: its own, or one for each of its bones.
    float distance;
    bool is_seen, casts_shadow, blends;
} Piece;

typedef struct {
    VEC(Piece) list; // What is opaque, nearest first; then the rest, farthest first.
    VEC(Matrix) matrices;
} Pieces;

void pieces_list(Pieces *pieces, const Scenery *scenery, const Lighting *lighting);
