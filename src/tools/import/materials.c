// Colours, pictures, and how a surface is drawn.
#include "tools/import/import.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

enum { GLTF_NEAREST = 9728 };

static uint8_t to_byte(float share) {
    return share > 0 ? (uint8_t)lroundf(fminf(share, 1) * 255) : 0;
}

// glTF's colours are amounts of light. The older formats' are as a screen shows them.
static uint8_t to_srgb(const Import *import, float value) {
    return to_byte(import->format != FORMAT_GLTF ? value
                   : value <= 0.0031308f         ? value * 12.92f
                                                 : 1.055f * powf(value, 1 / 2.4f) - 0.055f);
}

LtColor import_color(const Import *import, struct aiColor4D color) {
    return (LtColor){to_srgb(import, color.r), to_srgb(import, color.g), to_srgb(import, color.b),
                     to_byte(color.a)};
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *backslash = strrchr(start, '\\');
    return backslash ? backslash + 1 : start;
}

// One that is in the file is named "*" and its index, or else as the file that it came from.
static ModelPicture find_picture(const Import *import, const char *name) {
    for (unsigned i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *texture = import->scene->mTextures[i];
        bool is_it = *name == '*'
                         ? strtoul(name + 1, NULL, 10) == i
                         : import->format == FORMAT_FBX &&
                               strcmp(last_part(name), last_part(texture->mFilename.data)) == 0;
        if (is_it && texture->mHeight == 0) { // It is still encoded, and its width is its size.
            return (ModelPicture){(const uint8_t *)texture->pcData, texture->mWidth};
        }
    }
    ModelPicture picture = {0};
    GBytes *content = source_named(import, name);
    picture.bytes = content ? g_bytes_get_data(content, &picture.size) : NULL;
    return picture;
}

static int add_picture(Import *import, const char *name) {
    ModelPicture picture = find_picture(import, name);
    Image *image = NULL;
    const char *fault = picture.bytes ? image_decode(picture.bytes, picture.size, &image)
                                      : "is missing; add the file, or correct its letter case";
    if (fault) {
        report_warning("it is drawn without its texture '%s', which %s", name, fault);
        return -1;
    }
    import->pixels += (uint64_t)image->width * image->height;
    image_free(image);
    if (import->pixels > MODEL_MAX_PIXELS) {
        report_fault("has more pixels than four pictures of 8192 by 8192; make them smaller");
    }
    vec_push(import->pictures, picture);
    return (int)import->pictures.count - 1;
}

static int picture_named(Import *import, const char *name) {
    if (!import->pictures_by_name) {
        import->pictures_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (!g_hash_table_contains(import->pictures_by_name, name)) {
        g_hash_table_insert(import->pictures_by_name, g_strdup(name),
                            GINT_TO_POINTER(add_picture(import, name)));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(import->pictures_by_name, name));
}

// Assimp gives some whole numbers as a bool's one byte.
static int whole_of(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index) {
    const struct aiMaterialProperty *property = NULL;
    int value = 0;
    if (aiGetMaterialProperty(material, key, type, index, &property) == aiReturn_SUCCESS) {
        memcpy(&value, property->mData, MIN(property->mDataLength, sizeof value));
    }
    return value;
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    aiGetMaterialFloatArray(material, key, type, index, &otherwise, NULL);
    return otherwise;
}

// Assimp's v runs upward, and it moves a KHR_texture_transform's offset to turn about the middle.
static void place_picture(const Import *import, const struct aiMaterial *material,
                          enum aiTextureType type, Look *look) {
    float given[5] = {0, 0, 1, 1, 0}; // As an aiUVTransform.
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), given, &(unsigned){5});
    float x = given[0], y = given[1], wide = given[2], high = given[3];
    float c = cosf(-given[4]), s = sinf(-given[4]);
    if (import->format == FORMAT_GLTF) {
        x -= wide / 2 * (s - c + 1);
        y = high / 2 * (s + c - 1) + 1 - high - y;
        memcpy(look->uv,
               (float[2][3]){{c * wide, -s * high, s * high + x},
                             {-s * wide, -c * high, c * high + y}},
               sizeof look->uv);
    } else {
        memcpy(look->uv, (float[2][3]){{wide, 0, x}, {0, -high, 1 - y}}, sizeof look->uv);
    }
}

static void take_picture(Import *import, const struct aiMaterial *material, Look *look) {
    enum aiTextureType type = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE)
                                  ? aiTextureType_DIFFUSE
                                  : aiTextureType_BASE_COLOR;
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name);
    look->part.image = name.length ? picture_named(import, name.data) : -1;
    look->uv_set = (unsigned)whole_of(material, AI_MATKEY_UVWSRC(type, 0));
    if (whole_of(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST) {
        look->part.flags |= PART_SHARP;
    }
    place_picture(import, material, type, look);
}

// Gives the surface's own alpha.
static float take_alpha(const Import *import, const struct aiMaterial *material, Look *look) {
    float opacity = number_of(material, AI_MATKEY_OPACITY, 1);
    bool blends = false;
    if (import->format == FORMAT_GLTF) {
        struct aiString mode = {0};
        aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
        bool masks = strcmp(mode.data, "MASK") == 0;
        float cutoff = number_of(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
        blends = strcmp(mode.data, "BLEND") == 0;
        look->has_alpha = blends || masks;
        look->part.cutoff = masks && cutoff > 0 ? fminf(cutoff, 1) : 0;
    } else {
        // Exporters disagree on which way transparency counts, and nobody exports the invisible.
        opacity = opacity > 0 ? opacity : 1;
        look->has_alpha = blends = opacity < 1;
        look->part.cutoff = blends || look->part.image < 0 ? 0 : 0.5f;
    }
    look->part.flags |= blends ? PART_BLENDS : 0;
    return look->has_alpha ? opacity : 1;
}

Look import_look(Import *import, const struct aiMesh *mesh) {
    const struct aiMaterial *material = import->scene->mMaterials[mesh->mMaterialIndex];
    Look look = {0};
    take_picture(import, material, &look);
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0};
    // In the older formats a picture, or vertex colours, take the place of the colour.
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    bool is_painted = mesh->mColors[0] && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    if (import->format == FORMAT_GLTF || (look.part.image < 0 && !is_painted)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    }
    // A glow that a picture was to mask would cover all of the surface.
    if (!aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    }
    color.a = take_alpha(import, material, &look);
    glow.a = 1;
    look.part.color = import_color(import, color);
    look.part.glow = import_color(import, glow);
    bool is_unlit = import->format == FORMAT_GLTF &&
                    whole_of(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    look.part.flags |=
        (is_unlit ? PART_UNLIT : 0) | (whole_of(material, AI_MATKEY_TWOSIDED) ? PART_TWO_SIDED : 0);
    return look;
}
