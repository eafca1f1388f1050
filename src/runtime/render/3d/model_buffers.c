#include "runtime/render/3d/model_buffers.h"

typedef struct {
    GLint count;
    GLenum type;
    bool is_share;
    size_t offset;
} Attribute;

// In the order of their locations in mesh.glsl.
static const Attribute of_vertex[] = {
    {3, GL_FLOAT, false, offsetof(ModelVertex, position)},
    {3, GL_FLOAT, false, offsetof(ModelVertex, normal)},
    {2, GL_FLOAT, false, offsetof(ModelVertex, uv)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(ModelVertex, color)},
    {4, GL_UNSIGNED_BYTE, false, offsetof(ModelVertex, bones)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(ModelVertex, weights)},
    {4, GL_BYTE, true, offsetof(ModelVertex, tangent)},
    {2, GL_FLOAT, false, offsetof(ModelVertex, second_uv)},
};
static const Attribute of_instance[] = {
    {4, GL_FLOAT, false, offsetof(Instance, rows[0])},
    {4, GL_FLOAT, false, offsetof(Instance, rows[1])},
    {4, GL_FLOAT, false, offsetof(Instance, rows[2])},
    {4, GL_FLOAT, false, offsetof(Instance, uv)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(Instance, color)},
    {1, GL_FLOAT, false, offsetof(Instance, first_bone)},
};

static void point(GLuint location, Attribute attribute, size_t stride, size_t first) {
    glVertexAttribPointer(location, attribute.count, attribute.type, attribute.is_share,
                          (GLsizei)stride, (void *)(first * stride + attribute.offset));
}

static void bind(ModelBuffers *buffers) {
    if (buffers->vertex_array) {
        glBindVertexArray(buffers->vertex_array);
        return;
    }
    glGenVertexArrays(1, &buffers->vertex_array);
    glBindVertexArray(buffers->vertex_array);
    glGenBuffers(2, buffers->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->buffers[1]);
    for (GLuint i = 0; i < COUNT_OF(of_vertex) + COUNT_OF(of_instance); i++) {
        i < COUNT_OF(of_vertex) ? point(i, of_vertex[i], sizeof(ModelVertex), 0)
                                : glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
}

void model_buffers_use_instances(GLuint buffer, uint32_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < COUNT_OF(of_instance); i++) {
        point(COUNT_OF(of_vertex) + i, of_instance[i], sizeof(Instance), first);
    }
}

static void fill(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count, GLenum use) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, use);
}

static void morph(ModelBuffers *buffers, const Model *model, const ModelPart *part,
                  const float *weights) {
    static VEC(ModelVertex) morphed;
    if (weights) {
        vec_resize(morphed, part->vertex_count);
        model_morph(model, part, weights, morphed.items);
        buffers->was_morphed = true;
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[0]);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(part->first_vertex * sizeof(ModelVertex)),
                    (GLsizeiptr)(part->vertex_count * sizeof(ModelVertex)),
                    weights ? morphed.items : model->vertices.items + part->first_vertex);
}

void model_buffers_bind(AllModelBuffers *all, const Model *model, const ModelPart *part,
                        const float *weights) {
    while (all->count <= model->id) {
        vec_push(*all, (ModelBuffers){0});
    }
    ModelBuffers *buffers = &all->items[model->id];
    bind(buffers);
    if (buffers->revision != model->revision) {
        buffers->revision = model->revision;
        fill(buffers, model->vertices.items, model->vertices.count,
             model->morphs.count ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->indices.count * sizeof(uint32_t)),
                     model->indices.items, GL_STATIC_DRAW);
    }
    if (part->morph_count && (weights || buffers->was_morphed)) {
        morph(buffers, model, part, weights);
    }
}

void model_buffers_stream(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count) {
    bind(buffers);
    fill(buffers, vertices, count, GL_STREAM_DRAW);
}
