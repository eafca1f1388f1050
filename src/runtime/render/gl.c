#include "runtime/render/gl.h"

#include "runtime/base/log.h"
#include "runtime/render/pixels.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 4 }; // Every OpenGL 3.3 and WebGL 2 has this many.

// Where WebGL runs on Metal, `flat` costs a copy of every draw call's indices.
static const char *preamble(void) {
    const char *version = (const char *)glGetString(GL_VERSION);
    return version && strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0
               ? "#version 300 es\nprecision highp float;\nprecision highp int;\n#define FLAT\n"
               : "#version 330 core\n#define FLAT flat\n";
}

static void attach_shader(GLuint program, GLenum stage, const char *prelude, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){preamble(), prelude, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_program(const char *prelude, const char *vertex_source, const char *fragment_source) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, prelude, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, prelude, fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char reason[512] = "";
        glGetProgramInfoLog(program, sizeof reason, NULL, reason);
        lt_log(LT_LOG_ERROR, "the graphics driver refused Lathe's shaders (%s); update it", reason);
    }
    return linked ? program : 0;
}

static void fill_texture(int width, int height, const void *pixels, GLint filter) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool is_opaque(const Image *image) {
    size_t at = 3, size = 4 * (size_t)image->width * image->height;
    while (at < size && image->pixels[at] == 255) {
        at += 4;
    }
    return at >= size;
}

static void upload(const Image *image, bool bleeds) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    Image own = *image;
    while (largest > 0 && (own.width > largest || own.height > largest)) {
        log_warn_once("this graphics driver takes pictures of up to %d pixels a side, so larger "
                      "ones are shown less sharp",
                      largest);
        Image half = pixels_halved(&own);
        free(own.pixels == image->pixels ? NULL : own.pixels);
        own = half;
    }
    Image bled = bleeds ? pixels_bled(&own) : (Image){0};
    fill_texture(own.width, own.height, bleeds ? bled.pixels : own.pixels, GL_NEAREST);
    free(bled.pixels);
    free(own.pixels == image->pixels ? NULL : own.pixels);
}

void texture_bind(Texture *texture, const Image *image, TextureUse use) {
    if (!texture->name) {
        glGenTextures(1, &texture->name);
    }
    glBindTexture(GL_TEXTURE_2D, texture->name);
    bool is_stale = texture->revision != image->revision, with_mipmaps = use != TEXTURE_SHARP;
    texture->is_opaque = is_stale ? is_opaque(image) : texture->is_opaque;
    bool bleeds = use == TEXTURE_SEE_THROUGH && !texture->is_opaque;
    if (is_stale || (bleeds && !texture->has_bled)) {
        *texture = (Texture){texture->name, image->revision, false, texture->is_opaque, bleeds};
        upload(image, bleeds);
    }
    if (with_mipmaps && !texture->has_mipmaps) {
        texture->has_mipmaps = true;
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

Texture *texture_of(Textures *textures, const Image *image) {
    while (textures->count <= image->id) {
        vec_push(*textures, (Texture){0});
    }
    return &textures->items[image->id];
}

// True if it needs storage of the new size.
static bool target_bind(Target *target, int width, int height) {
    if (!target->framebuffer) {
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    bool is_new = target->width != width || target->height != height;
    target->width = width;
    target->height = height;
    return is_new;
}

void target_bind_plain(Target *target, int width, int height) {
    if (target_bind(target, width, height)) {
        glDeleteTextures(1, &target->color);
        glGenTextures(1, &target->color);
        glBindTexture(GL_TEXTURE_2D, target->color);
        fill_texture(width, height, NULL, GL_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->color,
                               0);
    }
}

static void attach_samples(const Target *target, GLuint *buffer, GLenum format, GLenum attachment) {
    glDeleteRenderbuffers(1, buffer);
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

void target_bind_with_depth(Target *target, int width, int height, bool antialiased) {
    int samples = antialiased ? SAMPLES : 0;
    if (target_bind(target, width, height) || target->samples != samples) {
        target->samples = samples;
        attach_samples(target, &target->color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach_samples(target, &target->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
}

void gl_set_enabled(GLenum ability, bool enabled) {
    enabled ? glEnable(ability) : glDisable(ability);
}

void gl_clear(LtColor color, GLbitfield more) {
    glClearColor(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f);
    glClear(GL_COLOR_BUFFER_BIT | more);
}
