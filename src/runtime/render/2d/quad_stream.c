#include "runtime/render/2d/quad_stream.h"

#include <string.h>

enum { POSITION, TEXEL, COLOR, EDGES }; // The attributes of sprite.glsl.

void quad_stream_open(QuadStream *stream) {
    static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
    static uint16_t indices[6 * STREAM_QUADS];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    glGenVertexArrays(1, &stream->vertex_array);
    glBindVertexArray(stream->vertex_array);
    glGenBuffers(1, &stream->indices);
    glGenBuffers(1, &stream->vertex_buffer);
    glGenBuffers(1, &stream->edge_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stream->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, stream->edge_buffer);
    glVertexAttribPointer(EDGES, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, stream->vertex_buffer);
    glVertexAttribPointer(POSITION, 2, GL_FLOAT, GL_FALSE, sizeof(LtVertex), NULL);
    glVertexAttribPointer(TEXEL, 2, GL_FLOAT, GL_FALSE, sizeof(LtVertex),
                          (void *)offsetof(LtVertex, uv));
    glVertexAttribPointer(COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(LtVertex),
                          (void *)offsetof(LtVertex, color));
    for (GLuint attribute = 0; attribute < EDGES; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
}

static void flush(QuadStream *stream, Gpu *gpu, uint32_t quads, bool has_edges) {
    glBindVertexArray(stream->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, stream->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * quads * sizeof(LtVertex)), stream->vertices,
                 GL_STREAM_DRAW);
    has_edges ? glEnableVertexAttribArray(EDGES) : glDisableVertexAttribArray(EDGES);
    if (has_edges) {
        glBindBuffer(GL_ARRAY_BUFFER, stream->edge_buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * quads * sizeof(FrameEdges)), stream->edges,
                     GL_STREAM_DRAW);
    }
    glDrawElements(GL_TRIANGLES, (GLsizei)(6 * quads), GL_UNSIGNED_SHORT, NULL);
    gpu->calls++;
}

void quad_stream_draw(QuadStream *stream, Gpu *gpu, const DrawList *list,
                      const DrawCommand *commands, uint32_t count, LtVec2 picture_size,
                      bool needs_edges) {
    // Kept a little inside the frame, so that rounding never shows its neighbour in the sheet.
    const float inset = needs_edges ? 0 : 1.0f / 64;
    const float across = 1 / picture_size.x, down = 1 / picture_size.y;
    uint32_t quads = 0;
    for (const DrawCommand *command = commands; command < commands + count; command++) {
        bool is_quad = command->kind != DRAW_VERTICES;
        LtRect source = command->source;
        FrameEdges edges =
            is_quad && source.width > 0
                ? (FrameEdges){(source.x + inset) * across, (source.y + inset) * down,
                               (source.x + source.width - inset) * across,
                               (source.y + source.height - inset) * down}
                : (FrameEdges){0, 0, 1, 1};
        for (uint32_t at = 0; at < (is_quad ? 4 : command->vertices.count); at += 4, quads++) {
            if (quads == STREAM_QUADS) {
                flush(stream, gpu, quads, needs_edges);
                quads = 0;
            }
            LtVertex *vertices = &stream->vertices[4 * quads];
            if (is_quad) {
                const LtVec2 *corners = command->corners;
                vertices[0] = (LtVertex){corners[0], {edges.left, edges.top}, command->color};
                vertices[1] = (LtVertex){corners[1], {edges.right, edges.top}, command->color};
                vertices[2] = (LtVertex){corners[2], {edges.right, edges.bottom}, command->color};
                vertices[3] = (LtVertex){corners[3], {edges.left, edges.bottom}, command->color};
            } else {
                memcpy(vertices, &list->vertices.items[command->vertices.first + at],
                       4 * sizeof *vertices);
            }
            for (int i = 0; needs_edges && i < 4; i++) {
                stream->edges[4 * quads + i] = edges;
            }
        }
    }
    flush(stream, gpu, quads, needs_edges);
}
