// Models as OpenGL holds them.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/render/gl.h"

typedef struct {
    GLuint vertex_array, buffers[2];
    uint32_t revision;
    Textures textures; // As the model's images.
} ModelBuffers;

typedef VEC(ModelBuffers) AllModelBuffers; // By model id.

// Binds a model's vertex array, after bringing it up to date. Good until the next call.
ModelBuffers *model_buffers_bind(AllModelBuffers *all, const Model *model);

// Binds the vertex array, and fills it with vertices that have no indices.
void model_buffers_stream(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count);

void model_buffers_free(AllModelBuffers *all); // The context takes the GL objects with it.
