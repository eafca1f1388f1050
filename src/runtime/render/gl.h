// OpenGL, as far as version 3.3 and WebGL 2 both have it; and places to draw into.
#pragma once

#include <lathe.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#define APIENTRY // Or it would bring in all of windows.h.
#include <GL/glcorearb.h>
#endif

// Somewhere to draw other than the window. All zero is one that has not been used yet.
typedef struct {
    GLuint framebuffer, color, depth;
    int width, height, samples;
} Target;

// Each binds the target, at that size. The first one's `color` is a texture; the second has depth.
void target_bind_plain(Target *target, int width, int height);
void target_bind_with_depth(Target *target, int width, int height, bool antialiased);
void target_free_plain(Target *target);

// Gives a texture of that size and format, with no particular content.
GLuint gl_empty_texture(GLenum format, int width, int height);

void gl_set_enabled(GLenum ability, bool enabled);
void gl_clear(LtColor color, GLbitfield more);

// For colours that have been multiplied by their alpha. Only the normal blend changes alpha.
void gl_set_blend(LtBlend blend);
