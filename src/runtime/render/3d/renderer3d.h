// Shows a 3D draw list: the shadow maps, then what is opaque, the sky, and what is see-through.
#pragma once

#include "runtime/draw/draw_list3d.h"
#include "runtime/render/programs.h"

typedef struct Renderer3D Renderer3D;

Renderer3D *renderer3d_create(Gpu *gpu); // Which must outlive it.
void renderer3d_free(Renderer3D *renderer);

// Gives a picture of that size, which is good until the next call.
const Target *renderer3d_draw(Renderer3D *renderer, const DrawList3D *list, int width, int height,
                              LtVec2 shape, bool antialiased);
