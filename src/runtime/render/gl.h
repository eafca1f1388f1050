// What the 2D and 3D halves of the renderer share. They keep to what OpenGL 3.3 and WebGL 2 both
// have.
#pragma once

#include "runtime/assets/assets.h"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

// Both sources are put after the version and `prelude`. Zero after logging why not.
GLuint gl_program(const char *prelude, const char *vertex_source, const char *fragment_source);

typedef struct {
    GLuint name;
    uint32_t revision;
    bool has_mipmaps, is_opaque, has_bled;
} Texture;

typedef VEC(Texture) Textures; // By image id.

// The last two are filtered, and have mipmaps. The second's alpha is ignored.
typedef enum { TEXTURE_SHARP, TEXTURE_SOLID, TEXTURE_SEE_THROUGH } TextureUse;

// Binds the texture, after bringing it up to date with its image.
void texture_bind(Texture *texture, const Image *image, TextureUse use);
Texture *texture_of(Textures *textures, const Image *image);

// Somewhere to draw other than the window. All zero is one that has not been used yet.
typedef struct {
    GLuint framebuffer, color, depth;
    int width, height, samples;
} Target;

// Each binds the target, at that size. The first one's `color` is a texture; the second has
// depth.
void target_bind_plain(Target *target, int width, int height);
void target_bind_with_depth(Target *target, int width, int height, bool antialiased);

void gl_set_enabled(GLenum ability, bool enabled);
void gl_clear(LtColor color, GLbitfield more);
