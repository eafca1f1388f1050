// Sends the vertices of draw commands to OpenGL, and draws them with the current program.
#pragma once

#include "runtime/draw/draw_list.h"
#include "runtime/render/programs.h"

enum { STREAM_QUADS = 16384 }; // As many as 16-bit indices reach.

// A frame's left, top, right and bottom in its picture, from 0 to 1.
typedef struct {
    float left, top, right, bottom;
} FrameEdges;

typedef struct {
    GLuint vertex_array, indices, vertex_buffer, edge_buffer;
    LtVertex vertices[4 * STREAM_QUADS];
    FrameEdges edges[4 * STREAM_QUADS];
} QuadStream;

void quad_stream_open(QuadStream *stream);

// The commands share one picture, of that size. A program that keeps to the frame by itself
// `needs_edges`.
void quad_stream_draw(QuadStream *stream, Gpu *gpu, const DrawList *list,
                      const DrawCommand *commands, uint32_t count, LtVec2 picture_size,
                      bool needs_edges);
