#include "runtime/render/programs.h"

#include "runtime/base/log.h"
#include "runtime/render/glsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void gpu_free(Gpu *gpu) {
    VEC_EACH (gpu->programs, program) {
        vec_free((*program)->own);
    }
    vec_free_with(gpu->programs, free);
    textures_free(&gpu->textures);
}

// Where WebGL runs on Metal, `flat` costs a copy of every draw call's indices.
static const char *preamble(void) {
    const char *version = (const char *)glGetString(GL_VERSION);
    return version && strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0
               ? GLSL_WEB_VERSION "#define LT_FLAT\n"
               : GLSL_DESKTOP_VERSION "#define LT_FLAT flat\n";
}

static void write_definitions(char *text, size_t size, uint32_t features, bool is_vertex) {
#define NAME(feature) #feature,
    static const char *const names[] = {EACH_FEATURE(NAME)};
    size_t used = (size_t)snprintf(
        text, size,
        "#define LT_VERTEX %d\n#define LT_VARYING %s\n#define LT_BRIGHTEST_LIGHT %d.0\n"
        "#define LT_LAMPS %d\n#define LT_SHADOW_LAYERS %d\n#define LT_SUN_MAP_SIZE %d\n"
        "#define LT_LAMP_MAP_SIZE %d\n#define LT_BONES_IN_ROW %d\n",
        is_vertex, is_vertex ? "out" : "in", BRIGHTEST_LIGHT, MOST_LAMPS, SHADOW_LAYERS,
        SUN_MAP_SIZE, LAMP_MAP_SIZE, BONES_IN_ROW);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        used += (size_t)snprintf(text + used, size - used, "#define LT_%s %u\n", names[i],
                                 features >> i & 1);
    }
}

// Drivers start a complaint with the number of a source text and then that of a line, each in its
// own punctuation.
static void complain(const Shader *shader, char *reason) {
    reason[strcspn(reason, "\n")] = '\0';
    const char *number = reason + strcspn(reason, "0123456789");
    number += strspn(number, "0123456789");
    long line = *number ? strtol(number + 1, NULL, 10) : 0;
    if (shader) {
        log_error_once("%s:%ld: the graphics driver refuses this shader: %s", shader->path,
                       line > 0 ? line : 1, reason);
    } else {
        log_error_once("the graphics driver refused Lathe's shaders (%s); update it", reason);
    }
}

static GLuint attach(GLuint name, GLenum stage, const Program *program, const Shader *shader) {
    static const char *const sources[] = {[FAMILY_SPRITE] = glsl_sprite,
                                          [FAMILY_LIGHT] = glsl_light,
                                          [FAMILY_STRAIGHTEN] = glsl_straighten,
                                          [FAMILY_MESH] = glsl_mesh,
                                          [FAMILY_SKY] = glsl_sky};
    char definitions[2048];
    bool has_user = shader && stage == GL_FRAGMENT_SHADER;
    write_definitions(definitions, sizeof definitions, program->features,
                      stage == GL_VERTEX_SHADER);
    const char *texts[] = {preamble(),
                           definitions,
                           has_user ? glsl_material : "",
                           program->family >= FAMILY_MESH ? glsl_scene : "",
                           sources[program->family],
                           GLSL_USER_LINES,
                           has_user ? shader->source : ""};
    GLuint part = glCreateShader(stage);
    glShaderSource(part, COUNT_OF(texts), texts, NULL);
    glCompileShader(part);
    glAttachShader(name, part);
    glDeleteShader(part); // With the program.
    return part;
}

// Zero after logging why not.
static GLuint link_program(const Program *program, const Shader *shader) {
    GLuint name = glCreateProgram();
    GLuint parts[] = {attach(name, GL_VERTEX_SHADER, program, shader),
                      attach(name, GL_FRAGMENT_SHADER, program, shader)};
    glLinkProgram(name);
    GLint ok = 0;
    glGetProgramiv(name, GL_LINK_STATUS, &ok);
    if (ok) {
        return name;
    }
    char reason[512] = "";
    glGetProgramInfoLog(name, sizeof reason, NULL, reason);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        glGetShaderiv(parts[i], GL_COMPILE_STATUS, &ok);
        if (!ok) {
            glGetShaderInfoLog(parts[i], sizeof reason, NULL, reason);
        }
    }
    complain(shader, reason);
    glDeleteProgram(name);
    return 0;
}

static void find_uniforms(Program *program, const Shader *shader) {
    static const struct {
        const char *name;
        int unit;
    } samplers[] = {{"lt_texture", UNIT_TEXTURE},     {"lt_normal_map", UNIT_NORMAL_MAP},
                    {"lt_metal_map", UNIT_METAL_MAP}, {"lt_occlusion_map", UNIT_OCCLUSION_MAP},
                    {"lt_glow_map", UNIT_GLOW_MAP},   {"lt_shadows", UNIT_SHADOWS},
                    {"lt_panorama", UNIT_PANORAMA},   {"lt_lamp_shadows", UNIT_LAMP_SHADOWS},
                    {"lt_bones", UNIT_BONES},         {"lt_light", UNIT_LIGHT},
                    {"lt_light_x", UNIT_LIGHT + 1},   {"lt_light_y", UNIT_LIGHT + 2}};
    glUseProgram(program->name);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        glUniform1i(glGetUniformLocation(program->name, samplers[i].name), samplers[i].unit);
    }
#define FIND(uniform) program->uniform = glGetUniformLocation(program->name, "lt_" #uniform);
    EACH_UNIFORM(FIND)
    program->own.count = 0;
    for (uint32_t i = 0; shader && i < shader->uniforms.count; i++) {
        vec_push(program->own, glGetUniformLocation(program->name, shader->uniforms.items[i].name));
    }
}

static const Program *use(Gpu *gpu, Family family, uint32_t features, const Shader *shader) {
    uint32_t id = shader ? shader->id : 0, revision = shader ? shader->revision : 1;
    Program **found = vec_find(gpu->programs, each,
                               (*each)->features == features && (*each)->shader_id == id &&
                                   (*each)->family == family);
    Program *program = found ? *found : or_die(calloc(1, sizeof *program));
    if (!found) {
        *program = (Program){family, features, .shader_id = id};
        vec_push(gpu->programs, program);
    }
    if (program->shader_revision != revision) {
        program->shader_revision = revision;
        GLuint name = link_program(program, shader);
        glDeleteProgram(name ? program->name : 0);
        program->name = name ? name : program->name;
        if (program->name) {
            find_uniforms(program, shader);
        }
    }
    glUseProgram(program->name);
    return program->name ? program : NULL;
}

const Program *gpu_use(Gpu *gpu, Family family, uint32_t features) {
    return use(gpu, family, features, NULL);
}

static void set_numbers(GLint location, const ShaderUniform *uniform, const UniformWord *words) {
    static void (*const floats[])(GLint, GLsizei, const GLfloat *) = {glUniform1fv, glUniform2fv,
                                                                      glUniform3fv, glUniform4fv};
    static void (*const ints[])(GLint, GLsizei, const GLint *) = {glUniform1iv, glUniform2iv,
                                                                  glUniform3iv, glUniform4iv};
    static void (*const uints[])(GLint, GLsizei, const GLuint *) = {glUniform1uiv, glUniform2uiv,
                                                                    glUniform3uiv, glUniform4uiv};
    GLsizei count = (GLsizei)uniform->count;
    if (uniform->type == UNIFORM_FLOAT) {
        floats[uniform->parts - 1](location, count, &words->number);
    } else if (uniform->type == UNIFORM_INT) {
        ints[uniform->parts - 1](location, count, &words->whole);
    } else {
        uints[uniform->parts - 1](location, count, (const GLuint *)&words->whole);
    }
}

const Program *gpu_use_material(Gpu *gpu, Family family, uint32_t features,
                                const Materials *materials, uint32_t material, LtVec2 screen_size) {
    const MaterialDraw *draw = materials_at(materials, material);
    const Shader *shader = draw->shader;
    const Program *program = shader ? use(gpu, family, features | WITH_MATERIAL, shader) : NULL;
    if (!program) {
        return gpu_use(gpu, family, features);
    }
    glUniform1f(program->time, materials->time);
    glUniform2f(program->screen_size, screen_size.x, screen_size.y);
    for (uint32_t i = 0; i < shader->uniforms.count; i++) {
        const ShaderUniform *uniform = &shader->uniforms.items[i];
        GLint units[SHADER_MAX_PICTURES];
        if (uniform->type != UNIFORM_PICTURE) {
            set_numbers(program->own.items[i], uniform,
                        &materials->words.items[draw->first_word + uniform->first]);
            continue;
        }
        for (uint32_t k = 0; k < uniform->count; k++) {
            const Image *image = materials->images.items[draw->first_image + uniform->first + k];
            bool is_smooth = draw->is_smooth || (image && image->is_vector);
            units[k] = (GLint)(UNIT_OWN + uniform->first + k);
            textures_bind(&gpu->textures, units[k], image,
                          (Sampler){.filter = is_smooth ? TEXELS_SMOOTH : TEXELS_NEAREST});
        }
        glUniform1iv(program->own.items[i], (GLsizei)uniform->count, units);
    }
    return program;
}

void gpu_draw_strip(Gpu *gpu, int count) {
    if (!gpu->no_vertices) {
        glGenVertexArrays(1, &gpu->no_vertices);
    }
    glBindVertexArray(gpu->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, count);
    gpu->calls++;
}
