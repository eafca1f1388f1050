// The surfaces of OBJ and FBX files, which are matt.
#include "runtime/base/color.h"
#include "tools/import/model/assimp.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

static uint8_t to_byte(float share) {
    return share > 0 ? (uint8_t)lroundf(fminf(share, 1) * 255) : 0;
}

LtColor assimp_color(struct aiColor4D color) {
    return (LtColor){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *backslash = strrchr(start, '\\');
    return backslash ? backslash + 1 : start;
}

// One that is in the file is named "*" and its index, or else as the file that it came from.
static GBytes *find_picture(const Assimp *assimp, const char *name) {
    for (unsigned i = 0; i < assimp->scene->mNumTextures; i++) {
        const struct aiTexture *texture = assimp->scene->mTextures[i];
        bool is_it = *name == '*'
                         ? strtoul(name + 1, NULL, 10) == i
                         : assimp->is_fbx &&
                               strcmp(last_part(name), last_part(texture->mFilename.data)) == 0;
        if (is_it && texture->mHeight == 0) { // It is still encoded, and its width is its size.
            return g_bytes_new_static(texture->pcData, texture->mWidth);
        }
    }
    return source_named(assimp->import->path, name);
}

static int picture_named(const Assimp *assimp, const char *name) {
    if (!g_hash_table_contains(assimp->pictures_by_name, name)) {
        int index = import_add_picture(assimp->import, find_picture(assimp, name), name);
        g_hash_table_insert(assimp->pictures_by_name, g_strdup(name), GINT_TO_POINTER(index));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(assimp->pictures_by_name, name));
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

static ModelMap map_of(const Assimp *assimp, const struct aiMaterial *material,
                       enum aiTextureType type) {
    struct aiString name = {0};
    float given[5] = {0, 0, 1, 1, 0}; // As an aiUVTransform, whose v runs upward.
    aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), given, &(unsigned){5});
    return (ModelMap){
        name.length ? picture_named(assimp, name.data) : -1,
        .transform = {{given[2], 0, given[0]}, {0, given[3], 1 - given[3] - given[1]}}};
}

ModelSurface assimp_surface(Assimp *assimp, const struct aiMesh *mesh, unsigned *uv_set) {
    const struct aiMaterial *material = assimp->scene->mMaterials[mesh->mMaterialIndex];
    enum aiTextureType type = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE)
                                  ? aiTextureType_DIFFUSE
                                  : aiTextureType_BASE_COLOR;
    ModelSurface surface = model_plain_surface();
    surface.maps[MAP_COLOR] = map_of(assimp, material, type);
    surface.maps[MAP_NORMAL] = map_of(assimp, material, aiTextureType_NORMALS);
    surface.maps[MAP_GLOW] = map_of(assimp, material, aiTextureType_EMISSIVE);
    *uv_set = (unsigned)whole_of(material, AI_MATKEY_UVWSRC(type, 0));

    // A picture, or vertex colours, take the place of a colour.
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0};
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    bool has_picture = surface.maps[MAP_COLOR].image >= 0;
    if (!has_picture && !(mesh->mColors[0] && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    }
    if (!aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE)) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    }
    surface.glow =
        surface.maps[MAP_GLOW].image >= 0 ? lt_vec3(1, 1, 1) : color_linear(assimp_color(glow), 1);

    // Exporters disagree on which way transparency counts, and nobody exports the invisible.
    float opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    color.a = opacity > 0 ? opacity : 1;
    surface.color = assimp_color(color);
    surface.cutoff = color.a < 1 || !has_picture ? 0 : 0.5f;
    surface.flags = (color.a < 1 ? SURFACE_BLENDS : 0) |
                    (whole_of(material, AI_MATKEY_TWOSIDED) ? SURFACE_TWO_SIDED : 0);
    return surface;
}
