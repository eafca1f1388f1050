// Models and their instances as OpenGL holds them. The context takes the GL objects with it.
#pragma once

#include "runtime/render/3d/instances.h"
#include "runtime/render/gl.h"

typedef struct {
    GLuint vertex_array, buffers[2];
    uint32_t revision;
    bool was_morphed; // Some of its vertices may not be the model's own.
} ModelBuffers;

typedef VEC(ModelBuffers) AllModelBuffers; // By model id.

// Binds a model's vertex array, after bringing the part up to date. `weights` is optional.
void model_buffers_bind(AllModelBuffers *all, const Model *model, const ModelPart *part,
                        const float *weights);

// Binds the vertex array, and fills it with vertices that have no indices.
void model_buffers_stream(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count);

// Makes the bound vertex array take its instances from that buffer, starting at one of them.
void model_buffers_use_instances(GLuint buffer, uint32_t first);
