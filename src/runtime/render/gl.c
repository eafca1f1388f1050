#include "runtime/render/gl.h"

enum { SAMPLES = 4 }; // Every OpenGL 3.3 and WebGL 2 has this many.

GLuint gl_empty_texture(GLenum format, int width, int height) {
    GLuint texture = 0;
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA,
                 format == GL_RGB10_A2 ? GL_UNSIGNED_INT_2_10_10_10_REV : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, (GLuint)bound);
    return texture;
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
        target->color = gl_empty_texture(GL_RGBA8, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->color,
                               0);
    }
}

void target_free_plain(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    *target = (Target){0};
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

void gl_set_blend(LtBlend blend) {
    bool is_normal = blend == LT_BLEND_NORMAL;
    glBlendFuncSeparate(blend == LT_BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                        blend == LT_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                        is_normal ? GL_ONE : GL_ZERO, is_normal ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}
