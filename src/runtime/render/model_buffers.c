#include "runtime/render/model_buffers.h"

static void bind(ModelBuffers *buffers) {
    static const struct {
        GLint count;
        GLenum type;
        bool is_share;
        size_t offset;
    } attributes[] = {
        {3, GL_FLOAT, false, offsetof(ModelVertex, position)},
        {3, GL_FLOAT, false, offsetof(ModelVertex, normal)},
        {2, GL_FLOAT, false, offsetof(ModelVertex, uv)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(ModelVertex, color)},
        {4, GL_UNSIGNED_BYTE, false, offsetof(ModelVertex, bones)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(ModelVertex, weights)},
    };
    if (buffers->vertex_array) {
        glBindVertexArray(buffers->vertex_array);
        return;
    }
    glGenVertexArrays(1, &buffers->vertex_array);
    glBindVertexArray(buffers->vertex_array);
    glGenBuffers(2, buffers->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->buffers[1]);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].is_share,
                              sizeof(ModelVertex), (void *)attributes[i].offset);
        glEnableVertexAttribArray(i);
    }
}

static void fill(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count, GLenum use) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, use);
}

ModelBuffers *model_buffers_bind(AllModelBuffers *all, const Model *model) {
    while (all->count <= model->id) {
        vec_push(*all, (ModelBuffers){0});
    }
    ModelBuffers *buffers = &all->items[model->id];
    bind(buffers);
    if (buffers->revision != model->revision) {
        buffers->revision = model->revision;
        fill(buffers, model->vertices.items, model->vertices.count, GL_STATIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->indices.count * sizeof(uint32_t)),
                     model->indices.items, GL_STATIC_DRAW);
        VEC_EACH (buffers->textures, texture) {
            glDeleteTextures(1, &texture->name);
        }
        buffers->textures.count = 0;
        while (buffers->textures.count < model->images.count) {
            vec_push(buffers->textures, (Texture){0});
        }
    }
    return buffers;
}

void model_buffers_stream(ModelBuffers *buffers, const ModelVertex *vertices, uint32_t count) {
    bind(buffers);
    fill(buffers, vertices, count, GL_STREAM_DRAW);
}

void model_buffers_free(AllModelBuffers *all) {
    VEC_EACH (*all, buffers) {
        vec_free(buffers->textures);
    }
    vec_free(*all);
}
