// Images as OpenGL holds them, and the ways in which they are sampled.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/render/gl.h"

typedef enum {
    TEXELS_NEAREST,
    TEXELS_LINEAR,
    TEXELS_SMOOTH, // With mipmaps.
    TEXELS_SHARP,  // With mipmaps, but crisp when it is enlarged.
    TEXEL_FILTERS
} TexelFilter;

typedef struct {
    TexelFilter filter;
    Wrap wrap_x, wrap_y;
    bool ignores_alpha; // So the colour of its transparent pixels counts, and is left as it is.
} Sampler;

typedef struct {
    GLuint name;
    uint32_t revision; // Of the pixels that it has.
    bool has_mipmaps, is_opaque, has_bled;
} Texture;

// All zero is an empty table. The context takes the GL objects with it.
typedef struct {
    VEC(Texture) by_id;
    GLuint samplers[TEXEL_FILTERS][WRAP_COUNT][WRAP_COUNT];
    Image *white;
} Textures;

void textures_free(Textures *textures);

// Binds an image to a unit, after bringing it up to date. NULL is white. Gives whether it is
// opaque.
bool textures_bind(Textures *textures, int unit, const Image *image, Sampler sampler);

void textures_bind_name(Textures *textures, int unit, GLuint texture, Sampler sampler);
