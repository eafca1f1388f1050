// A Material's shader: its GLSL, which the tools have checked, and the uniforms that it uses.
#pragma once

#include "runtime/assets/assets.h"

enum { SHADER_MAX_UNIFORMS = 64, SHADER_MAX_WORDS = 512, SHADER_MAX_PICTURES = 6 };

typedef enum {
    UNIFORM_FLOAT,
    UNIFORM_INT,
    UNIFORM_UINT,
    UNIFORM_PICTURE
} UniformType; // A bool is an int.

typedef struct {
    const char *name; // Interned.
    UniformType type;
    int parts;      // From 1 to 4.
    uint32_t count; // 1, unless it is an array.
    uint32_t first; // Among the shader's words, or its pictures.
} ShaderUniform;

struct Shader {
    const char *path; // Interned.
    char *source;
    VEC(ShaderUniform) uniforms;
    uint32_t word_count, image_count;
    uint32_t id;       // Never given to another.
    uint32_t revision; // Changes with a reload. Never zero.
};

// Gives bytes from malloc. It looks only at the source, and at each uniform's name, type and sizes.
uint8_t *shader_write(const Shader *shader, size_t *size);

// NULL unless the bytes are such as that gives, and within the limits above.
Shader *shader_read(const uint8_t *bytes, size_t size, const char *path);

void shader_replace(Shader *old, Shader *fresh); // As image_replace.
void shader_free(Shader *shader);
