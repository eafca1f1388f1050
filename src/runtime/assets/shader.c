#include "runtime/assets/shader.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

static void carry(Stream *stream, Shader *shader, const uint8_t **source, size_t *size) {
    STREAM_EACH (stream, shader->uniforms, uniform) {
        stream_text(stream, &uniform->name);
        STREAM_NUMBER(stream, uniform->type, UNIFORM_PICTURE);
        STREAM_NUMBER(stream, uniform->parts, 4);
        STREAM_NUMBER(stream, uniform->count, SHADER_MAX_WORDS);
        stream_expect(stream, uniform->name && uniform->parts && uniform->count);
    }
    stream_span(stream, source, size);
}

uint8_t *shader_write(const Shader *shader, size_t *size) {
    Stream stream = {0};
    Shader copy = *shader;
    carry(&stream, &copy, &(const uint8_t *){(uint8_t *)shader->source},
          &(size_t){strlen(shader->source)});
    *size = stream.written.count;
    return stream.written.items;
}

Shader *shader_read(const uint8_t *bytes, size_t size, const char *path) {
    static uint32_t last_id;
    Shader *shader = or_die(malloc(sizeof *shader));
    *shader = (Shader){text_intern(path), .id = ++last_id, .revision = 1};
    Stream stream = stream_reading(bytes, size);
    const uint8_t *source = NULL;
    carry(&stream, shader, &source, &size);
    bool ok = !stream.has_failed && size && shader->uniforms.count <= SHADER_MAX_UNIFORMS;
    VEC_EACH (shader->uniforms, uniform) {
        bool is_picture = uniform->type == UNIFORM_PICTURE;
        uint32_t *total = is_picture ? &shader->image_count : &shader->word_count;
        uniform->first = *total;
        *total += uniform->count * (is_picture ? 1 : uniform->parts);
    }
    if (!ok || shader->word_count > SHADER_MAX_WORDS || shader->image_count > SHADER_MAX_PICTURES) {
        shader_free(shader);
        return NULL;
    }
    shader->source = memcpy(or_die(calloc(size + 1, 1)), source, size);
    return shader;
}

void shader_replace(Shader *old, Shader *fresh) {
    Shader before = *old;
    *old = *fresh;
    old->id = before.id;
    old->revision = before.revision + 1;
    *fresh = before;
    shader_free(fresh);
}

void shader_free(Shader *shader) {
    free(shader->source);
    vec_free(shader->uniforms);
    free(shader);
}
