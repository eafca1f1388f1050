// Shows a 3D draw list.
#pragma once

#include "runtime/draw/draw_list3d.h"
#include "runtime/render/gl.h"

typedef struct Renderer3D Renderer3D;

Renderer3D *renderer3d_create(Textures *textures); // It shares those, which must outlive it.
void renderer3d_free(Renderer3D *renderer);

// Fills a rectangle of the framebuffer `into`, counted from its bottom left, and leaves that one
// bound. Gives the number of draw calls.
int renderer3d_draw(Renderer3D *renderer, const DrawList3D *list, GLuint into, LtRect place);
