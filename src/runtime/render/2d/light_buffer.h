// The sum of one view's 2D lights, as textures that lit pictures read. So a picture costs the same
// however many lights there are, and a light costs only the pixels in its range.
#pragma once

#include "runtime/draw/draw_list.h"
#include "runtime/render/programs.h"

typedef struct {
    GLuint framebuffer, textures[3], shadows; // The last two of the three are for normal maps.
    int width, height, count;
} LightBuffer;

// Leaves its textures on the units from UNIT_LIGHT, and its own framebuffer bound.
void light_buffer_fill(LightBuffer *buffer, Gpu *gpu, const DrawList *list, uint32_t view);
