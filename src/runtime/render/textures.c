#include "runtime/render/textures.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/log.h"

#include <stdlib.h>

void textures_free(Textures *textures) {
    if (textures->white) {
        image_free(textures->white);
    }
    vec_free(textures->by_id);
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
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, own.width, own.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bleeds ? bled.pixels : own.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    free(bled.pixels);
    free(own.pixels == image->pixels ? NULL : own.pixels);
}

static GLuint make_sampler(Sampler sampler) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    TexelFilter filter = sampler.filter;
    GLuint name = 0;
    glGenSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        filter == TEXELS_NEAREST  ? GL_NEAREST
                        : filter == TEXELS_LINEAR ? GL_LINEAR
                                                  : GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER,
                        filter == TEXELS_NEAREST || filter == TEXELS_SHARP ? GL_NEAREST
                                                                           : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler.wrap_x]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler.wrap_y]);
    return name;
}

void textures_bind_name(Textures *textures, int unit, GLuint texture, Sampler sampler) {
    GLuint *name = &textures->samplers[sampler.filter][sampler.wrap_x][sampler.wrap_y];
    *name = *name ? *name : make_sampler(sampler);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler((GLuint)unit, *name);
}

static const Image *white(Textures *textures) {
    if (!textures->white) {
        LtColor *pixel = or_die(malloc(sizeof *pixel));
        *pixel = LT_WHITE;
        textures->white = image_create(1, 1, (uint8_t *)pixel);
    }
    return textures->white;
}

bool textures_bind(Textures *textures, int unit, const Image *image, Sampler sampler) {
    image = image ? image : white(textures);
    while (textures->by_id.count <= image->id) {
        vec_push(textures->by_id, (Texture){0});
    }
    Texture *texture = &textures->by_id.items[image->id];
    if (!texture->name) {
        glGenTextures(1, &texture->name);
    }
    textures_bind_name(textures, unit, texture->name, sampler);
    const Image *shown = image->detailed ? image->detailed : image;
    bool is_stale = texture->revision != image->revision;
    texture->is_opaque = is_stale ? is_opaque(shown) : texture->is_opaque;
    bool bleeds = sampler.filter != TEXELS_NEAREST && !sampler.ignores_alpha &&
                  !texture->is_opaque && !image->has_no_fringe;
    if (is_stale || (bleeds && !texture->has_bled)) {
        *texture = (Texture){texture->name, image->revision, false, texture->is_opaque, bleeds};
        upload(shown, bleeds);
    }
    if (sampler.filter >= TEXELS_SMOOTH && !texture->has_mipmaps) {
        texture->has_mipmaps = true;
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return texture->is_opaque;
}
