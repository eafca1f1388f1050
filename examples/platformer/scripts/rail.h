// A track of cells for platforms and spike blocks to ride.
#pragma once

#include "world.h"

typedef enum { RAIL_RECT, RAIL_HORIZ } RailLayout;

typedef struct {
    LtNode node;
    RailLayout layout;
    int w, h; // In cells.
    int end_cap;
} Rail;

// The rail at this place in the file, from 0, or NULL.
const Rail *rail_get(int index);

// The point `t` cells along the track: round and round a RECT, or to and fro along a HORIZ.
LtVec2 rail_point(const Rail *rail, float t);

// For `validate`: the rider's `rail_index` names a rail.
void rail_check_index(const LtNode *rider, int index);
