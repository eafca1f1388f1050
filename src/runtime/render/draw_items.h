// Breaks a 3D draw list into what is drawn with one call each: posed, culled and put in order.
#pragma once

#include "runtime/render/lighting.h"

// One part of one mesh draw.
typedef struct {
    const MeshDraw *mesh_draw;
    const ModelPart *part;
    uint32_t first_matrix; // To the world: its own, or one for each of its bones.
    float distance;
    bool is_seen, casts_shadow, blends;
} DrawItem;

typedef struct {
    VEC(DrawItem) list; // What is opaque, nearest first; then the rest, farthest first.
    VEC(Matrix) matrices;
} DrawItems;

void draw_items_list(DrawItems *items, const DrawList3D *list, const Lighting *lighting);
